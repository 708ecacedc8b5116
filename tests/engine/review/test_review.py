from itertools import pairwise
from random import Random

import pytest

import engine
from engine.bots.playout import for_seat
from engine.bots.search import rate
from engine.bots.senses import sense_of
from engine.review import Moment, review
from engine.review.comparison import proves_better
from engine.review.mistakes import find_mistake
from tests.engine.bots.matches import step, steps_of
from tests.engine.labyrinth.positions import duel, solitaire
from tests.engine.race.positions import MARKET, drafting, play, underground, with_tile


def at_deaths_door():
    """A winning position, but for a missed Vampire that only Meteor can mend."""
    game = underground("vampire", at=13, rival_at=14, spells=["meteor"], health=1, mana=2, gold=20)
    play(game, "move", 1)
    return game


def last_head():
    return solitaire(dragon=True, felled=2, strength=22, food=0, burns=1)


def reviewed(game, action, *dice):
    return review([step(game, 0, None), step(game, 1, action, Random(1), dice)])


def test_dying_with_a_saving_spell_in_hand_is_found():
    mistake = find_mistake(at_deaths_door(), "accept")
    assert (mistake.better, mistake.chance_as_played, mistake.edge.merit) == ("cast meteor", 0, "safety")
    assert mistake.cost > 0.9


def test_passing_up_a_fortune_in_the_draft_is_found_with_a_card_of_ones_own():
    cards = with_tile(enter=[{"do": "gain", "what": "gold", "n": 25}])
    mistake = find_mistake(drafting(market=(*MARKET[:2], "new", *MARKET[3:]), cards=cards), "draft 6")
    assert mistake.cost > 0.3


def test_passing_a_duel_away_is_found():
    game = duel(dragon=True, felled=2, strength=40, then="fight 0, 1, 1, 1, 1, pass")
    assert find_mistake(game, "pass").better.startswith("fight")


@pytest.mark.parametrize("name", ["labyrinth", "duel"])
def test_a_blunder_planted_in_a_whole_match_is_its_costliest_choice(name):
    planted = []

    def waste_everything_once(game):
        if game.actor == 0 and not planted and "flee" in game.legal() and game.hero.strength > 20:
            planted.append(f"fight {game.hero.strength}")
            return planted[0]
        return None

    game = engine.new(name, **({"difficulty": "easy"} if name == "labyrinth" else {}))
    steps = steps_of(game, ("hard", "hard"), seed=4, planted=waste_everything_once, most=30)
    (moment, _), *_ = review(steps).mistakes(0)
    assert steps[moment.n].action == planted[0]


def test_a_worse_choice_is_no_mistake_while_the_gap_is_within_the_noise():
    game = last_head()
    ratings = rate(game, sense_of(game), 0, including=["fight 18"])
    assert 0 < max(ratings.values()) - ratings["fight 18"] < sense_of(game).margin
    assert find_mistake(game, "fight 18") is None
    assert find_mistake(game, "fight 8") is not None


def test_the_same_choice_is_no_mistake_to_a_noisier_evaluator(monkeypatch):
    game = last_head()
    cost = find_mistake(game, "fight 11").cost
    monkeypatch.setattr(sense_of(game).evaluator, "noise", 0.6 * cost)
    assert find_mistake(game, "fight 11") is None


def test_a_trial_with_dice_does_not_tell_mirror_images_apart():
    game = solitaire()
    assert not proves_better(game, sense_of(game), "go a2", "go b1")
    assert not proves_better(game, sense_of(game), "go b1", "go a2")


def test_a_good_choice_that_goes_wrong_is_bad_luck():
    found = reviewed(last_head(), "fight 19", 1, 1, 1, 1)
    assert found.mistakes(0) == []
    assert found.luck(0) == pytest.approx(-0.996, abs=0.01)
    assert [moment.n for moment in found.turning_points] == [1]


def test_a_bad_choice_that_comes_off_is_still_a_mistake_and_good_luck():
    found = reviewed(last_head(), "fight 4", 6, 6, 6, 6)
    assert found.thrown_away(0) == pytest.approx(1 - 35 / 6**4, abs=0.001)
    assert found.luck(0) == pytest.approx(found.thrown_away(0), abs=0.001)


def test_progress_is_told_after_every_step():
    told = []
    review(steps_of(engine.new("labyrinth"), ["normal"], 1, most=3), lambda *count: told.append(count))
    assert told == [(1, 3), (2, 3), (3, 3)]


def test_a_swing_that_nothing_explains_must_be_greater_to_be_a_turning_point():
    assert Moment(1, 0, chance_before=0.5, chance=0.62, luck=0.12).is_turning_point
    assert not Moment(1, 0, chance_before=0.5, chance=0.62).is_turning_point
    assert Moment(1, 0, chance_before=0.5, chance=0.75).is_turning_point


@pytest.mark.parametrize(("name", "seed", "most"), [("race", 2, 31), ("duel", 1, 30), ("labyrinth", 2, 40)])
def test_the_chances_fall_at_each_mistake_by_what_it_is_said_to_cost_and_never_zigzag(name, seed, most):
    moments = review(steps_of(engine.new(name), ("easy", "normal"), seed, most=most)).moments
    mistaken = [moment for moment in moments if moment.mistake]
    assert mistaken
    for moment in mistaken:
        assert for_seat(moment.chance_before, moment.seat) == moment.mistake.chance_if_better
        fall = (moment.luck - moment.swing) * (-1 if moment.seat else 1)
        assert fall == pytest.approx(moment.mistake.cost)
        assert fall > 0.03
    unexplained = [0 if moment.mistake else moment.swing - moment.luck for moment in moments]
    assert max(min(abs(one), abs(other)) * (one * other < 0) for one, other in pairwise(unexplained)) < 0.01
