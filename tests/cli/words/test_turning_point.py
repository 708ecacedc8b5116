import pytest

import engine
from cli.words import teller_for
from cli.words.turning_point import turning_point
from engine.race.player import OUT
from engine.race.room import Room
from engine.review import Moment
from engine.review.luck import luck_of
from tests.cli.words.test_review import one_step
from tests.engine.bots.matches import step, steps_of
from tests.engine.race.positions import underground


def last_fight(tile, *, health, rival_health, gold):
    """Bob is out, and Ann is about to enter room 15."""
    game = underground(tile, at=14, rival_at=OUT, health=health, gold=gold)
    game.first_out, game.rival.health = 1, rival_health
    return game


def told(game, action, *dice):
    (point,) = one_step(game, action, *dice).turning_points
    return point.sentence


def test_the_roll_that_won_is_named_and_not_what_went_before_it():
    game = last_fight("minotaur", health=2, rival_health=1, gold=20)
    sentence = told(game, "move", 1, 8)
    assert "Ann turns again to the Minotaur, and needs 6+. Ann rolls 8 against 6: enough!" in sentence
    assert "waits" not in sentence and "1 against 6" not in sentence and sentence.endswith("by good luck.")


def test_a_roll_of_the_rivals_is_named_when_it_comes_in_my_step():
    game = underground(at=5, rival_at=5)
    game.rival.rooms[4], game.rival.owes_rematch = Room(game.cards.tiles["minotaur"]), True
    game.rival.spells, game.rival.gold = (), 10
    assert told(game, "move", 8).startswith("Bob turns again to the Minotaur, and needs 6+. Bob rolls 8")


@pytest.mark.parametrize(
    ("face", "roll", "cause", "luck"),
    [
        (8, "rolls 8 against 6: enough!", "hurts Ann's hopes of", "bad"),
        (1, "5 short.", "helps Ann to", "good"),
    ],
)
def test_the_daredevils_prize_is_named_where_a_miss_is_better_than_a_hit(face, roll, cause, luck):
    game = last_fight("vampire", health=4, rival_health=4, gold=4)
    sentence = told(game, "move", face)
    assert roll in sentence and f"That {cause} the daredevil's prize" in sentence
    assert sentence.endswith(f"by {luck} luck.")


@pytest.mark.parametrize("name", engine.GAMES)
def test_any_luck_is_told_by_something_that_the_dice_or_cards_brought(name):
    steps = steps_of(engine.new(name), ("normal", "easy"), seed=2)
    teller = teller_for(steps[0].after, ("Ann", "Bob")[: steps[0].after.seats])
    for played in [played for played in steps[1:] if played.chance][::8]:
        certain = len(played.before.copy().apply(played.action))
        brought = filter(None, (teller.recall(event, played.after) for event in played.events[certain:]))
        sentence = turning_point(teller, played, Moment(played.n, played.seat, 0.4, 0.6, luck=0.2))
        assert any(line in sentence for line in brought)


def test_luck_averages_out_even_where_many_spells_make_the_search_too_wide():
    spells = ["starter", "mend", "seers-sight", "riposte", "shift-walls", "meteor", "twist-fate"]
    game = underground("hex-circle", "acid-ooze", at=3, rival_at=3, spells=spells, health=5, mana=4)
    game.rival.gold, game.rival.health = 4, 4
    game.rival.rooms[2], game.rival.owes_rematch = Room(game.cards.tiles["vampire"]), True
    lucks = [
        luck_of(game, "move", step(game.copy(), 1, "move", dice=[face, 2]).after) for face in (1, 2, 3, 4)
    ]
    assert lucks[0] > 0 > lucks[3] and abs(sum(lucks) / 4) < 0.03
