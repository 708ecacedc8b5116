import pytest

from engine import Result
from engine.race import Race
from engine.race.player import DRAFTING, OUT
from engine.race.room import Room
from engine.race.scoring import room_points
from tests.engine.race.positions import play, underground

ALL_ROOMS = 15 * 5


@pytest.mark.parametrize(
    ("marks", "points"),
    [
        ({"beaten": True}, 9),
        ({}, 4),
        ({"bypassed": True}, 4),
        ({"beaten": True, "curse": 2, "doubled": True}, 14),
        ({"curse": 8, "doubled": True}, -8),
        ({"beaten": True, "doubled": True, "collapsed": True}, 0),
    ],
)
def test_a_room_is_halved_then_cursed_then_doubled(marks, points):
    assert room_points(Room(Race().cards.tiles["dragon"], **marks)) == points


def test_the_first_player_out_earns_4_points_and_1_gold_a_turn():
    game = underground(at=15, rival_at=13)
    play(game, "move")
    assert game.players[0].gold == 0
    play(game, "move", "move", "move")
    assert game.result == Result(0, (ALL_ROOMS + 4 + 2, ALL_ROOMS), "score")


def test_escaping_discards_your_extra_turns():
    game = underground(at=15, extra_turns=3)
    play(game, "move")
    assert (game.players[0].gold, game.actor) == (0, 1)


def test_while_your_rival_drafts_each_turn_outside_costs_1_time():
    game = underground(at=15, rival_at=DRAFTING)
    game.players[1].time = 3
    play(game, "move")
    assert (game.players[0].gold, game.players[0].time, game.actor) == (4, 4, 1)


def test_the_player_with_less_health_is_the_daredevil():
    game = underground(at=15, rival_at=15, health=2)
    play(game, "move", "move")
    assert game.result.scores == (ALL_ROOMS + 4, ALL_ROOMS + 3)


def test_equal_totals_go_to_the_first_player_out():
    game = underground(at=14, rival_at=15, gold=4)
    play(game, "move", "move", "move")
    assert game.result == Result(1, (ALL_ROOMS + 4, ALL_ROOMS + 4), "score")


def test_death_loses_whatever_the_points_even_if_your_rival_is_out():
    game = underground("dragon", rival_at=OUT, gold=99)
    play(game, "move", 1)
    assert (game.result, game.actor, game.legal()) == (Result(1, (0, 0), "death"), None, ())
