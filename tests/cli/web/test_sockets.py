"""The relays' sockets, which the window holds for the worker."""

import time

import pytest

from cli.builder.linker import SCRIPTS
from netplay.links import Link
from tools.scripted import Scripted
from tools.servers import Mosquitto, NostrRelay

pytestmark = [pytest.mark.slow, pytest.mark.timeout(200)]

NOTE_THE_SOCKETS = """window.sockets = [];
window.WebSocket = class extends WebSocket {
    constructor(...given) { super(...given); sockets.push(this); }
}"""

# Headless Chromium hides no tab, so this takes away all that hiding slows down.
HIDE = """() => {
    window.setTimeout = window.setInterval = window.requestAnimationFrame = () => 0;
    Object.defineProperty(document, 'hidden', {value: true});
    document.dispatchEvent(new Event('visibilitychange'));
}"""

FLOOD = """source => {
    let socket;
    window.WebSocket = class {
        bufferedAmount = 30;
        constructor() { socket = this; }
        send() {}
        close() { this.isClosed = true; }
    };
    const [handlers, told] = [{}, []];
    const game = {on: (kind, act) => handlers[kind] = act, send: (_, fields) => told.push(fields)};
    new Function('game', `${source.replace('export ', '')}; serveSockets(game)`)(game);
    const flood = () => {
        for (let n = 0; n < 2000; n++) socket.onmessage({data: 'x'});
        return told.splice(0).length;
    };
    handlers['socket-open']({id: 0});
    const first = flood();
    handlers['socket-read']({id: 0, frames: 32});
    const second = flood();
    handlers['socket-send']({id: 0, size: 100}, []);
    handlers['socket-count']({id: 0});
    handlers.stopped();
    return [first, second, told[0].gone, socket.isClosed];
}"""


def join(browser, page, host):
    """A link that names no relay needs no press."""
    tab = browser.open(Link(host.code, name="Ada").url(page.as_uri()))
    host.expect("step")
    return tab


def test_the_window_holds_the_socket_and_a_hidden_tab_plays_on(chromium, page_for, mosquitto):
    with Scripted("host", "race", "--relay", mosquitto.url) as host:
        browser = chromium()
        browser.context.add_init_script(NOTE_THE_SOCKETS)
        tab = join(browser, page_for(mosquitto.url), host)
        assert tab.page.evaluate("sockets.map(socket => socket.readyState)") == [1]
        tab.page.evaluate(HIDE)
        host.send("resign")
        host.expect("end", sealed=True)
    assert not tab.errors


def test_the_window_drops_a_flood_counts_what_has_left_and_hangs_up_with_the_worker(chromium):
    source = (SCRIPTS / "sockets.js").read_text(encoding="utf-8")
    assert chromium().open("about:blank").page.evaluate(FLOOD, source) == [1024, 32, 70, True]


@pytest.mark.parametrize("server", [Mosquitto, NostrRelay])
def test_a_tab_that_goes_is_away_at_once_and_gets_back_in_touch(chromium, page_for, server):
    def is_seen(act, *, there):
        since, began = len(host.lines), time.perf_counter()
        act()
        return host.expect("link", since=since, rival=there)["at"] - began

    def goes(act):
        tab.page.wait_for_timeout(2500)  # The greetings end, and the farewell is made.
        assert is_seen(act, there=False) < 3

    def as_if_cached(event):
        """Playwright turns the back-forward cache off."""
        return lambda: tab.page.evaluate(f"dispatchEvent(new PageTransitionEvent('{event}'))")

    with server() as relay, Scripted("host", "race", "--relay", relay.url) as host:
        tab = join(chromium(), page_for(relay.url), host)
        goes(as_if_cached("pagehide"))
        is_seen(as_if_cached("pageshow"), there=True)
        since = len(host.lines)
        goes(lambda: tab.page.reload(wait_until="commit"))
        host.expect("link", since=since, rival=True)
        goes(tab.page.close)
        assert not host.all("error")
