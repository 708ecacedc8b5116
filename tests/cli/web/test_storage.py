"""No move is lost: reloads, kills, a second tab, a full or wiped store, and a browser that is unable."""

import os
import re
import subprocess
from random import Random

import pytest

from netplay.links import Link
from netplay.replay import verify
from tests.cli.web.conftest import link_to, stored_log
from tools.scripted import Scripted
from tools.servers import Amqtt

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]

# Playwright's own scripts are not held to the page's policy.
REFUSE_STORAGE = "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError'); }"


def at_random(turn):
    return Random(turn["n"]).choice(turn["legal"])


def play_steps(tab, host, count):
    wanted = len(host.all("step")) + count
    tab.play_until(lambda: len(host.all("step")) >= wanted)


def my_turn(tab):
    tab.wait_for("Your turn")


def test_a_match_outlives_a_reload_a_kill_a_second_tab_and_a_closed_lid(chromium, page, mosquitto):
    with Scripted("host", "race", "--relay", mosquitto.url, choose=at_random) as host:
        link, browser = link_to(host, mosquitto, page), chromium()
        tab = browser.open(link)
        play_steps(tab, host, 4)

        tab.page.reload()
        play_steps(tab, host, 3)

        browser.kill()
        browser = chromium()
        first = browser.open(page.as_uri())
        first.choose("My games")
        first.wait_for("The Race")
        first.press("Enter")
        play_steps(first, host, 3)

        second = browser.open(link)
        second.wait_for_notice("open in another tab")
        play_steps(first, host, 2)
        second.page.get_by_role("button", name="Play here instead").click()
        first.wait_for_notice("moved to another tab")
        play_steps(second, host, 3)

        with browser.asleep():
            mosquitto.restart()
        second.play_until(lambda: host.all("end"))
        assert host.wait() == 0
    assert verify(host.log).finished
    assert stored_log(second) == host.log.read_bytes()


def test_nothing_is_sent_that_the_browser_has_not_saved(chromium, plain_http, amqtt):
    with Scripted("host", "race", "--relay", amqtt.url, choose=at_random) as host:
        browser = chromium()
        tab = browser.open(link_to(host, amqtt, plain_http))
        devtools, origin = browser.context.new_cdp_session(tab.page), tab.page.evaluate("origin")
        play_steps(tab, host, 4)

        my_turn(tab)
        steps = len(host.all("step"))
        tab.page.evaluate(FILL_THE_STORE)
        tab.play_until(lambda: "No room is left" in tab.text)
        assert len(host.all("step")) == steps
        tab.page.evaluate("makeRoom()")
        play_steps(tab, host, 2)

        tab.page.evaluate(LEAVE_A_SAVE_UNANSWERED)
        tab.play_until(lambda: "TimeoutError" in tab.text)
        play_steps(tab, host, 2)

        devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "indexeddb"})
        play_steps(tab, host, 2)
        assert any(path.endswith(".key") for path in tab.stored())
        assert host.log.read_bytes().startswith(stored_log(tab))

        # As if this tab had slept while another took over.
        my_turn(tab)
        steps = len(host.all("step"))
        tab.page.evaluate(CHANGE_THE_OWNER)
        for key in ["Delete", "Enter"] * 4:
            tab.page.keyboard.press(key)
        tab.wait_for_notice("moved to another tab")
        assert len(host.all("step")) == steps


FILL_THE_STORE = """() => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); };
    window.makeRoom = () => { IDBObjectStore.prototype.put = put; };
}"""

LEAVE_A_SAVE_UNANSWERED = """() => {
    const {transaction} = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = () => {
        IDBDatabase.prototype.transaction = transaction;
        return {objectStore: () => ({get: () => ({})})};
    };
}"""

CHANGE_THE_OWNER = """() => new Promise(resolve => {
    indexedDB.open('deepdraft').onsuccess = ({target: {result: database}}) => {
        const transaction = database.transaction('owner', 'readwrite');
        transaction.objectStore('owner').put('another tab', 'owner');
        transaction.oncomplete = () => resolve();
    };
})"""


def test_a_page_that_cannot_run_or_save_says_so(chromium, page, tmp_path):
    browser = chromium()
    cut_short = tmp_path / "half.html"
    cut_short.write_bytes(page.read_bytes()[: page.stat().st_size // 2])
    browser.open(cut_short.as_uri()).wait_for_notice("This page is incomplete")

    damaged = tmp_path / "damaged.html"
    damaged.write_bytes(re.sub(rb'(data-part="wasm">.{999}).{8}', rb"\1AAAAAAAA", page.read_bytes(), count=1))
    tab = browser.open(damaged.as_uri())
    tab.wait_for_notice("has hit a fault")
    tab.page.close()

    browser.context.add_init_script(REFUSE_STORAGE)
    tab = browser.open(page.as_uri())
    tab.wait_for_notice("will not save your matches")
    tab.page.keyboard.press("Enter")
    tab.wait_for("Learn to Play")
    tab.page.close()

    browser.context.add_init_script("delete window.DecompressionStream")
    browser.open(page.as_uri()).wait_for_notice("too old")

    without_scripts = chromium("other", java_script_enabled=False).open(page.as_uri())
    assert "needs JavaScript" in without_scripts.page.locator("#door").inner_text()


@pytest.fixture(scope="session")
def old_page(last_release, real_cache, shared_server, tmp_path_factory):
    """Built before `home` shuts npm out, since the last release has downloads of its own."""
    folder = tmp_path_factory.mktemp("old")
    places = {"DEEPDRAFT_HOME": str(folder), "DEEPDRAFT_CACHE": str(real_cache)}
    command = [*last_release, "page", folder / "old.html", "--relay", shared_server(Amqtt).url]
    subprocess.run(command, check=True, env=os.environ | places)
    return folder / "old.html"


def test_a_match_that_the_last_releases_page_stored_goes_on(chromium, page, old_page, amqtt, last_release):
    relay = "--relay", amqtt.url
    with Scripted("host", "race", "--name", "Bo", *relay, program=last_release, choose=at_random) as host:
        tab = chromium().open(Link(host.code, name="Ada").url(old_page.as_uri()))
        while len(host.all("step")) < 4:  # That page has none of the names that `play_until` asks for.
            tab.page.keyboard.press("Delete"), tab.page.keyboard.press("Enter")
            tab.page.wait_for_timeout(100)
        tab.page.goto("about:blank")
        host.kill()
    with Scripted("resume", host.log, choose=at_random) as upgraded:
        tab.page.goto(page.as_uri())
        tab.choose("My games", "Bo")
        tab.play_until(lambda: len(upgraded.all("step")) > len(host.all("step")) + 3)
        upgraded.send("resign")
        assert upgraded.wait() == 0
    assert "Against Bo you now have 1 win" in tab.wait_for("Main menu")
    assert verify(host.log).finished and stored_log(tab) == host.log.read_bytes()
