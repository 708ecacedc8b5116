"""A page and a terminal, over days."""

from functools import partial

import pytest

from netplay.links import Link
from netplay.replay import verify
from tests.cli.web.conftest import stored_log
from tests.e2e.conftest import Person, at_random

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]


def test_a_terminal_finishes_a_match_against_the_page_which_is_then_backed_up(
    chromium, page_for, mosquitto, tmp_path
):
    ann, page, choose = Person(tmp_path / "Ann", "Ann", mosquitto.url), page_for(mosquitto.url), at_random()
    tab = chromium().open(Link(ann.invite("duel", "--days", 1), name="Bo").url(page.as_uri()))
    assert "could foresee the dice" in tab.wait_for("A match over days")
    tab.choose("Accept", "Begin", "Play")
    tab.wait_for("Safe to close")
    tab.page.goto("about:blank")
    steps = len(ann.visit(choose=choose).all("step"))
    tab.page.goto(page.as_uri())
    tab.wait_for("Your move (1)")
    tab.choose("My games", "Ann")
    while not verify(ann.logs[0]).finished:
        tab.point_until(partial(has_answered, tab, tmp_path, steps), by_touch=False)
        steps = len(ann.visit(choose=choose).all("step"))
    tab.point_until(lambda: stored_log(tab) == ann.logs[0].read_bytes(), by_touch=False)
    tab.choose("Main menu", "Settings", "Back Up")
    assert "Keep it private" in tab.text
    _, backup = tab.download(lambda: tab.press("Enter"))
    (tmp_path / "backup").write_bytes(backup)
    laptop = Person(tmp_path / "laptop", "Bo", mosquitto.url)
    laptop.run("restore", tmp_path / "backup")
    assert laptop.logs[0].read_bytes() == ann.logs[0].read_bytes()
    assert not tab.errors


def has_answered(tab, folder, steps):
    (folder / "page.ddlog").write_bytes(stored_log(tab))
    verdict = verify(folder / "page.ddlog")
    return verdict.finished or ((verdict.result or verdict.steps > steps) and "Safe to close" in tab.text)
