"""What one click does, and what the second half of a double click does not."""

import pytest

from cli.app import settings
from tests.cli.screen.desk import desk


def double_click(screen, words):
    spot = screen.find(words)
    screen.click(spot)
    screen.click(spot, after=0.15)
    return spot


@pytest.mark.parametrize("entry", ["Settings", "Learn to Play", "Play the Computer", "Play with a Friend"])
async def test_a_double_click_opens_a_menu_and_does_nothing_in_it(entry):
    async with desk(name="Ada") as screen:
        screen.click(entry)
        opened = screen.text
        screen.press("escape")
        double_click(screen, entry)
        assert screen.text == opened
    assert settings.load()[0] == settings.Settings()


async def test_a_quick_click_elsewhere_counts_and_so_does_a_later_one_in_the_same_place():
    async with desk(name="Ada") as screen:
        screen.click("Play the Computer")
        screen.click("Cards", after=0.1)
        assert "Which cards?" in screen.text
        screen.press("escape", "escape")
        spot = double_click(screen, "Settings")
        before = screen.text
        screen.click(spot)
        assert screen.text != before


async def test_a_double_click_on_a_folder_chooses_nothing_in_it(tmp_path, monkeypatch):
    (tmp_path / "outer" / "inner" / "deepest").mkdir(parents=True)
    monkeypatch.chdir(tmp_path)
    async with desk() as screen:
        screen.click("Replays")
        screen.press("o")
        double_click(screen, "outer")
        assert "inner" in screen.text and "deepest" not in screen.text


async def test_each_arrow_of_a_dial_steps_its_own_way_however_fast_it_is_clicked():
    async with desk(name="Ada") as screen:
        screen.click("Play with a Friend")
        x, y = double_click(screen, "◂ none")
        assert "◂ 10+5, steady ▸" in screen.text
        screen.click("◂ 10+5")
        assert "◂ 5+5, brisk ▸" in screen.text
        screen.click((x + len("◂ none "), y))
        assert "◂ 10+5, steady ▸" in screen.text


async def test_a_button_after_a_match_takes_one_click():
    async with desk("play", game="labyrinth", bot="random", seed=3, no_animation=True) as screen:
        await screen.until("Share")
        screen.click("Menu")
        assert "Learn to Play" in screen.text
