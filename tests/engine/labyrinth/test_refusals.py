import pytest

from tests.engine.labyrinth.positions import duel, refusal, solitaire
from tests.engine.labyrinth.test_duel import FACE_TO_FACE


@pytest.mark.parametrize(
    ("setting", "action", "why"),
    [
        ({"level": 2, "dexterity": 7, "then": "go a2, 9H, 3D"}, "flee", "costs 10 Dexterity, and you have 7"),
        ({"then": "go a2, 9H, 3D"}, "fight 11", "cannot commit 11 Strength: you have 10"),
        ({"then": "go a2, 9H, 3D"}, "go a3", "fight or flee"),
        ({"then": "go a2, 9H, 3D, flee, 1"}, "flee", "no way out"),
        ({"then": "go a2, 3H, 4D, fight 10, 1, 1"}, "eat 0", "from 1 to 5"),
        ({"then": "go a2, KH, 4D"}, "pay a2", 'Say just "pay"'),
        ({"then": "go a2, KH"}, "KH", "already been drawn"),
        ({"then": "go a2"}, "1H", "Cannot read"),
        ({"then": "go a2, 4H, 4D"}, "7", "1 to 6"),
        ({"money": 3}, "pay b1", "asks 7 Money, and you have 3"),
        ({}, "pay d1", "cannot reach d1"),
        ({}, "pay a2", "no Gatekeeper at a2"),
        ({}, "pay", "which Gatekeeper"),
        ({}, "go e5", "cannot reach e5"),
        ({}, "go c1", "c1 is destroyed"),
        ({}, "go b1", "holds a Gatekeeper"),
        ({}, "search", "only when no hidden space"),
        ({}, "eat 1", "no Strength"),
        ({}, "pass", "only in the duel"),
        ({"rest": "#", "money": 0}, "search", "The game is over"),
    ],
)
def test_an_illegal_action_says_why_and_changes_nothing(setting, action, why):
    assert why in refusal(solitaire("E G7 # G2", **setting), action)


@pytest.mark.parametrize(
    ("setting", "action", "why"),
    [
        ({}, "raid b4", "stands on b4"),
        ({}, "raid d3", "no banner at d3"),
        ({"dexterity": 4}, "raid c3", "A raid costs 5 Dexterity, and you have 4"),
        ({"drawing": "\n. . . . b5"}, "raid e1", "cannot reach e1"),
        ({"drawing": ". .\n. G2"}, "pay b2", "takes 3 banners, and you have 0"),
        ({"drawing": "", "rest": "#", "dragon": True}, "flee", "The Dragon"),
    ],
)
def test_an_illegal_action_in_the_duel_says_why(setting, action, why):
    assert why in refusal(duel(**{"drawing": FACE_TO_FACE} | setting), action)


@pytest.mark.parametrize("action", ["", "go", "go z9", "GO a2", "go a2\n", "fight -1", "fight 04", "fight ٣"])
def test_an_unreadable_action_is_told_apart_and_given_examples(action):
    assert refusal(solitaire(), action).endswith('Write an action like "go b2", "pay b2", "search".')


def test_a_refusal_never_repeats_an_escape_sequence_or_a_flood():
    why = refusal(solitaire(), "\x1b[2J" + "9" * 10_000)
    assert why.isprintable()
    assert len(why) < 120
