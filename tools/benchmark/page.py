"""The page in Chromium: its size, its start, its answer to a press, and its frames."""

import statistics
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from playwright.sync_api import Playwright, sync_playwright

from cli.builder import pack
from cli.builder.downloads import fetch
from netplay.relays.config import load_relays
from tools.benchmark.bench import SCRATCH, compare, verdict
from tools.browser import Chromium, Tab
from tools.servers import LOOPBACK

_PRESSES_PER_ROUND, _SECONDS_OF_PLAY = 20, 30
_TWO_FRAMES_MS = 2000 / 60

# Pyodide as its own guide starts it: its files as they come, from a web server.
_BARE = """<!doctype html><script type="module">
import { loadPyodide } from "./pyodide.mjs";
(await loadPyodide()).runPython("1");
window.readyAt = performance.now();
</script>"""

_NOTE_THE_MENU = """new MutationObserver(() => {
    if (document.querySelector("#layers .row")) window.readyAt ??= performance.now();
}).observe(document, {subtree: true, childList: true})"""

# A press counts from its event's own time stamp to the first animation frame after its picture was put in.
_TIME_THE_PRESSES = """() => {
    const {screen} = deepdraft, {game} = screen, send = game.send.bind(game);
    Object.assign(window, {delays: [], isThinking: false});
    game.on("think", () => { isThinking = true; });
    game.send = (kind, ...rest) => { isThinking &&= kind !== "thought"; send(kind, ...rest); };
    let pressedAt;
    addEventListener("click", ({timeStamp}) => {
        if (isThinking) pressedAt = timeStamp;
    });
    game.on("picture", () => {
        if (pressedAt === undefined || screen.heard !== screen.said) return;
        const since = pressedAt;
        pressedAt = undefined;
        requestAnimationFrame(() => delays.push(performance.now() - since));
    });
}"""


class _Files(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        return


def measure(rounds: int) -> None:
    downloads = fetch()
    with TemporaryDirectory(dir=SCRATCH) as name, sync_playwright() as playwright:
        page = Path(name) / "deepdraft.html"
        page.write_bytes(pack.build(downloads, load_relays([f"mqtt+ws://{LOOPBACK}:9/mqtt"])))
        megabytes = page.stat().st_size / 1e6
        print(f"{'The page':<46} {megabytes:.2f} MB  {verdict(megabytes, 10)}")
        with _serving_pyodide(downloads, Path(name)) as bare:
            starts = [(_start(playwright, page.as_uri()), _start(playwright, bare)) for _ in range(rounds)]
        compare("The page, to its fields / a bare Pyodide", "ms", [(a[0], b[1]) for a, b in starts], 0.2)
        compare("The page, to its menu / a bare Pyodide", "ms", [(a[1], b[1]) for a, b in starts], 1.1)
        with _browser(playwright, viewport={"width": 1366, "height": 680}) as browser:
            delays = _press_delays(browser.open(page.as_uri()), rounds * _PRESSES_PER_ROUND)
        slow = statistics.quantiles(delays, n=20)[-1]
        figures = f"{statistics.median(delays):.1f} ms, and {slow:.1f} at the 95th percentile"
        label = "A press to its result, a bot thinking"
        print(f"{label:<46} {figures}  {verdict(slow, round(_TWO_FRAMES_MS, 1))}", flush=True)
        for width, height in ((390, 844), (1366, 680)):
            with _browser(playwright, viewport={"width": width, "height": height}) as browser:
                dropped, frames = _dropped_frames(browser.open(page.as_uri()))
            label, share = f"Frames dropped, {width}x{height}, slowed 4 times", 100 * dropped / frames
            print(f"{label:<46} {share:.1f}% of {frames}  {verdict(share, 5)}", flush=True)


@contextmanager
def _serving_pyodide(downloads: Mapping[str, bytes], folder: Path) -> Iterator[str]:
    for name, data in downloads.items():
        if name.startswith("pyodide/"):
            (folder / Path(name).name).write_bytes(data)
    (folder / "bare.html").write_text(_BARE)
    with ThreadingHTTPServer((LOOPBACK, 0), partial(_Files, directory=str(folder))) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://{LOOPBACK}:{server.server_port}/bare.html"
        server.shutdown()


@contextmanager
def _browser(playwright: Playwright, **options: object) -> Iterator[Chromium]:
    """With a new profile, so that nothing is cached."""
    with (
        TemporaryDirectory(dir=SCRATCH) as profile,
        Chromium(playwright, Path(profile), **options) as browser,
    ):
        yield browser


def _start(playwright: Playwright, address: str) -> tuple[float, float]:
    """Milliseconds to the first paint, and until it is ready."""
    with _browser(playwright) as browser:
        browser.context.add_init_script(_NOTE_THE_MENU)
        page = browser.open(address).page
        ready = page.wait_for_function("() => window.readyAt", polling=100).json_value()
        return page.evaluate(
            "performance.getEntriesByName('first-contentful-paint')[0]?.startTime ?? 0"
        ), ready


def _press_delays(tab: Tab, count: int) -> list[float]:
    """In races against the hard bot. A spell is pressed, to read it, while the bot thinks."""
    tab.choose("Play the Computer", "Done", "hard")
    tab.page.evaluate(_TIME_THE_PRESSES)
    tab.choose("The Race")
    while len(delays := tab.page.evaluate("delays")) < count:
        if tab.page.evaluate("isThinking") and (spell := tab.page.locator(".spell-card").first).count():
            spell.click(force=True)
        else:
            tab.page.evaluate("document.querySelector('#confirm')?.focus()")
            tab.press("Delete", "Enter")
        tab.page.wait_for_timeout(80)
    return list(delays)


def _dropped_frames(tab: Tab) -> tuple[int, int]:
    """By Chromium's own trace, while a stored race replays itself from late in its draft."""
    tab.choose("Play a race")
    tab.play_until(tab.button("Main menu").count)
    tab.choose("Replay")
    tab.press("PageDown", "PageDown", "Space")
    devtools, names, done = tab.page.context.new_cdp_session(tab.page), Counter[str](), list[object]()
    devtools.on("Tracing.dataCollected", lambda data: names.update(event["name"] for event in data["value"]))
    devtools.on("Tracing.tracingComplete", lambda data: done.append(data))
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    devtools.send("Tracing.start", {"categories": "-*,disabled-by-default-devtools.timeline.frame"})
    tab.page.wait_for_timeout(1000 * _SECONDS_OF_PLAY)
    devtools.send("Tracing.end")
    while not done:
        tab.page.wait_for_timeout(100)
    return names["DroppedFrame"], names["DroppedFrame"] + names["DrawFrame"]
