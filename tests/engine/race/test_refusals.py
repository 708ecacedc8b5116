import pytest

from engine import IllegalAction
from tests.engine.race.positions import drafting, play, underground


def refusal(game, action):
    with pytest.raises(IllegalAction) as refused:
        game.apply(action)
    return str(refused.value)


@pytest.mark.parametrize(
    ("position", "before", "action", "reason"),
    [
        ({"spells": ["haste"]}, [], "cast haste", "You need 3 mana for Haste, and have 2."),
        ({}, [], "cast haste", "You do not hold Haste."),
        ({}, [], "cast hast", 'There is no spell called "hast".'),
        ({"spells": ["meteor"]}, [], "cast meteor", "Meteor can only be cast after a miss in a fight."),
        ({"spells": ["mend"]}, ["cast mend"], "cast mend", "Mend is exhausted"),
        ({"spells": ["haste"], "mana": 6}, ["cast haste"], "cast haste", "Haste has been cast this turn"),
        (
            {"spells": ["starter"]},
            ["move", 1],
            "cast starter",
            "Starter Spell is cast with: cast starter plus",
        ),
        ({"spells": ["mend"], "waits": 1}, [], "move", "You must wait out your wait tokens"),
        ({"spells": ["mend"], "health": 2}, ["move", 1], "push", "You need 3 health to push, and have 2."),
        ({"spells": ["fire-dart"]}, ["move"], "spend", "You have no stored D8 to spend."),
        ({}, ["move"], "9", 'Chance acts now, and "9" is not one of its outcomes.'),
        ({}, ["move", 1], "move", "The game is over."),
    ],
)
def test_a_refusal_gives_its_reason(position, before, action, reason):
    game = underground("vampire", **position)
    play(game, *before)
    assert refusal(game, action).startswith(reason)


def test_an_unreadable_action_is_told_apart_from_an_illegal_one():
    assert refusal(drafting(), "dance\x1b").startswith(
        '"dance" is not an action of the race. You can: draft 1'
    )
    assert refusal(drafting(), "move").startswith("It is your turn to draft, so you cannot move now.")
    assert refusal(drafting(), "draft 7").startswith("The market has slots 1 to 6.")
