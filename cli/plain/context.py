"""The console, speaker and command runner that plain mode shares."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from cli.app import settings
from cli.app.command_text import with_my_commands
from cli.app.setup import Setup
from cli.options import Options
from cli.plain.console import Console
from cli.requests import Request
from cli.sound import Speaker
from netplay.trouble import Trouble


@dataclass
class Context:
    console: Console
    options: Options
    perform: Callable[["Context", Request], Awaitable[int]]
    """Carries out any request, and gives its exit status."""
    may_sound: bool = False
    speaker: Speaker = field(default_factory=lambda: Speaker(enabled=False))
    setup: Setup = field(default_factory=Setup.load)

    def tune_speaker(self) -> None:
        """Follow the sound setting as it now stands."""
        self.speaker.close()
        self.speaker = Speaker(self.may_sound and settings.load()[0].sound)

    async def open(self, request: Request) -> None:
        """Carry out a request that was chosen from a list. Its trouble is told, and ends nothing else."""
        try:
            await self.perform(self, request)
        except Trouble as trouble:
            self.console.say(with_my_commands(trouble.message))
