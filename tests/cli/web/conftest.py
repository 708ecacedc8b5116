"""The page, written once for all tests, and real browsers to open it in.

def test_something(chromium, page):
    tab = chromium(viewport={"width": 390, "height": 844}).open(page.as_uri())
"""

import os
import shutil
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import sync_playwright

from cli.builder import pack
from cli.builder.downloads import fetch
from cli.builder.linker import SCRIPTS
from netplay.links import Link
from netplay.relays.config import load_relays
from netplay.storage.home import cache_folder
from tools.browser import PLAIN_HTTP_HOST, Chromium, find_chromium
from tools.firefox import Firefox, find_firefox
from tools.servers import LOOPBACK

# The second Python costs as much as the first. Unless it is warmed up, only a job for it starts it.
SKIP_THE_WARM_UP = """window.Worker = class extends Worker {
    constructor(...given) {
        super(...given);
        this.addEventListener('message', event => {
            if (JSON.parse(event.data.text).kind === 'warm-up') event.stopImmediatePropagation();
        });
    }
}"""


def require(found, what):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


@pytest.fixture(scope="session")
def downloads():
    """Only ever through npm, so that no test asks a public mirror."""
    require(find_chromium(), "Chromium")
    require(shutil.which("npm"), "npm")
    return fetch()


@pytest.fixture(scope="session")
def real_cache(downloads):
    return cache_folder()


@pytest.fixture(scope="session")
def page(downloads, tmp_path_factory, closed_port):
    """Its own relay is closed, so a test reaches a real one by a link, or by `page_for`."""
    path = tmp_path_factory.mktemp("page") / "deepdraft.html"
    path.write_bytes(pack.build(downloads, load_relays([f"mqtt+ws://{LOOPBACK}:{closed_port}/mqtt"])))
    return path


@pytest.fixture
def page_for(downloads, tmp_path):
    def write(*relays):
        path = tmp_path / "deepdraft.html"
        path.write_bytes(pack.build(downloads, load_relays(relays)))
        return path

    return write


@pytest.fixture(scope="session")
def plain_http(page):
    """The page's address on a server that is no secure context."""
    handler = partial(SimpleHTTPRequestHandler, directory=page.parent)
    with ThreadingHTTPServer((LOOPBACK, 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://{PLAIN_HTTP_HOST}:{server.server_port}/{page.name}"
        server.shutdown()


@pytest.fixture
def chromium(real_cache, home, monkeypatch, tmp_path):
    """Starts a browser. Those of one profile share their storage. Options are Playwright's, for a context."""
    monkeypatch.setenv("DEEPDRAFT_CACHE", str(real_cache))  # So that a `--lan` host serves the page.
    # Playwright keeps an event loop running in this thread, so it must not outlive the test.
    with ExitStack() as running:
        playwright = running.enter_context(sync_playwright())

        def start(profile="profile", *, warms_up=False, **options):
            options.setdefault("reduced_motion", "reduce")
            browser = running.enter_context(Chromium(playwright, tmp_path / profile, **options))
            if not warms_up:
                browser.context.add_init_script(SKIP_THE_WARM_UP)
            return browser

        yield start


@pytest.fixture(scope="session")
def axe():
    """Gives what axe-core finds wrong with a tab, as each rule's impact, its name and where it is broken."""
    script = SCRIPTS / "node_modules" / "axe-core" / "axe.min.js"
    require(script.exists(), "axe-core (`npm install` in cli/web/js)")

    def violations(tab):
        if not tab.page.evaluate("'axe' in window"):
            tab.page.evaluate(script.read_text(encoding="utf-8"))
        # Without `resultTypes`, it would also describe each element that passes.
        found = tab.page.evaluate("axe.run({resultTypes: ['violations']}).then(found => found.violations)")
        return [(rule["impact"], rule["id"], [node["target"] for node in rule["nodes"]]) for rule in found]

    return violations


@pytest.fixture
def firefox(downloads, tmp_path, closed_port):
    require(find_firefox(), "Firefox")
    with Firefox(tmp_path / "firefox", closed_port) as browser:
        yield browser


def link_to(host, relay, page, name="Ada"):
    return Link(host.code, relays=(relay.url,), name=name).url(
        page if isinstance(page, str) else page.as_uri()
    )


def stored_log(tab):
    """The latest."""
    logs = {path: content for path, content in tab.stored().items() if path.endswith(".ddlog")}
    return logs[max(logs, key=lambda path: path.removesuffix(".ddlog"))]
