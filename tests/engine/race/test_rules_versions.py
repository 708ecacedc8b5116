from functools import partial
from random import Random

import pytest

import engine
from engine.bots import choose
from engine.bots.race.dungeon_value import draft_worth
from engine.race import Race
from engine.race.game import FirstRace
from engine.race.scoring import room_points
from tests.engine.race.positions import play, underground

FIRST_AS_WRITTEN = partial(FirstRace, as_written=True)


@pytest.mark.parametrize(
    ("rules", "cursed", "doubled"), [(Race, -3, -6), (FIRST_AS_WRITTEN, -3, -6), (FirstRace, 0, 0)]
)
def test_a_curse_stops_at_0_only_in_version_1(rules, cursed, doubled):
    game = underground("wraith", rules=rules)
    play(game, "move", 8)
    room = game.players[0].rooms[0]
    assert (room_points(room), room_points(room._replace(doubled=True))) == (cursed, doubled)
    assert game.as_written == (cursed < 0)


@pytest.mark.parametrize("options", [{}, {"as_written": False}, {"as_written": True}])
def test_a_new_race_is_as_written_whatever_is_asked(options):
    game = engine.new("race", **options)
    assert (game.rules_version, game.as_written, game.options) == (2, True, Race().options)


@pytest.mark.parametrize("rules", [FirstRace, FIRST_AS_WRITTEN])
def test_version_1_is_set_up_again_from_its_options(rules):
    game = rules().copy()
    again = engine.set_up(engine.rules_of("race", game.rules_version), game.options)
    assert (type(again), again.as_written) == (FirstRace, game.as_written)


@pytest.mark.parametrize("value", ["yes", 1, None])
def test_the_option_is_true_or_false(value):
    with pytest.raises(engine.BadOptions, match="true or false"):
        engine.new("race", as_written=value)


def test_the_bots_fear_a_curse_on_a_cheap_room_unless_there_is_a_floor():
    floored, bare = (draft_worth(rules().cards, "mirror-hall", "wraith") for rules in (FirstRace, Race))
    assert floored - bare == pytest.approx(4.5)


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize(("rules", "action"), [(FirstRace, "accept"), (Race, "cast starter reroll")])
def test_a_bot_throws_a_curse_on_a_worthless_room_again_unless_there_is_a_floor(level, rules, action):
    game = underground("mirror-hall", "wraith", spells=["starter"], rules=rules, health=9)
    game.player.position = 2
    play(game, "move", 8)
    assert choose(game, level, Random(1)) == action
