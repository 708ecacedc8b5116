import re

import pytest

import engine
from cli.words import teller_for
from cli.words.hint import hint
from cli.words.judgement import edge_phrase
from engine.bots.senses import sense_of
from engine.review import Edge
from tests.engine.bots.matches import steps_of
from tests.engine.race.positions import underground
from tests.engine.review.test_review import at_deaths_door, last_head


def hint_for(game):
    return hint(game, teller_for(game, ("Ann", "Bob")[: game.seats]))


@pytest.mark.parametrize("name", engine.GAMES)
def test_a_hint_is_a_legal_action_and_one_sentence(name):
    for step in steps_of(engine.new(name), ("easy", "easy"), seed=8)[1::30]:
        given = hint_for(step.before)
        assert given.action in step.before.legal()
        assert re.fullmatch(r"[ -~]+\.", given.reason) and ". " not in given.reason


def test_a_clear_choice_is_given_its_ground_and_both_chances():
    given = hint_for(at_deaths_door())
    assert given.action == "cast meteor"
    assert given.reason.startswith('"Cast Meteor" should cut the risk of dying')
    assert given.reason.endswith('100% to win the game, against 0% after "Accept death".')


def test_a_close_choice_is_called_close():
    assert "but it is close with" in hint_for(last_head()).reason


def test_an_only_choice_is_not_dressed_up():
    assert hint_for(underground()).reason == '"Enter room 2" is all that you can do.'


@pytest.mark.parametrize("name", engine.GAMES)
def test_every_merit_has_its_words(name):
    merits = sense_of(engine.new(name)).merit_prices
    assert len({edge_phrase(Edge(merit, 0.5)) for merit in merits}) == len(merits)
