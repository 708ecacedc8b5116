"""Whole matches in real browsers, in each pairing, against relays on loopback."""

import re
import time

import pytest

from netplay.replay import verify
from tests.cli.web.conftest import link_to, stored_log
from tools.browser import PATIENCE_MS, READ_STORAGE, handset
from tools.scripted import Scripted, verdict_on
from tools.servers import NostrRelay

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]

OVER = "Download the log"


def room_code(tab):
    tab.wait_until("document.title.startsWith('Room ')")
    return tab.page.title().split()[1]


def is_at_the_table(tab):
    """Past the greeting and the welcome."""
    return tab.button("Chat").count()


def give_name(tab, name):
    tab.wait_for("What is your name?")
    tab.page.keyboard.insert_text(name)
    tab.press("Enter")


def test_enter_alone_takes_a_visitor_from_the_link_to_the_end_of_a_race(chromium, page, mosquitto):
    with Scripted("host", "race", "--relay", mosquitto.url, "--bot", "easy") as host:
        link = link_to(host, mosquitto, page)
        connections = mosquitto.log.count("New client connected")
        tab = chromium().open(link)
        tab.wait_for(mosquitto.url)
        assert mosquitto.log.count("New client connected") == connections
        tab.play_until(lambda: host.all("end"), is_hasty=False)
        assert host.wait() == 0
    assert "Ada" in host.expect("start")["names"]
    assert verify(host.log).finished

    _, downloaded = tab.download(lambda: tab.choose(OVER))
    assert downloaded == stored_log(tab) == host.log.read_bytes()
    tab.choose("Replay")
    tab.choose("Menu", "Verify")
    tab.wait_for("Verified")
    tab.choose("OK", "Menu", "Review")
    tab.wait_for("The chances are estimates")
    assert not tab.errors


def test_a_page_hosts_a_duel_over_nostr_for_a_terminal(chromium, page_for):
    with NostrRelay(events_per_minute=6000) as nostr:
        tab = chromium().open(page_for(nostr.url).as_uri())
        tab.choose("Play with a Friend")
        give_name(tab, "Zoë 李")
        tab.choose("Check the Relays")
        assert "These relays came with this page" in tab.wait_for("You can play: 1 of 1")
        tab.choose("Back", "Host a Labyrinth Duel")
        with Scripted("join", room_code(tab), "--relay", nostr.url, "--bot", "random") as joiner:
            tab.play_until(lambda: joiner.all("end"))
            assert joiner.wait() == 0
    assert joiner.expect("start")["names"][0] == "Zoë 李"
    assert stored_log(tab) == joiner.log.read_bytes()
    assert verdict_on(joiner.log)["finished"]


def test_two_pages_play_chat_and_meet_again_while_a_third_watches(chromium, page_for, plain_http, amqtt):
    host = chromium("host", permissions=["clipboard-read"]).open(page_for(amqtt.url).as_uri())
    joiner = chromium("joiner").open(plain_http)
    host.choose("Play with a Friend")
    give_name(host, "Ann")
    host.choose("Host a Labyrinth Duel")
    room_code(host)
    host.choose("Copy the invitation")
    invitation = host.wait_until("navigator.clipboard.readText()")

    assert not joiner.page.evaluate("isSecureContext")
    joiner.choose("Play with a Friend")
    give_name(joiner, "Bob")
    joiner.choose("Join with a Code")
    joiner.page.keyboard.insert_text(invitation)
    joiner.press("Enter")
    both = (host, joiner)
    for tab in both:
        tab.play_until(lambda tab=tab: is_at_the_table(tab))
    joiner.press("t")
    joiner.type("good luck\n")
    joiner.press("Escape")
    host.wait_for("good luck")

    host.choose("Menu", "Invite someone to watch")
    ticket = host.wait_until("navigator.clipboard.readText()")
    host.press("Escape")
    spectator = chromium("spectator").open(plain_http)
    spectator.choose("Play with a Friend")
    give_name(spectator, "")
    spectator.choose("Watch with a Ticket")
    spectator.page.keyboard.insert_text(ticket)
    spectator.press("Enter")

    def both_play_on():
        """At the end, Enter asks for a rematch."""
        playing = [tab for tab in both if "This is match 2" not in tab.page.text_content(".story")]
        for tab in playing:
            tab.press("Delete", "Enter")
        return not playing

    assert any(both_play_on() for _ in range(1000))
    spectator.wait_for(re.compile("(Ann|Bob) wins|[Dd]raw"))
    logs = [[log for path, log in tab.stored().items() if path.endswith(".ddlog")] for tab in both]
    assert [len(each) for each in logs] == [2, 2]
    assert max(logs[0], key=len) == max(logs[1], key=len)


@pytest.mark.parametrize("by_touch", [False, True], ids=["mouse", "touch"])
def test_each_game_is_played_to_its_end_with_no_key(chromium, page, axe, by_touch):
    tab = chromium(**handset(360, 560) if by_touch else {}).open(page.as_uri())
    tab.choose("Play a race")
    for way_on in (["Play the Computer", "Labyrinth Duel"], ["Labyrinth", "Easy"], []):
        tab.point_until(tab.button(OVER).count, by_touch=by_touch)
        assert axe(tab) == []
        tab.choose("Main menu", *way_on)
    assert sum(path.endswith(".ddlog") for path in tab.stored()) == 3
    assert not tab.errors


def test_firefox_plays_a_race_against_a_terminal(firefox, page, mosquitto):
    with Scripted("host", "race", "--relay", mosquitto.url, "--bot", "random") as host:
        firefox.open(link_to(host, mosquitto, page))
        firefox.wait_for("Connect")
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not host.all("end") and time.monotonic() < deadline:
            firefox.press("Delete", "Enter")
            time.sleep(0.1)
        assert host.wait() == 0
    stored = dict(firefox.evaluate(f"({READ_STORAGE})()"))
    assert [bytes(log) for path, log in stored.items() if path.endswith(".ddlog")] == [host.log.read_bytes()]
