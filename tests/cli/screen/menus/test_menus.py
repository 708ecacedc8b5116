import os
import sys

import pytest

from cli.app import settings
from cli.screen.terminal.display import detect
from engine.race import Race
from netplay.storage import home
from netplay.storage.matches import list_matches
from tests.cli.screen.desk import desk

SIZES = [(80, 23), (120, 40), (200, 55)]


def choose(screen, *labels):
    for label in labels:
        screen.click(label)


@pytest.mark.parametrize("ascii", [False, True])
async def test_the_first_menu(ascii):
    async with desk(ascii=ascii) as screen:
        screen.assert_snapshot("shell/menu-ascii" if ascii else "shell/menu")


@pytest.mark.parametrize(
    "entry",
    ["Play with a Friend", "Play the Computer", "Two at This Keyboard", "Labyrinth", "Replays", "Settings"],
)
async def test_each_menu_opens_and_escape_comes_back(entry):
    async with desk(name="Ada") as screen:
        choose(screen, entry)
        screen.assert_snapshot(f"shell/{entry.lower().replace(' ', '-')}")
        for screen.size in SIZES:
            screen.assert_sound()
        screen.press("escape")
        assert len(screen.app.screens) == 1


async def test_a_match_that_was_left_can_be_continued():
    async with desk(name="Ada", no_animation=True, seed=1) as screen:
        assert "My games" not in screen.text
        choose(screen, "Two at This Keyboard", "Labyrinth Duel")
        await screen.until("Ada")
        screen.press("q", "up", "enter", "down", "enter")
        await screen.app.tables.settle()
        screen.press("escape", "enter", "enter")
        await screen.until("'s turn")
        assert len(list_matches()) == 1


async def test_a_first_labyrinth_is_on_easy_and_its_score_is_then_shown():
    async with desk(name="Ada", bot="random", seed=3, no_animation=True) as screen:
        choose(screen, "Labyrinth")
        screen.press("enter")
        await screen.until("3 Review")
        screen.press("q")
        await screen.app.tables.settle()
        (match,) = list_matches()
        assert match.options["difficulty"] == "easy"
        assert f"best {match.result.scores[0]}" in screen.text


async def test_my_name_is_asked_once_and_kept():
    async with desk() as screen:
        choose(screen, "Play with a Friend")
        screen.type("Ada?")
        screen.press("enter", "escape", "enter")
        assert "Host the Race" in screen.text
        assert settings.load()[0].name == "Ada?"


async def test_a_bad_code_is_refused_with_the_rule_and_can_be_mended():
    async with desk(name="Ada") as screen:
        choose(screen, "Play with a Friend", "Join with a Code")
        screen.type("KQZ")
        screen.press("enter")
        assert "four letters" in screen.text.partition("KQZ")[2]
        screen.press("T", "enter")
        assert screen.top.runner.request.code == "KQZT"


async def test_the_first_menu_of_the_page_takes_a_name_and_a_code_with_no_choice_to_make():
    async with desk() as screen:
        assert "Join with a Code" not in screen.text
        screen.can_quit = False
        screen.app.go_to_menu()
        screen.press("enter")
        for typed in ("Ada", "kqzt"):
            screen.type(typed)
            screen.press("enter")
        assert screen.top.runner.request.code == "KQZT" and settings.load()[0].name == "Ada"


async def test_trouble_in_a_match_opened_from_the_menu_comes_back_to_the_menu():
    async with desk(name="Ada", timeout=1) as screen:
        choose(screen, "Play with a Friend", "Host the Race")
        await screen.until("That did not work")
        screen.press("enter")
        assert ("Host the Race" in screen.text, screen.is_closed) == (True, False)


async def test_hosting_on_this_network_shows_the_relay_to_join_through():
    async with desk(name="Ada", lan="127.0.0.1") as screen:
        choose(screen, "Play with a Friend")
        assert "this network" in screen.text
        choose(screen, "Host a Labyrinth Duel")
        await screen.until("--relay mqtt+ws://127.0.0.1:")


async def test_the_doctor_reports_in_place():
    async with desk(name="Ada", timeout=2) as screen:
        choose(screen, "Play with a Friend", "Check the Relays")
        await screen.until("no relay works")
        assert "FAILED  closed" in screen.text


async def test_a_setting_takes_effect_at_once_and_is_kept():
    async with desk() as screen:
        choose(screen, "Settings", "Theme", "Theme", *["Symbols"] * 3, "Animation")
        assert (screen.theme.dark, screen.text.isascii(), screen.app.pace) == (False, True, 0)
    assert settings.load() == (settings.Settings(theme="light", glyphs="ascii", animation=False), None)


@pytest.mark.parametrize(("glyphs", "is_ascii"), [("auto", True), ("unicode", False)])
async def test_the_linux_console_gets_ascii_unless_unicode_is_asked_for(glyphs, is_ascii):
    settings.change("glyphs", glyphs)
    async with desk() as screen:
        screen.display = detect({"TERM": "linux"}, "utf-8")
        assert screen.text.isascii() is is_ascii


async def test_a_damaged_settings_file_is_reported_and_stops_nothing():
    settings.path().write_text("theme = purple")
    async with desk() as screen:
        assert "Your settings" in screen.text
        screen.press("enter", "enter")
        assert "The Race" in screen.text


async def test_cards_are_written_out_and_then_chosen_and_a_faulty_set_is_refused(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "faulty.toml").write_text("[[tile]")
    async with desk(name="Ada", no_animation=True) as screen:
        choose(screen, "Rules", "Write Out the Cards")
        screen.press("enter", "enter", "escape")
        choose(screen, "Play the Computer", "Cards", "A file of my own", "faulty.toml")
        assert "That did not work" in screen.text
        screen.press("enter")
        choose(screen, "my-cards.toml", "The Race")
        assert screen.top.runner.request.cards == tmp_path / "my-cards.toml"


async def test_the_rules_reach_to_the_cards():
    async with desk(size=(120, 40)) as screen:
        choose(screen, "Rules", "The Race")
        seen = ""
        for _ in range(12):
            seen += screen.text
            screen.press("space")
        assert all(card in seen for card in ("Minotaur", "Moonwell", "Haste"))


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_the_gallery_shows_every_tile_and_reads_the_one_that_is_clicked(size):
    async with desk(size=size) as screen:
        choose(screen, "Rules", "The Race's Tiles")
        screen.click("Mimic")
        assert "Mimic: monster, beaten by 5+" in screen.text
        seen = screen.text
        for _ in range(5):
            screen.press("space")
            screen.assert_sound()
            seen += screen.text
        assert "40 of 40" in screen.text
        assert all(tile.name in seen for tile in Race().cards.tiles.values())


async def test_the_solitaire_can_be_played_as_written():
    async with desk(name="Ada") as screen:
        choose(screen, "Labyrinth", "Rules", "Easy")
        await screen.until(lambda: screen.top.state.started)
        assert screen.top.started.game.options["as_written"]


async def test_the_host_can_pick_a_clock():
    async with desk(name="Ada") as screen:
        choose(screen, "Play with a Friend", "Clock")
        assert "3 minutes each, plus 2 seconds a move" in screen.text
        choose(screen, "Host the Race")
        assert screen.top.runner.request.clock == "3+2"


@pytest.mark.skipif(os.name == "nt", reason="Windows does not delete a folder that is in use")
async def test_a_file_can_still_be_chosen_once_the_working_folder_has_vanished(tmp_path, monkeypatch):
    (folder := tmp_path / "working").mkdir()
    (tmp_path / "sent.ddlog").touch()
    monkeypatch.chdir(folder)
    monkeypatch.setattr(home, "_STARTED_IN", folder)
    async with desk() as screen:
        folder.rmdir()
        choose(screen, "Replays")
        screen.press("o")
        assert "sent.ddlog" in screen.text


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let a working folder be deleted")
@pytest.mark.parametrize("route", [("Replays", "Open a file"), ("Play the Computer", "Cards", "A file of")])
async def test_no_entry_is_dead_once_the_working_folder_has_vanished(route, tmp_path, monkeypatch):
    (folder := tmp_path / "gone").mkdir()
    monkeypatch.chdir(folder)
    folder.rmdir()
    async with desk(name="Ada") as screen:
        choose(screen, *route)
        assert "type or paste a path" in screen.text
