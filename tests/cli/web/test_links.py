"""Links from end to end, in a real browser."""

import io
import re
from urllib.parse import urlsplit

import pytest
import zxingcpp
from PIL import Image

from netplay.replay import verify
from tests.cli.web.conftest import link_to
from tools.browser import PLAIN_HTTP_HOST
from tools.scripted import Scripted


@pytest.mark.slow
def test_a_lan_hosts_link_seats_a_browser_and_still_does_after_a_resume(chromium):
    with Scripted("host", "duel", "--lan", "127.0.0.1:0", "--name", "Bo") as host:
        link = host.expect("code")["link"]
        link = link.replace("127.0.0.1", PLAIN_HTTP_HOST, 1) + "&name=Ada"
        tab = chromium().open(link)
        tab.play_until(lambda: host.all("start"))
        tab.wait_for("Bo")
        host.kill()
    with Scripted("resume", host.log) as resumed:
        assert urlsplit(resumed.expect("start")["link"]).port == urlsplit(link).port
        tab.page.goto("about:blank")
        tab.page.goto(link)
        tab.play_until(lambda: any(line["rival"] for line in resumed.all("link")))
        resumed.send("resign")
        assert resumed.wait() == 0
    assert verify(host.log).finished and not tab.errors


def test_a_page_from_a_web_address_shows_its_own_link_and_a_terminal_joins_by_it(chromium):
    with Scripted("host", "--lan", "127.0.0.1:0") as server:
        address = server.expect("code")["link"].partition("#")[0]
        tab = chromium().open(address)
        tab.choose("Play with a Friend")
        tab.wait_for("What is your name?")
        tab.press("Enter")
        tab.choose("Host the Race")
        shown = re.search(r"http\S+", tab.wait_for("#join="))[0]
        (scanned,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(tab.page.screenshot())), try_invert=False)
        assert scanned.text == shown and shown.startswith(f"{address}#join=")
        with Scripted("join", shown, "--name", "Cy") as joiner:
            assert joiner.expect("start")["names"][1] == "Cy"
            tab.wait_for("Cy")


@pytest.mark.slow
def test_a_lan_link_that_a_mail_app_has_harmed_still_seats_a_browser(chromium):
    with Scripted("host", "duel", "--lan", "127.0.0.1:0", "--name", "Bo") as host:
        link = host.expect("code")["link"] + "&name=Ada?utm_source=mail"
        tab = chromium().open(link.replace("#", "%23"))
        tab.play_until(lambda: host.all("start"))
        assert host.all("start")[0]["names"] == ["Bo", "Ada"]


# Until a reload, the bookmark stays as it is, and a new log is saved with no step in it.
LAG_BEHIND = """known => {
    const [{game}, {bookmark}] = [deepdraft.screen, history.state];
    for (const name of ['pushState', 'replaceState'])
        history[name] = state => History.prototype[name].call(history, {...state, bookmark}, '');
    const dispatch = game.dispatch.bind(game);
    let writes = 0;
    game.dispatch = (message, buffers) => {
        writes += Boolean(message.written?.some(path => path.endsWith('.ddlog') && !known.includes(path)));
        if (writes < 2 || message.kind !== 'save') dispatch(message, buffers);
    };
}"""


@pytest.mark.slow
@pytest.mark.parametrize("lags", [True, False])
def test_a_reload_leads_to_my_latest_match_of_that_room_and_then_to_its_result(chromium, page, amqtt, lags):
    with Scripted("host", "duel", "--relay", amqtt.url, "--name", "Bo", "--rematches", 1) as host:
        tab = chromium().open(link := link_to(host, amqtt, page))
        tab.play_until(lambda: host.all("step"))
        if lags:
            tab.wait_until("history.state.bookmark[0] === 'match'")
            tab.page.evaluate(LAG_BEHIND, list(tab.stored()))
        host.send("resign")
        tab.play_until(lambda: len(host.all("start")) == 2)
        host.expect("step", since=host.lines.index(host.all("start")[1]))
        since = len(host.lines)
        tab.page.reload()
        host.send("say still here")
        assert "check words" not in tab.wait_for("still here")
        host.send("resign")
        host.expect("end", since=since, sealed=True)
        assert host.wait() == 0
    tab.play_until(lambda: "You win" in tab.text)
    tab.page.reload()
    assert "Someone else" not in tab.wait_for("resigns")
    tab.page.goto("about:blank")
    tab.page.goto(link)
    assert "Someone else" not in tab.wait_for("resigns")


@pytest.mark.slow
def test_a_page_says_that_an_older_host_must_upgrade_and_how(chromium, page, amqtt, last_release):
    with Scripted("host", "duel", "--relay", amqtt.url, program=last_release) as host:
        tab = chromium().open(link_to(host, amqtt, page))
        tab.wait_for("Connect?")
        tab.press("Delete", "Enter")
        assert "send them" in tab.wait_for("upgrade")
