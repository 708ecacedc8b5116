"""The app as plain mode runs it, on a console."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from threading import Thread

from cli import terminal
from cli.app.app import App
from cli.app.machine import Machine
from cli.app.prompts import Act, Next
from cli.options import Options
from cli.plain.console import Console
from cli.sound import Cue
from cli.sound.speaker import Speaker
from netplay.trouble import Trouble


class _Computer(Machine):
    def __init__(self, is_attended: bool, speaker: Speaker) -> None:
        self.is_attended, self._speaker = is_attended, speaker

    def copy(self, text: str) -> None:
        if self.is_attended:
            Thread(target=terminal.copy, args=(text,)).start()

    def play(self, cue: Cue) -> None:
        self._speaker.play(cue)


class Context(App):
    def __init__(
        self,
        console: Console,
        options: Options,
        perform: Callable[["Context", Next], Awaitable[int]],
        may_sound: bool = False,
    ) -> None:
        """`perform` shows anything, and gives its exit status. It knows this class, so it is handed in."""
        self.console, self.perform, self._speaker = console, perform, Speaker(may_sound)
        super().__init__(options, _Computer(console.live, self._speaker))

    async def run(self, shown: Next) -> int:
        """A whole run, and its exit status. Raises Trouble, and EOFError at the end of input."""
        try:
            if complaint := self.take_complaint():
                self.console.say(complaint)
            return await self.perform(self, shown)
        finally:
            await self.shut_down()
            self._speaker.close()
            if farewell := self.tables.farewell():
                with suppress(OSError):  # The window may have been closed.
                    self.console.say(farewell)

    async def do(self, act: Act) -> bool:
        """Whether it went well. Its Trouble is told, and ends nothing else."""
        try:
            await self.perform(self, act())
        except Trouble as trouble:
            self.report(trouble)
            return False
        return True

    async def open(self, shown: Next) -> bool:
        return await self.do(lambda: shown)

    def report(self, trouble: Trouble) -> None:
        self.console.say(self.explain(trouble).text)

    def fail(self, error: BaseException) -> None:
        self.console.interrupt(error)
