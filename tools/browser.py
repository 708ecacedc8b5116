"""The page in a real Chromium, driven as a player would. For tests, benchmarks and pictures.

with sync_playwright() as playwright, Chromium(playwright, profile) as browser:
    tab = browser.open(page.as_uri())
    tab.choose("Labyrinth")
    tab.wait_for("Easy")
"""

import re
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import psutil
from playwright.sync_api import Locator, Page, Playwright
from playwright.sync_api import TimeoutError as PlaywrightTimeout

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
_SHOWS = """pattern => !document.getElementById('curtain').hidden
    || (window.deepdraft?.screen.html && deepdraft.screen.heard === deepdraft.screen.said
        && new RegExp(pattern, 'm').test(deepdraft.lines().join('\\n')))"""
_USABLE = ":is(#layers > :last-child, #door:not([inert], [hidden]))"
_NEXT_PRESS = """() => {
    const target = ['.scrim:last-child [data-main]', '[data-action][aria-pressed=true]:enabled',
        '.prompt:not(.endings) #confirm:not([aria-disabled])']
        .map(selector => document.querySelector(selector)).find(Boolean);
    const box = target?.getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""


def handset(width: int, height: int, density: float = 2) -> dict[str, Any]:
    """Options for `Chromium`."""
    size = {"width": width, "height": height}
    return {"viewport": size, "device_scale_factor": density, "has_touch": True, "is_mobile": True}


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


class Tab:
    """`page` is Playwright's own."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.errors: list[str] = []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    @property
    def text(self) -> str:
        return "\n".join(self.page.evaluate("window.deepdraft?.lines() ?? []"))

    def wait_for(self, words: str | re.Pattern[str] = "") -> str:
        """Waits until the picture follows every input so far and shows the words. Gives its text."""
        pattern = re.escape(words) if isinstance(words, str) else words.pattern
        try:
            self.page.wait_for_function(_SHOWS, arg=pattern, polling=20)
        except PlaywrightTimeout:
            raise AssertionError(f"The page never showed {pattern!r}:\n{self.text}") from None
        if self.page.locator("#curtain").is_visible():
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

    def button(self, label: str) -> Locator:
        """The first that can be used whose words begin so."""
        return self.page.locator(f"{_USABLE} button", has_text=re.compile(f"^{re.escape(label)}")).first

    def choose(self, *labels: str) -> str:
        """Clicks each in turn. Gives the picture after them."""
        for label in labels:
            self.button(label).click()
            self.wait_for()
        return self.wait_for()

    def point_until(self, is_over: Callable[[], object], *, by_touch: bool) -> None:
        """With no key: accepts every welcome, and presses each suggested choice twice."""
        deadline = time.monotonic() + 3 * PATIENCE_MS / 1000
        while not is_over():
            if time.monotonic() > deadline:
                raise AssertionError(f"Play did not come to an end:\n{self.text}")
            if spot := self.page.evaluate(_NEXT_PRESS):
                (self.page.touchscreen.tap if by_touch else self.page.mouse.click)(*spot)
                self.wait_for()
            self.page.wait_for_timeout(20)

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
        """One that needs no Python."""
        self.page.locator("#curtain, #door").get_by_text(words).wait_for()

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
