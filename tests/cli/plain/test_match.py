import subprocess
import sys
from itertools import repeat

import pytest

from cli.app import settings
from cli.app.launch import open_table
from cli.options import Options
from cli.requests import PlayRequest
from cli.words import teller_for
from netplay.events import Settled, TurnCame
from netplay.replay import load
from netplay.storage.matches import list_matches
from tests.cli.plain.users import at_a_terminal, piped

RACE = {"command": "play", "game": "race", "rival": "random", "seed": 1, "name": "Ada"}
ALONE = {"command": "play", "game": "labyrinth", "difficulty": "hard", "seed": 1, "name": "Ada"}
GAMES = [RACE, {**RACE, "game": "duel"}, ALONE]


def my_actions():
    return [step.action for step in load(list_matches()[0].log).steps if step.seat == 0]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game["game"])
async def test_a_whole_match_can_be_played_by_numbers_in_nothing_but_text(game):
    told = await piped(repeat("1", 2000), **game)
    assert load(list_matches()[0].log).finished
    assert "What next?" in told
    assert "resume" not in told
    assert all(line.isascii() and line.isprintable() for line in told.splitlines())


async def test_a_script_is_read_one_line_a_question_and_its_end_leaves_the_match_to_resume():
    told = await piped(["b1", "score", "nonsense"], **ALONE)
    assert my_actions() == ["go b1"]
    assert list_matches()[0].log.name in told.splitlines()[-1]
    assert "The match is saved" in told


async def test_a_resumed_match_gives_the_board_rather_than_its_whole_story():
    await piped(["1"] * 6, **RACE)
    told = await piped([], command="resume")
    assert told.count(" drafts the ") == 1
    assert told.index("The match has reached step") < told.index("1. ")


async def test_a_bot_reads_no_input_and_plays_its_rematches():
    def never():
        raise AssertionError
        yield

    await piped(never(), **RACE, bot="random", rematches=2)
    assert [summary.result is not None for summary in list_matches()] == [True] * 3


async def test_resigning_and_a_rematch_make_a_second_match():
    told = await piped(["resign", "rematch"], **RACE)
    assert "Ada resigns." in told
    assert [summary.resumable for summary in list_matches()] == [True, False]


async def test_the_table_can_be_read_without_using_up_the_turn():
    told = await piped(["board", "card dragon", "score", "about 2", "again", "help", "rules"], **RACE)
    assert "Dragon: monster" in told
    assert told.count("Draft a tile for room 1 ") >= 2
    assert my_actions() == []


async def test_two_at_one_keyboard_are_called_by_name_and_get_no_hint():
    told = await piped(["hint", "6"], **{**RACE, "rival": "human"})
    assert "Ada, it is your turn." in told
    assert "Player 2, it is your turn." in told
    assert "hints only in games against the computer" in told


async def test_a_hint_says_what_to_type():
    hint = next(line for line in (await piped(["hint"], **RACE)).splitlines() if line.startswith("Hint:"))
    assert hint[-7:] in [f"Type {slot}." for slot in range(1, 7)]


async def test_spare_lines_from_a_person_never_answer_the_next_question():
    async with at_a_terminal(**RACE) as ada:
        await ada.hears("room 1 of 15")
        ada.types(*["1"] * 5)
        await ada.hears("room 2 of 15")
        ada.types("quit")
        await ada.hears("The match is saved")
    assert my_actions() == ["draft 1"]


async def test_a_person_confirms_a_dangerous_choice_and_may_think_again():
    assert "Fight with 7 Strength: 97% to win. Careful! Risk:" in await piped(["1"] * 6, **ALONE)
    before = my_actions()
    async with at_a_terminal(command="resume") as ada:
        await ada.hears("Type an amount")
        ada.types("fight 7")
        await ada.hears("Type yes")
        ada.types("no")
        await ada.hears("Nothing was played")
        assert my_actions() == before
        ada.types("fight 7")
        await ada.hears("Type yes")
        ada.types("yes")
        await ada.hears("Ada commits")
    assert my_actions() == [*before, "fight 7"]


async def test_a_person_confirms_resigning():
    async with at_a_terminal(**RACE) as ada:
        await ada.hears("room 1 of 15")
        ada.types("resign")
        await ada.hears("Type yes")
        assert list_matches()[0].result is None
        ada.types("y")
        await ada.hears("Ada resigns.")


async def test_an_interrupt_tells_how_to_resume():
    async with at_a_terminal(**RACE) as ada:
        await ada.hears("room 1 of 15")
    assert "The match is saved" in ada.heard.splitlines()[-1]


def test_plain_mode_does_not_load_the_screen_library():
    code = "import sys, cli.main; cli.main.main(['learn', 'race']); sys.exit('prompt_toolkit' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], input="1\n", capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "drafts the Coin Hoard" in done.stdout


async def test_a_newcomer_is_welcomed_once_and_then_given_each_tip_once():
    async with at_a_terminal(**RACE, is_new=True) as ada:
        assert "Draft a tile" not in await ada.hears("Press Enter to begin")
        ada.types("1")
        assert "Tip: " in await ada.hears("room 1 of 15")
    assert my_actions() == []
    async with at_a_terminal(**RACE, is_new=True) as again:
        await again.hears("room 1 of 15")
    tip = next(line for line in ada.heard.splitlines() if line.startswith("Tip: "))
    assert "new to you" not in again.heard
    assert tip not in again.heard


async def at_a_routine_turn(choices):
    """Leaves a race where my next turn decides nothing, with one choice or with several."""
    for seed in range(20):
        async with open_table(PlayRequest(rival="random", seed=seed), Options()) as table:
            async for event in table:
                if isinstance(event, TurnCame):
                    if teller_for(event.game, "AB").routine(event.game) and choices(len(event.legal)):
                        return my_actions()
                    table.act(event.legal[0])
                elif isinstance(event, Settled):
                    break
    raise AssertionError("no race had such a turn")


@pytest.mark.parametrize("autoplay", [True, False])
async def test_a_turn_with_nothing_to_decide_plays_itself_unless_that_is_turned_off(autoplay):
    before = await at_a_routine_turn(lambda choices: choices == 1)
    settings.change("autoplay", autoplay)
    async with at_a_terminal(command="resume") as ada:
        await ada.hears("\n1. ")
    assert (len(my_actions()) > len(before)) is autoplay


async def test_a_line_typed_during_the_beat_holds_the_turn_and_a_script_is_never_played_for():
    before = await at_a_routine_turn(lambda choices: choices == 1)
    async with at_a_terminal(command="resume") as ada:
        ada.types("")
        await ada.hears("\n1. ")
    await piped([], command="resume")
    assert my_actions() == before


async def test_run_plays_on_until_something_is_worth_deciding():
    before = await at_a_routine_turn(lambda choices: choices > 1)
    told = await piped(["run", "run"], command="resume")
    assert set(my_actions()[len(before) :]) in ({"move"}, {"wait"}, {"move", "wait"})
    assert "This turn is worth deciding" in told


async def test_a_match_as_written_says_so_and_is_listed_so():
    told = await piped(["resign"], **ALONE, as_written=True)
    assert "original rules to the letter" in told
    assert "Labyrinth on hard as written" in await piped(["replays"])


async def test_a_match_is_shared_from_its_end(tmp_path):
    page = tmp_path / "our match.html"
    told = await piped(["b1", "resign", "share", f"'{page}'"], **ALONE)
    assert "Deepdraft - Labyrinth: Ada\nGiven up.\n" in told and "Score: Ada 0" not in told
    assert load(page).log_bytes == list_matches()[0].log.read_bytes()


async def test_once_i_am_out_i_hear_what_my_rival_needs():
    told = await piped([], **{**RACE, "rival": "easy"}, bot="normal")
    before, _, after = told.partition("Ada waits in the sun")
    assert " to beat Ada, and has " in after
    assert "to beat Easy Bot" not in before + after
