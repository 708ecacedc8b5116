"""The app as plain mode runs it, on a console."""

from collections.abc import Awaitable, Callable

from cli.app.app import App
from cli.app.remedies import AS_COMMANDS
from cli.options import Options
from cli.plain.console import Console
from cli.requests import Request
from cli.sound import Cue, Speaker
from netplay.trouble import Trouble


class Context(App):
    def __init__(
        self,
        console: Console,
        options: Options,
        perform: Callable[["Context", Request], Awaitable[int]],
        may_sound: bool = False,
    ) -> None:
        """`perform` carries out any request, and gives its exit status."""
        super().__init__(options)
        self.console, self.perform, self.speaker = console, perform, Speaker(may_sound)

    def play(self, cue: Cue) -> None:
        self.speaker.play(cue)

    def report(self, trouble: Trouble) -> None:
        self.console.say(AS_COMMANDS.explain(trouble))

    def fail(self, error: BaseException) -> None:
        self.console.interrupt(error)

    async def open(self, request: Request) -> None:
        """Carry out a request that was chosen from a list. Its trouble is told, and ends nothing else."""
        try:
            await self.perform(self, request)
        except Trouble as trouble:
            self.report(trouble)
