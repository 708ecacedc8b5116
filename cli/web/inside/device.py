"""The device that is a browser: keys, taps and files go to the app, and pictures and sounds to the window."""

import asyncio
import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from cli.app.menus.new_game import take_cards
from cli.app.prompts import Message
from cli.app.remedies import AS_MENUS
from cli.options import Options
from cli.requests import ReplayRequest
from cli.screen import routes
from cli.screen.app import App
from cli.screen.device import Device
from cli.screen.draw.canvas import Canvas
from cli.sound import Cue
from cli.web.frames import FrameEncoder
from cli.web.inside.files import BrowserFiles, is_card_set
from cli.web.inside.window import Window
from cli.web.markup import Markup

_UNSEEN_FRAME_SECONDS = 0.5
"""A hidden tab still plays its beats, so that its title can say whose turn it is."""
_UNSEEN_OUTLINE_SECONDS = 0.2
"""While only a screen reader has the outline, it follows this far behind, so that no key waits for it."""


class BrowserDevice(Device):
    can_quit = can_write_the_page = False
    wording = AS_MENUS
    files: BrowserFiles

    def __init__(self, window: Window) -> None:
        self._window, self._encoder = window, FrameEncoder()
        self.files = BrowserFiles(window)
        self.app = App(Options(), self, routes)
        self._size: tuple[int, int] | None = None
        self._is_hidden = self._is_at_menu = False
        self._canvas: Canvas | None = None
        self._targets: object = None
        self._drawing: asyncio.Handle | None = None
        self._markup = Markup(self.app)
        self._outlining: asyncio.Handle | None = None
        self._is_due = False
        inputs: dict[str, Callable[..., None]] = {
            "key": self.app.press,
            "click": self.app.click,
            "scroll": self.app.scroll,
            "paste": self.app.paste,
            "text": self._type,
            "use": self._markup.use,
            "resize": self._resize,
            "display": self._follow,
            "chosen": lambda data=None, *, name: self._take_chosen(name, data),
            "dropped": lambda data=None, *, name: self._take_dropped(name, data),
        }
        for kind, take in inputs.items():
            self.on_input(kind, take)

    def on_input(self, kind: str, take: Callable[..., None]) -> None:
        """Listens for a message after which the app is drawn, and whose Trouble the app shows."""

        def taken(*buffers: bytes, **fields: Any) -> None:
            with self.app.reporting_trouble():
                take(*buffers, **fields)
            self.redraw()

        self._window.on(kind, taken)

    def redraw(self) -> None:
        if not self._is_due:
            self._is_due = True
            self._draw_after(0)

    def copy(self, text: str) -> None:
        self._window.send("copy", text=text)

    def play(self, cue: Cue) -> None:
        self._window.send("sound", cue=cue)

    def close(self) -> None:
        """Only a fault stops an app that cannot quit."""
        try:
            self.app.exit_status()
        except Exception as error:
            self._window.fail(error)

    def licences(self) -> list[tuple[str, str]]:
        notices: list[tuple[str, str]] = json.loads(Path(__file__).with_name("licences.json").read_bytes())
        return notices

    def _resize(self, columns: int, rows: int, bare: bool) -> None:
        self._size, self.app.is_bare = (columns, rows), bare

    def _follow(self, dark: bool, still: bool, hidden: bool) -> None:
        self.display, self._is_hidden = replace(self.display, is_dark=dark, reduces_motion=still), hidden

    def _type(self, text: str) -> None:
        if self._canvas and self._canvas.field:
            self._canvas.field.edit(text)

    def _take_chosen(self, name: str, data: bytes | None) -> None:
        asking = self.app.screens[-1]
        self.files.hand(name, data, self.files.accept)
        if asking is self.app.screens[-1]:
            asking.uncovered()  # As if the browser's chooser had been a page over it.

    def _take_dropped(self, name: str, data: bytes | None) -> None:
        self.files.hand(name, data, self._use_cards if is_card_set(name, data or b"") else self._replay)

    def _use_cards(self, cards: Path) -> None:
        take_cards(self.app, cards)
        words = (
            f"Races that you start from now on use {cards.name}. To change that, choose Cards in the menu."
        )
        self.app.show(Message("Your cards", words))

    def _replay(self, log: Path) -> None:
        self.app.show(ReplayRequest(log))

    def _draw_after(self, seconds: float) -> None:
        if self._drawing:
            self._drawing.cancel()
        self._drawing = asyncio.get_running_loop().call_later(seconds, self._draw)

    def _draw(self) -> None:
        self._is_due = False
        if self.app.is_stopping or not self._size:
            return
        self._canvas = self.app.draw(*self._size)
        if self.app.is_bare:
            self._send_outline()
        elif not self._outlining:
            self._outlining = asyncio.get_running_loop().call_later(
                _UNSEEN_OUTLINE_SECONDS, self._send_outline
            )
        self._window.send("picture", **self._picture(self._canvas))
        was_at_menu, self._is_at_menu = self._is_at_menu, len(self.app.screens) == 1
        if self._is_at_menu and not was_at_menu:
            self._window.send("at-menu")
        if not self._is_due and (pause := self.app.still_for()) is not None:
            self._draw_after(max(pause, _UNSEEN_FRAME_SECONDS * self._is_hidden))

    def _send_outline(self) -> None:
        self._outlining = None
        if update := self._markup.update():
            self._window.send("outline", **update, heard=self._window.inputs_heard)

    def _picture(self, canvas: Canvas) -> dict[str, Any]:
        """As js/canvas_view.js describes it."""
        theme = self.app.theme
        picture = {
            "frame": self._encoder.encode(canvas, theme),
            "heard": self._window.inputs_heard,
            "title": self.app.title,
            "dark": theme.dark,
            "field": None,
        }
        if field := canvas.field:
            paint = theme.paint("raised strong")
            picture["field"] = {
                "rect": field.rect,
                "text": field.text,
                "secret": field.is_secret,
                "ink": paint.ink,
                "background": paint.background,
            }
        if (targets := [rect for rect, _ in canvas.clicks]) != self._targets:
            picture["targets"] = self._targets = targets
        return picture
