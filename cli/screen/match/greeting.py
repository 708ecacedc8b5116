"""Introduces the two players as an online match begins."""

from collections.abc import Sequence

from cli.screen import glyphs
from cli.screen.app import App
from cli.screen.canvas import Canvas, Region
from cli.screen.dialogs import Dialog
from cli.screen.legend import KeyHelp
from cli.words import TITLES
from netplay.events import Started

_SECONDS = 5.0
_CUSTOM = "This match is played with the host's own cards, not the usual set."


class Greeting(Dialog):
    def __init__(self, app: App, started: Started, names: Sequence[str]) -> None:
        super().__init__(app)
        self._started, self._names = started, names
        self._must_be_read = started.custom_options and bool(started.people)
        self._until = app.clock() + _SECONDS

    def draw(self, window: Region) -> None:
        started = self._started
        inside = self.draw_frame(window, TITLES[started.game.name], 66, 6 + 2 * started.custom_options)
        host, joiner = (
            (f" {glyphs.SEATS[n]} {name} ", f"seat{n}.badge") for n, name in enumerate(self._names)
        )
        inside.line(0, [host, ("  against  ", "muted"), joiner], align="centre")
        inside.line(2, "Your check words are", "muted", "centre")
        inside.line(3, started.check, "spotlight", "centre")
        inside.line(5, "If your friend sees the same words, you are in the same match.", "muted", "centre")
        if started.custom_options:
            inside.line(7, _CUSTOM, "warning", "centre")

    def keys(self) -> Sequence[KeyHelp]:
        return [KeyHelp("Enter", "begin")]

    def press(self, key: str) -> None:
        self.close()

    def click(self, canvas: Canvas, x: int, y: int) -> None:
        self.close()

    def tick(self) -> None:
        if not self._must_be_read and self.app.clock() >= self._until:
            self.close()

    def still_for(self) -> float | None:
        return None if self._must_be_read else self._until - self.app.clock()
