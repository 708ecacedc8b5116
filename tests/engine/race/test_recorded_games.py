"""Games recorded by a separate simulator of the rules, with and without a floor under curses."""

import gzip
import json
from pathlib import Path

import pytest

import engine
from tests.engine.race.positions import shipped

TILES = {tile["id"]: tile for tile in shipped()["tile"]}


def records(name):
    with gzip.open(Path(__file__).with_name(f"{name}.jsonl.gz"), "rt") as lines:
        return [json.loads(line) for line in lines]


def last_state(record, version, options):
    game = engine.set_up(engine.rules_of("race", version), options)
    for actor, action, legal in record["moves"]:
        if actor == "chance":
            assert (game.actor, len(game.legal())) == (engine.CHANCE, legal)
        else:
            assert (game.actor, sorted(game.legal())) == (actor, legal)
        game.apply(action)
    return game.state()


def below_0(room):
    """The points that the floor forgave, worked out from the card file and the room's marks."""
    tile, marks = TILES[room["tile"]], room["marks"]
    points = tile["points"] // (2 if tile["kind"] == "monster" and "beaten" not in marks else 1)
    curse = sum(int(mark.split()[1]) for mark in marks if mark.startswith("curse"))
    return 0 if "collapsed" in marks else min(0, points - curse) * (1 + ("doubled" in marks))


@pytest.mark.parametrize(
    ("name", "count", "version", "options"),
    [("recorded", 150, 1, {}), ("as-written", 12, 1, {"as_written": True}), ("as-written", 12, 2, {})],
)
def test_recorded_games_offer_the_same_choices_and_end_the_same_way(name, count, version, options):
    """Each of those played as written would end on another score with the floor."""
    games = records(name)
    assert len(games) == count
    for record in games:
        assert last_state(record, version, options)["result"] == record["result"]


def test_version_2_changes_nothing_in_a_recorded_game_but_the_points_below_0():
    changed = 0
    for record in records("recorded"):
        state, recorded = last_state(record, 2, {}), record["result"]
        if recorded["reason"] == "score":
            lost = [sum(map(below_0, player["rooms"])) for player in state["players"]]
            assert state["result"]["scores"] == [recorded["scores"][seat] + lost[seat] for seat in (0, 1)]
            changed += any(lost)
        else:
            assert state["result"] == recorded
    assert changed > 10
