"""A terminal and the page become friends, and meet again with no code."""

import pytest

from netplay.links import Link
from netplay.storage import friends
from tools.scripted import Scripted


@pytest.mark.slow
def test_a_friend_in_the_page_sees_who_is_waiting_and_joins_with_one_press(chromium, page_for, mosquitto):
    page, how = page_for(mosquitto.url), ("duel", "--name", "Bo", "--relay", mosquitto.url, "--bot", "random")
    browser = chromium()
    with Scripted("host", *how) as host:
        tab = browser.open(Link(host.code, name="Ada").url(page.as_uri()))
        tab.wait_for("Bo is a new friend")
        tab.play_until(lambda: host.all("end"))
        assert host.wait() == 0
    tab.page.close()

    with Scripted("host", *how, "--friend", "ada", "--clock", "10+5") as host:
        tab = browser.open(page.as_uri())
        tab.choose("Play with a Friend")
        if "What is your name?" in tab.text:
            tab.type("Ada\n")
        tab.choose("Friends")
        tab.wait_for("Bo is waiting for you")
        tab.press("Enter")
        tab.wait_for("This is your friend Bo")
        tab.play_until(lambda: host.all("end"))
        assert host.wait() == 0
    ours, theirs = friends.load().book, friends.parse(tab.stored()["friends.bin"])[0]
    assert (ours.friends.keys(), ours.matches.keys()) == (theirs.friends.keys(), theirs.matches.keys())
    assert [match.reason is not None for match in theirs.matches.values()] == [True, True]
    assert not tab.errors
