"""The machine that is a browser: presses and files go to the app, and pictures and sounds to the window."""

import asyncio
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from cli.app.machine import Machine
from cli.app.menus.new_game import take_cards
from cli.app.prompts import Message
from cli.app.remedies import AS_MENUS
from cli.options import Options
from cli.requests import ReplayRequest
from cli.sound import Cue
from cli.web import visit
from cli.web.app import App
from cli.web.inside.files import BrowserFiles, is_card_set
from cli.web.inside.window import Window
from cli.web.routes import layers_for
from netplay.storage import backup
from netplay.trouble import Kind, Trouble


class BrowserDevice(Machine):
    can_quit = can_write_the_page = False
    wording = AS_MENUS
    idle_settings = ("glyphs",)
    files: BrowserFiles

    def __init__(self, window: Window) -> None:
        self._window, self.files = window, BrowserFiles(window)
        self.app = app = App(Options(), self, layers_for, window.fail)
        self._drawing: asyncio.Handle | None = None
        self._is_due = False
        self._shown: dict[str, Any] = {}
        inputs: dict[str, Callable[..., None]] = {
            "key": app.press,
            "use": lambda layer, name, value: app.use(layer, name, *value),
            "travel": self._travel,
            "display": lambda still: setattr(app, "reduces_motion", still),
            "name": partial(visit.take_name, app),
            "come-in": partial(visit.come_in, app),
            "link": partial(visit.follow_link, app),
            "bookmark": partial(visit.follow_bookmark, app),
            "chosen": lambda data=None, *, name: self._take_chosen(name, data),
            "dropped": lambda data=None, *, name: self._take_dropped(name, data),
        }
        for kind, take in inputs.items():
            window.on(kind, partial(self._take, take))

    def _take(self, take: Callable[..., None], /, *buffers: bytes, **fields: Any) -> None:
        with self.app.reporting_trouble():
            take(*buffers, **fields)
        self.redraw()

    def redraw(self) -> None:
        if not self._is_due:
            self._is_due = True
            self._draw_after(0)

    def copy(self, text: str) -> None:
        self._window.send("copy", text=text)

    def share(self, text: str) -> None:
        self._window.send("share", text=text)

    def play(self, cue: Cue) -> None:
        self._window.send("sound", cue=cue)

    def licences(self) -> list[tuple[str, str]]:
        notices: list[tuple[str, str]] = json.loads(Path(__file__).with_name("licences.json").read_bytes())
        return notices

    def _travel(self, by: int) -> None:
        for _ in range(abs(by)):
            (self.app.back if by < 0 else self.app.forward)()

    def _take_chosen(self, name: str, data: bytes | None) -> None:
        asking = self.app.layers[-1]
        self.files.hand(name, data, self.files.accept)
        if asking is self.app.layers[-1]:
            asking.uncovered()  # As if the browser's chooser had been a layer over it.

    def _take_dropped(self, name: str, data: bytes | None) -> None:
        if data and data.startswith(backup.WORD):
            raise Trouble(Kind.USAGE, "That is a backup. To merge it in, choose Restore, under Settings.")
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
        picture = self.app.picture() | {"heard": self._window.inputs_heard}
        if picture != self._shown:
            self._shown = picture
            self._window.send("picture", **picture)
        if not self._is_due and (pause := self.app.still_for()) is not None:
            self._draw_after(pause)
