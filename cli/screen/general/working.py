"""A progress bar for slow work."""

from collections.abc import Awaitable, Callable

from cli.app.prompts import Next
from cli.screen.app import App
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.screen import Screen
from cli.screen.widgets.slider import meter
from netplay.thinking import Progress
from netplay.trouble import Trouble

_SECONDS_BETWEEN_LOOKS = 0.1


class Working(Screen):
    """It gives way to the screen that the work makes. Closing it stops the work."""

    def __init__(
        self, app: App, heading: str, doing: str, work: Callable[[Progress], Awaitable[Screen | Next]]
    ) -> None:
        super().__init__(app)
        self._heading, self._doing, self._done = heading, doing, 0.0
        self._task = app.spawn(self._run(work))

    async def _run(self, work: Callable[[Progress], Awaitable[Screen | Next]]) -> None:
        try:
            if isinstance(made := await work(self._note_progress), Screen):
                self.app.replace(self, made)
            else:
                self.app.show(made, instead_of=self)
        except Trouble as trouble:
            self.app.report(trouble, ending=self)

    def _note_progress(self, done: int, total: int) -> None:
        self._done = done / max(1, total)

    def closed(self) -> None:
        self._task.cancel()

    def still_for(self) -> float | None:
        return _SECONDS_BETWEEN_LOOKS

    def draw(self, window: Region) -> None:
        self.draw_header(window.row(0), self._heading)
        middle = window.centred(60, 3)
        middle.line(0, f"{self._doing}{glyphs.ELLIPSIS}", "strong", "centre")
        bar = [*meter(self._done, middle.width - 10, "gold"), (f" {self._done:4.0%}", "muted")]
        middle.line(2, bar, align="centre")
        self.draw_footer(window.row(-1), "stop")
