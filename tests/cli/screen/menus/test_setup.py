"""What the menus remember: the setup of a game, a deal, and a code that was wrong."""

import shutil
from pathlib import Path

import pytest

import engine
from cli.app.setup import Setup
from cli.requests import HostRequest, PlayRequest
from cli.screen import routes
from engine.race import shipped_cards_text
from netplay import openings
from netplay.events import Settled, Stepped
from netplay.trouble import Kind, Trouble
from tests.cli.plain.test_menu import opened_by
from tests.cli.plain.users import piped
from tests.cli.screen.desk import desk
from tests.cli.screen.menus.test_menus import choose
from tests.cli.screen.scripted import ScriptedTable

SAMPLE = Path(__file__).parents[3] / "netplay" / "samples" / "setup-1" / "setup.json"


def test_the_first_format_opens(home):
    shutil.copy(SAMPLE, home)
    assert Setup.load() == Setup("5+5", home / "cards" / "mine.toml", "hard", as_written=True)


@pytest.mark.parametrize("text", ["", "[1]", '{"clock": "soon", "cards": 3, "rival": "x", "as_written": 1}'])
def test_a_damaged_file_gives_the_usual_setup_and_is_mended_by_the_next_choice(home, text):
    (home / "setup.json").write_text(text)
    assert Setup.load() == Setup()
    Setup.load().choose("rival", "easy")
    assert Setup.load() == Setup(rival="easy")


async def test_the_setup_outlasts_the_menu_and_the_launch_in_both_front_ends(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (cards := tmp_path / "mine.toml").write_text(shipped_cards_text(), encoding="utf-8")
    async with desk(name="Ada") as screen:
        for route in [
            ("Play with a Friend", "Clock", "Cards", "A file of my own", "mine.toml"),
            ("Play the Computer", "Rival"),
            ("Labyrinth", "Rules"),
        ]:
            choose(screen, *route)
            screen.app.go_to_menu()
        assert screen.app.setup == Setup("3+2", cards, "hard", as_written=True)
    async with desk(name="Ada") as screen:
        choose(screen, "Play the Computer")
        assert "◂ hard ▸" in screen.text
        screen.press("escape")
        choose(screen, "Play with a Friend", "Host the Race")
        assert "clock 3+2 · cards from mine.toml" in screen.text
    route = ("friend", "1", "back", "labyrinth", "easy", "back", "two", "cards", "1", "1")
    assert await opened_by(*route) == [
        HostRequest(clock="3+2", cards=cards),
        PlayRequest("labyrinth", difficulty="easy", as_written=True),
        PlayRequest(rival="human"),
    ]
    await opened_by("computer", "rival", "easy", "back", "labyrinth", "rules")
    assert Setup.load() == Setup("3+2", None, "easy", as_written=False)


async def test_plain_mode_names_the_remembered_clock_before_it_hosts():
    Setup.load().choose("clock", "5+5")
    told = await piped(["friend", "1"], timeout=0.1)
    assert "You are hosting with clock 5+5 and the usual cards." in told


async def test_a_deal_is_shown_again_in_its_field_until_the_game_is_quit():
    async with desk(name="Ada") as screen:
        choose(screen, "Labyrinth", "Deal")
        screen.press("4", "7", "enter")
        screen.app.go_to_menu()
        choose(screen, "Labyrinth", "Deal")
        screen.press("1", "enter")
        assert "471" in screen.text
    assert Setup.load().deal is None


async def next_of(table, kind):
    return await anext(event async for event in table if isinstance(event, kind))


@pytest.mark.parametrize("is_resumed", [False, True])
async def test_playing_again_keeps_the_deal(is_resumed):
    async with openings.play(engine.new("labyrinth"), ["Ada"], seed=7) as table:
        first = await next_of(table, Stepped)
    again = openings.resume(None) if is_resumed else openings.play(engine.new("labyrinth"), ["Ada"], seed=7)
    async with again as table:
        await next_of(table, Stepped)
        table.resign()
        await next_of(table, Settled)
        table.rematch()
        assert first.chance and (await next_of(table, Stepped)).chance == first.chance


async def test_a_wrong_code_is_still_in_its_dialog_which_goes_once_a_match_begins(monkeypatch):
    tables = [ScriptedTable("race"), ScriptedTable("race")]
    wrong, right = tables
    monkeypatch.setattr(routes.launch, "open_table", lambda *_: tables.pop(0))
    async with desk(name="Ada") as screen:
        choose(screen, "Play with a Friend", "Join with a Code")
        screen.press(*"KQZX", "enter")
        await wrong.send(Trouble(Kind.NO_ROOM, "No host answered."))
        assert "No host answered." in screen.text
        screen.press("enter", "backspace", "T", "enter")
        assert screen.top.runner.request.code == "KQZT"
        await right.start()
        assert screen.app.screens[2].started
        screen.app.close(screen.app.screens[2])
        assert len(screen.app.screens) == 2
        assert "Host the Race" in screen.text and "KQZT" not in screen.text
