"""A stored race keeps its version of the rules, and a new one has the newest."""

import asyncio
import json
import shutil
from pathlib import Path

import pytest

from cli.app.launch import new_game
from cli.app.match_state import MatchState
from cli.jsonlines.printer import Printer
from cli.requests import GameSetup
from cli.words import teller_for
from cli.words.listing import export_lines
from cli.words.review import review_match
from engine.race.game import FirstRace
from netplay import openings, replay
from netplay.events import Settled, Started, TurnCame, Venue
from tests.netplay.matches import events_of

SAMPLES = Path(__file__).parents[1] / "netplay" / "samples"
FLOOR = "This match keeps the race's earlier rules, in which a curse stops at 0."


def said_to_be_as_written(started, capsys):
    Printer(MatchState()).print(started)
    return json.loads(capsys.readouterr().out)["as_written"]


@pytest.mark.parametrize(
    ("sample", "version", "has_floor", "scores"),
    [
        ("format-1/race", 1, True, (91, 87)),
        ("format-2/as-written", 1, False, (0, 0)),
        ("rules-2/race", 2, False, (78, 83)),
    ],
)
def test_a_stored_race_is_checked_and_described_by_its_own_rules(sample, version, has_floor, scores, capsys):
    """Each of the two whole races has a room whose curses are more than its points."""
    stored = replay.load(SAMPLES / f"{sample}.ddlog")
    game = stored.started.game
    assert (stored.finished, game.rules_version, stored.ended.result.scores) == (True, version, scores)
    assert (FLOOR in export_lines(stored)) == has_floor
    assert said_to_be_as_written(stored.started, capsys) != has_floor
    rules = str(teller_for(game, stored.started.names).rules(game))
    assert ("curses down to 0" in rules, "curses (even below 0)" in rules) == (has_floor, not has_floor)


@pytest.mark.slow
@pytest.mark.parametrize("sample", ["format-1/race", "format-2/as-written"])
def test_a_race_of_version_1_is_reviewed(sample):
    stored = replay.load(SAMPLES / f"{sample}.ddlog")
    assert len(review_match(stored).chances) == len(stored.steps)


@pytest.mark.parametrize("as_written", [False, True])
def test_a_new_race_is_as_written_with_or_without_the_flag(as_written, capsys):
    game = new_game(GameSetup("race", as_written=as_written))
    assert game.rules_version == 2
    assert said_to_be_as_written(Started(Venue.LOCAL, game, ("Ann", "Bo"), 0, (0,)), capsys)


async def rematch_after(table):
    async with table:
        games = []
        async for event in table:
            if isinstance(event, Started):
                games.append(event.game)
            elif isinstance(event, Settled):
                table.rematch()
            elif isinstance(event, TurnCame) and len(games) == 2:
                break
            elif isinstance(event, TurnCame):
                table.act(event.legal[0])
    return [(game.rules_version, game.as_written) for game in games]


def test_a_race_that_a_release_left_unfinished_keeps_its_floor_into_a_rematch(home):
    shutil.copytree(SAMPLES / "format-1" / "home", home, dirs_exist_ok=True)
    (path,) = (home / "matches").iterdir()
    assert asyncio.run(rematch_after(openings.resume(path))) == [(1, False)] * 2
    assert replay.verify(path).finished


async def test_a_race_of_version_1_as_written_stays_so_when_resumed_and_in_a_rematch():
    started, *_ = await events_of(openings.play(FirstRace(as_written=True), ["Ann", "Bo"], seed=1), steps=5)
    assert await rematch_after(openings.resume(started.log)) == [(1, True)] * 2
