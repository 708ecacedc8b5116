"""What Enter alone would play, in every game and front end."""

from random import Random

import pytest

import engine
from cli.plain.question import TypedQuestion
from engine import IllegalAction
from engine.bots import choose
from engine.race import Race
from tests.cli.screen.harness import Tabletop
from tests.engine.bots.matches import steps_of
from tests.engine.labyrinth.positions import solitaire
from tests.engine.race.positions import play, underground
from tests.engine.race.wild_cards import wild_set

GAMES = {
    "race": lambda seed: Race(wild_set(seed) if seed % 3 == 0 else None),
    "duel": lambda seed: engine.new("duel"),
    "labyrinth": lambda seed: engine.new(
        "labyrinth", difficulty=("easy", "normal", "hard")[seed % 3], as_written=seed % 2 == 1
    ),
}


def questions(name, seed):
    """The easy bot gets into the straits where a default matters most."""
    steps = steps_of(
        GAMES[name](seed), ("easy", "normal") if seed % 2 else ("normal", "easy"), seed, most=150
    )
    return [step.before for step in steps[1:]]


def loses_at_once(game, action):
    after = game.copy()
    after.apply(action)
    return after.result is not None and after.result.winner != game.actor


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("name", engine.GAMES)
def test_enter_alone_plays_as_the_normal_bot_does_unless_that_loses_at_once(name, seed):
    for game in questions(name, seed):
        table, sound = Tabletop(game, seat=game.actor), choose(game, "normal", Random(seed))
        on_a_phone, played = table.presenter.selected(table.view), table.board.press("enter", table.view)
        assert on_a_phone == played
        assert played == sound or loses_at_once(game, sound)
        assert not loses_at_once(game, played) or all(loses_at_once(game, other) for other in game.legal())


@pytest.mark.parametrize("name", engine.GAMES)
def test_in_plain_mode_enter_alone_plays_only_the_one_choice(name):
    for game in questions(name, seed=1):
        table = Tabletop(game, seat=game.actor)
        question = TypedQuestion(table.view.turn, table.presenter.teller)
        if len(game.legal()) == 1:
            assert question.action_for("") == game.legal()[0]
        else:
            with pytest.raises(IllegalAction):
                question.action_for("")


@pytest.mark.parametrize("food", [0, 5, 40])
def test_with_4_strength_against_30_fleeing_is_selected(food):
    game = solitaire(level=3, strength=4, food=food, then="go b1, 10S, 3D")
    assert (game.foe.might, Tabletop(game).press("enter")) == (30, "flee")


def test_death_is_not_selected_even_where_no_spell_can_help():
    game = underground("dragon", spells=["riposte", "giants-swing"], mana=5)
    play(game, "move", 1)
    assert choose(game, "normal", Random(1)) == "accept"
    assert Tabletop(game).press("enter").startswith("cast ")
