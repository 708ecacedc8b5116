"""The page in a real Chromium, driven as a player would. For tests, benchmarks and pictures.

with sync_playwright() as playwright, Chromium(playwright, profile) as browser:
    tab = browser.open(page.as_uri())
    tab.choose("Labyrinth")
    tab.wait_for("Easy")
"""

import math
import re
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import psutil
from playwright.sync_api import Page, Playwright
from playwright.sync_api import TimeoutError as PlaywrightTimeout

from cli.screen.app import DOUBLE_CLICK_SECONDS

PATIENCE_MS = 120_000
PLAIN_HTTP_HOST = "table.test"
"""A name for loopback that, unlike localhost, is no secure context."""

_FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    # Every other name, and every other address, fails to resolve.
    f"--host-resolver-rules=MAP {PLAIN_HTTP_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
_NEAR_PIXELS = 60
_BLOCKS = re.compile("[ ▀▄█]+")
_CELL = "['cellWidth', 'cellHeight', 'margin'].map(n => deepdraft.table.painter[n] / devicePixelRatio)"
_SHOWS = """pattern => !document.getElementById('notice').hidden
    || (window.deepdraft && deepdraft.table.heard === deepdraft.table.said
        && new RegExp(pattern, 'm').test(deepdraft.lines().join('\\n')))"""


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


class Tab:
    """`page` is Playwright's own."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.errors: list[str] = []
        self._last_press = (0.0, 0.0), -math.inf
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    @property
    def text(self) -> str:
        """What the canvas shows."""
        return "\n".join(self.page.evaluate("window.deepdraft?.lines() ?? []"))

    def wait_for(self, words: str | re.Pattern[str] = "") -> str:
        """Waits until the picture follows every input so far and shows the words. Gives its text."""
        pattern = re.escape(words) if isinstance(words, str) else words.pattern
        try:
            self.page.wait_for_function(_SHOWS, arg=pattern, polling=20)
        except PlaywrightTimeout:
            raise AssertionError(
                f"The page never showed {pattern!r}:\n{_BLOCKS.sub(' ', self.text).strip()}"
            ) from None
        if self.page.locator("#notice").is_visible():
            raise AssertionError(self.page.locator("#notice").inner_text())
        return self.text

    def wait_until(self, expression: str) -> Any:
        """Gives its value, once that is true. Playwright's own wait needs `eval`, which the page forbids."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not (value := self.page.evaluate(expression)):
            if time.monotonic() > deadline:
                raise AssertionError(f"It never came true that {expression}:\n{self.text}")
            self.page.wait_for_timeout(50)
        return value

    def press(self, *keys: str) -> str:
        """By Playwright's names. Gives the picture after them."""
        for key in keys:
            self.page.keyboard.press(key)
        return self.wait_for()

    def type(self, text: str) -> str:
        self.page.keyboard.type(text)
        return self.wait_for()

    def point_at(self, words: str) -> tuple[float, float]:
        """Where the words begin on the canvas, in CSS pixels."""
        lines = self.wait_for(words).splitlines()
        y = next(y for y, line in enumerate(lines) if words in line)
        across, down, margin = self.page.evaluate(_CELL)
        return (lines[y].index(words) + 0.5) * across, margin + (y + 0.5) * down

    def choose(self, *labels: str) -> str:
        """Clicks each in turn. Gives the picture after them."""
        for label in labels:
            with self.pressing(spot := self.point_at(label)):
                self.page.mouse.click(*spot)
        return self.wait_for()

    @contextmanager
    def pressing(self, spot: tuple[float, float], *, may_be_double: bool = False) -> Iterator[None]:
        """Keeps a click or a tap from making a double one with the last, and waits for the game's answer."""
        last_spot, last_time = self._last_press
        if math.dist(spot, last_spot) < _NEAR_PIXELS and not may_be_double:
            self.page.wait_for_timeout(
                1000 * max(0, last_time + DOUBLE_CLICK_SECONDS + 0.05 - time.monotonic())
            )
        yield
        self.wait_for()
        self._last_press = spot, time.monotonic()

    def play_until(self, is_over: Callable[[], object], *, is_hasty: bool = True) -> None:
        """Presses Enter, which accepts every welcome and plays the selected choice.

        A new question takes Enter only after a pause or another key. In haste, that key is Delete.
        """
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not is_over():
            if time.monotonic() > deadline:
                raise AssertionError(f"Play did not come to an end:\n{self.text}")
            self.press(*["Delete"] * is_hasty, "Enter")
            self.page.wait_for_timeout(30 if is_hasty else 320)

    def wait_for_notice(self, words: str) -> None:
        """One that stands in front of the table, and needs no Python."""
        self.page.locator("#curtain").get_by_text(words).wait_for()

    def download(self, start: Callable[[], object]) -> tuple[str, bytes]:
        with self.page.expect_download() as download:
            start()
        return download.value.suggested_filename, download.value.path().read_bytes()

    def upload(self, start: Callable[[], object], name: str, data: bytes) -> None:
        with self.page.expect_file_chooser() as chooser:
            start()
        chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})

    def stored(self) -> dict[str, bytes]:
        """What IndexedDB holds, by path."""
        pairs = self.page.evaluate(READ_STORAGE)
        return {path: bytes(content) for path, content in pairs}


class Chromium:
    """A browser that can reach nothing but loopback. Its profile outlives it, so it can be killed."""

    def __init__(self, playwright: Playwright, profile: Path, **options: Any) -> None:
        """The options are those of a Playwright context, such as `viewport` and `has_touch`."""
        self._profile = profile
        self.context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=find_chromium(),
            args=[*_FLAGS],
            chromium_sandbox=False,
            timeout=PATIENCE_MS,
            **{"viewport": {"width": 1366, "height": 768}, "color_scheme": "dark", **options},
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.context.close()

    def open(self, address: str) -> Tab:
        """Returns once the file has loaded, and so before Python has started."""
        tab = Tab(self.context.new_page())
        tab.page.goto(address)
        return tab

    def kill(self) -> None:
        """Ends every process of this browser at once, with no chance to save anything."""
        processes = self._processes()
        _each(processes, psutil.Process.kill)
        psutil.wait_procs(processes[:1])

    @contextmanager
    def asleep(self) -> Iterator[None]:
        """Stops every process of this browser for a while, as closing a laptop's lid does."""
        processes = self._processes()
        _each(processes, psutil.Process.suspend)
        try:
            yield
        finally:
            _each(processes, psutil.Process.resume)

    def _processes(self) -> list[psutil.Process]:
        """The first started the others."""
        mine = f"--user-data-dir={self._profile}"
        root = next(each for each in psutil.Process().children(recursive=True) if mine in _arguments(each))
        return [root, *root.children(recursive=True)]


def _each(processes: list[psutil.Process], act: Callable[[psutil.Process], None]) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            act(process)


def _arguments(process: psutil.Process) -> list[str]:
    try:
        return " ".join(process.cmdline()).split()
    except psutil.Error:
        return []


READ_STORAGE = """() => new Promise(resolve => {
    indexedDB.open('deepdraft').onsuccess = ({target: {result: database}}) => {
        const files = database.transaction('files').objectStore('files');
        const [paths, contents] = [files.getAllKeys(), files.getAll()];
        contents.onsuccess = () => {
            database.close();
            resolve(paths.result.map((path, n) => [path, Array.from(contents.result[n])]));
        };
    };
})"""
