"""The page's app with no browser, on a clock that is moved by hand. For tests and pictures.

async with visiting(name="Ada") as visitor:
    visitor.press("Labyrinth", "Easy")
    await visitor.until("Your turn")
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from html.parser import HTMLParser
from pathlib import Path
from typing import Any

from cli.app.machine import FileTransfer, Machine
from cli.app.remedies import AS_MENUS
from cli.options import Options
from cli.requests import MenuRequest
from cli.sound import Cue
from cli.web.app import App
from cli.web.routes import layers_for

PATIENCE = 60


class Parsed(HTMLParser):
    """The text of some HTML, and the attributes of each element, with its `tag` and a button's `text`."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.text, self.elements = "", list[dict[str, Any]]()
        self._button: dict[str, Any] = {"text": ""}
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.elements.append({"tag": tag, "text": "", **dict(attrs)})
        if tag == "button":
            self._button = self.elements[-1]

    def handle_endtag(self, tag: str) -> None:
        if tag == "button":
            self._button = {"text": ""}

    def handle_data(self, data: str) -> None:
        self.text += data
        self._button["text"] += data

    def having(self, attribute: str) -> list[dict[str, Any]]:
        return [element for element in self.elements if attribute in element]


class Visitor(Machine, FileTransfer):
    can_quit = can_write_the_page = False
    wording = AS_MENUS
    idle_settings = ("glyphs",)

    def __init__(self, options: Options) -> None:
        self.files, self.now = self, 0.0
        self.copied, self.cues, self.downloads = list[str](), list[Cue](), dict[str, bytes]()
        self._changed, self._faults = asyncio.Event(), list[BaseException]()
        self.app = App(options, self, layers_for, self._faults.append, lambda: self.now)

    def redraw(self) -> None:
        self._changed.set()

    def copy(self, text: str) -> None:
        self.copied.append(text)

    def play(self, cue: Cue) -> None:
        self.cues.append(cue)

    def choose(self, accept: Callable[[Path], None]) -> None:
        self.accept = accept

    def download(self, name: str, data: bytes) -> None:
        self.downloads[name] = data

    @property
    def top(self) -> Parsed:
        """The layer that can be used."""
        if self._faults:
            raise self._faults[0]
        for layer in list(self.app.layers):
            layer.tick()
        return Parsed(self.app.layers[-1].render(is_covered=False))

    def use(self, name: str, *value: str) -> None:
        """Half a second after the last input."""
        self.now += 0.5
        self.app.picture()
        with self.app.reporting_trouble():
            self.app.use(self.app.layers[-1].id, name, *value)

    def press(self, *labels: str) -> None:
        """For each in turn, the first button whose words begin so."""
        for label in labels:
            top = self.top
            named = [each for each in top.having("data-do") if each["text"].startswith(label)]
            assert named, f"No button is called {label!r}: {top.text}"
            self.use(named[0]["data-do"])

    def key(self, *keys: str, after: float = 0.5) -> None:
        for key in keys:
            self.now += after
            self.app.picture()
            with self.app.reporting_trouble():
                self.app.press(key)

    async def until(self, holds: str | Callable[[], object]) -> None:
        """Time passes only while the app says that something is about to change by itself."""
        try:
            async with asyncio.timeout(PATIENCE):
                while not ((self.top and holds()) if callable(holds) else holds in self.top.text):
                    self._changed.clear()
                    if (pause := self.app.still_for()) is None:
                        await self._changed.wait()
                    else:
                        self.now += pause + 1e-6
                        await asyncio.sleep(0)
        except TimeoutError:
            raise AssertionError(f"{holds!r} never came:\n{self.top.text}") from None

    async def play_until(self, holds: Callable[[], object]) -> None:
        """The main button accepts each welcome and plays each suggested choice."""

        def is_my_move() -> bool:
            picture = self.app.picture()
            is_read = self.app.layers[-1].is_dialog or "Read on" in picture["html"]
            return is_read or picture["title"].startswith("Your turn")

        while True:
            await self.until(lambda: holds() or is_my_move())
            if holds():
                return
            self.use(self.top.having("data-main")[0]["data-do"])
            await asyncio.sleep(0)


@asynccontextmanager
async def visiting(**options: Any) -> AsyncIterator[Visitor]:
    visitor = Visitor(Options(**options))
    visitor.app.show(MenuRequest())
    try:
        yield visitor
    finally:
        await visitor.app.shut_down()
