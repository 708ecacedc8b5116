"""The stack of open screens, and what they share. It knows no terminal, so tests drive it directly."""

import time
from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol

from cli.app.app import App as SharedApp
from cli.app.prompts import Next
from cli.options import Options
from cli.requests import MenuRequest
from cli.screen import keys
from cli.screen.device import Device
from cli.screen.draw.canvas import Canvas, Region
from cli.screen.draw.glyphs import Repertoire, to_ascii
from cli.screen.draw.palette import Look
from cli.screen.draw.text import wrap
from cli.screen.draw.theme import Depth, Theme
from cli.screen.layer import Layer
from cli.screen.layout import LEAST_HEIGHT, LEAST_WIDTH
from netplay.trouble import Trouble

DOUBLE_CLICK_SECONDS = 0.4


class _Click(NamedTuple):
    x: int
    y: int
    time: float
    showing: object


class Routes(Protocol):
    """Makes the screens that the app opens. They know the app, so `cli.screen.routes` is handed in."""

    def screens_for(self, app: "App", shown: Next) -> list[Layer]: ...
    def help_screen(self, app: "App", screen: Layer) -> Layer: ...


class App(SharedApp):
    def __init__(
        self, options: Options, device: Device, routes: Routes, clock: Callable[[], float] = time.monotonic
    ) -> None:
        super().__init__(options, device, clock)
        self.device, self._routes = device, routes
        self.themes = {is_dark: Theme(is_dark, device.display.depth) for is_dark in (True, False)}
        """By whether they are dark."""
        self.screens: list[Layer] = []
        self._canvas = Canvas(LEAST_WIDTH, LEAST_HEIGHT)
        self._key_was_unknown = False
        self._before_escape: list[Layer] = []
        self._last_click: _Click | None = None
        self._outcome: int | BaseException | None = None

    # How it looks and sounds, from the settings, the command line and what the device can do

    @property
    def theme(self) -> Theme:
        wish = self.settings.theme
        return self.themes[self.device.display.is_dark if wish == "auto" else wish == "dark"]

    def adopt(self, looks: Mapping[str, Look]) -> None:
        for theme in self.themes.values():
            theme.adopt(looks)

    @property
    def repertoire(self) -> Repertoire:
        display, wish = self.device.display, self.settings.glyphs
        if self.options.ascii or not display.encodes_symbols:
            return Repertoire.ASCII
        return display.repertoire if wish == "auto" else Repertoire(wish)

    def writable(self, text: str) -> str:
        return to_ascii(text) if self.repertoire is Repertoire.ASCII else text

    @property
    def size(self) -> tuple[int, int]:
        """The columns and rows of the latest picture."""
        return self._canvas.width, self._canvas.height

    @property
    def title(self) -> str:
        titles = [screen.title for screen in self.screens if screen.title]
        return self.writable(" - ".join([*titles[-1:], "Deepdraft"]))

    # Screens

    def open(self, screen: Layer) -> None:
        self.screens.append(screen)
        screen.opened()
        self.device.redraw()

    def show(self, shown: Next, instead_of: Layer | None = None) -> None:
        """Raises Trouble, and then leaves the screens as they were."""
        screens = self._routes.screens_for(self, shown)
        if instead_of and screens:
            self.replace(instead_of, screens.pop(0))
        elif instead_of:
            self.close(instead_of)
        for screen in screens:
            self.open(screen)

    def open_help(self, screen: Layer) -> None:
        self.open(self._routes.help_screen(self, screen))

    def go_to_menu(self) -> None:
        self.show(MenuRequest(), instead_of=self.screens[0])

    def replace(self, screen: Layer, new: Layer) -> None:
        """Put a screen in the place of another, and of all that is over it."""
        gone = self.screens[self.screens.index(screen) :]
        self.screens[-len(gone) :] = [new]
        for old in reversed(gone):
            old.closed()
        new.opened()
        self.device.redraw()

    def close(self, screen: Layer) -> None:
        """Close a screen and all that is over it. Closing the last one ends the app."""
        while screen in self.screens:
            self.screens.pop().closed()
        if self.screens:
            self.screens[-1].uncovered()
            self.device.redraw()
        else:
            self.stop(0)

    def withdraw(self, screen: Layer) -> None:
        """Close a screen, if it is still open, from under whatever is over it."""
        if screen in self.screens[-1:]:
            self.close(screen)
        elif screen in self.screens:
            self.screens.remove(screen)
            screen.closed()

    def report(self, trouble: Trouble, ending: Layer | None = None) -> None:
        """Show it, closing the screen that it ends. With no screen to go back to, it ends the command."""
        if not self.screens or ending is self.screens[0]:
            self.fail(trouble)
            return
        if ending:
            self.close(ending)
        self.show(self.explain(trouble))

    # Drawing and input

    def draw(self, width: int, height: int) -> Canvas:
        has_colour = self.device.display.depth is not Depth.NONE
        is_ascii, is_basic = (self.repertoire is r for r in (Repertoire.ASCII, Repertoire.BASIC))
        self._canvas = Canvas(width, height, ascii=is_ascii, basic=is_basic, colour=has_colour)
        for screen in list(self.screens):
            screen.tick()
        if self._is_cramped:
            _ask_for_room(self._canvas.region)
        elif self.screens:
            self._draw_screen(len(self.screens) - 1)
            self._draw_alerts(self._canvas.region)
        return self._canvas

    @property
    def in_view(self) -> list[Layer]:
        """The topmost screen that fills the window, and the dialogs over it."""
        return self.screens[
            max((n for n, screen in enumerate(self.screens) if not screen.is_dialog), default=0) :
        ]

    def _draw_screen(self, n: int) -> None:
        if self.screens[n].is_dialog and n:
            self._draw_screen(n - 1)
            if self.screens[n].dims_the_rest:
                self._canvas.region.tint("shadow")
            self._canvas.clicks.clear()
        self.screens[n].draw(self._canvas.region)

    def _draw_alerts(self, window: Region) -> None:
        for screen in self.screens[: -len(self.in_view)]:
            window.inset(1).line(0, screen.alert, align="right")
        if self._key_was_unknown:
            rows = len(wrap(keys.WHY_NOT, window.width - 2))
            window.row(-rows, rows).fill("raised").inset(1).paragraph(0, keys.WHY_NOT, "warning")

    @property
    def _is_cramped(self) -> bool:
        return self._canvas.width < LEAST_WIDTH or self._canvas.height < LEAST_HEIGHT

    @property
    def _listener(self) -> Layer | None:
        """Nothing is chosen blind."""
        return self.screens[-1] if self.screens and not self._is_cramped and not self.is_stopping else None

    def still_for(self) -> float | None:
        pauses = [pause for screen in self.screens if (pause := screen.still_for()) is not None]
        return max(0, min(pauses)) if pauses else None

    def press(self, key: str) -> None:
        """Give it the key as it was typed: outside a text field, Caps Lock and the layout are undone here."""
        if not (screen := self._listener):
            return
        meant = key if screen.takes_text else keys.command_key(key)
        self._key_was_unknown = meant is None
        self._before_escape = list(self.screens) if meant == "escape" else []
        with self.reporting_trouble():
            if meant == "?" and not screen.takes_text and not screen.is_dialog:
                self.open_help(screen)
            elif meant:
                screen.press(meant)
            else:
                screen.paste(key)  # It is text, and no key.

    def take_back_escape(self) -> None:
        """The last key was no Escape after all. Reopen the text that it closed, or close what it opened."""
        before, self._before_escape = self._before_escape, []
        if before and before == self.screens[:-1]:
            self.close(self.screens[-1])
        elif before and before[:-1] == self.screens and (before[-1].takes_text or before[-1].is_dialog):
            self.open(before[-1])

    def click(self, x: int, y: int) -> None:
        """Clicks can come faster than drawings, and must not land on what is no longer there."""
        canvas = self.draw(self._canvas.width, self._canvas.height)
        if (screen := self._listener) and not self._falls_through(screen, x, y):
            showing = screen.showing
            with self.reporting_trouble():
                screen.click(canvas, x, y)
            self._last_click = _Click(x, y, self.clock(), showing)

    def _falls_through(self, screen: Layer, x: int, y: int) -> bool:
        """Whether it is the second half of a double click, whose first half put something else there."""
        last = self._last_click
        if not last or last.showing == screen.showing:
            return False
        return abs(x - last.x) <= 1 and y == last.y and self.clock() - last.time < DOUBLE_CLICK_SECONDS

    def scroll(self, by: int) -> None:
        if screen := self._listener:
            screen.scroll(by)

    def paste(self, text: str) -> None:
        if screen := self._listener:
            screen.paste(text)

    # The end

    @property
    def is_stopping(self) -> bool:
        return self._outcome is not None

    def stop(self, status: int) -> None:
        if not self.is_stopping:
            self._outcome = status
        self.device.close()

    def fail(self, error: BaseException) -> None:
        if not self.is_stopping:
            self._outcome = error
        self.device.close()

    async def shut_down(self) -> None:
        """Each screen ends its own work as it closes."""
        while self.screens:
            self.screens.pop().closed()
        await super().shut_down()

    def exit_status(self) -> int:
        if isinstance(self._outcome, BaseException):
            raise self._outcome
        return self._outcome or 0


def _ask_for_room(window: Region) -> None:
    need = f"Deepdraft needs a window of {LEAST_WIDTH} by {LEAST_HEIGHT}."
    have = f"This one is {window.width} by {window.height}. Make it larger: nothing is lost."
    middle = window.part(0, max(0, window.height // 2 - 2))
    middle.paragraph(middle.paragraph(0, need, "title", "centre"), have, "", "centre")
