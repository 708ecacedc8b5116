"""Unless a test says otherwise, each player has 10 Strength, 10 Money, 5 Food and 20 Dexterity."""

import pytest

from tests.cli.screen.harness import Tabletop
from tests.engine.labyrinth.positions import duel, solitaire

TROLL = "go b1, 8S, 3D"


def click_space(table, space):
    (place,) = table.draw().places[space]
    return table.click((place.left + 1, place.top + 1))


def test_arrows_move_the_cursor_and_only_enter_confirms():
    table = Tabletop(solitaire())
    assert table.press("up", "right") is None
    assert table.press("enter") == "go b1"


def test_a_click_selects_a_space_and_a_second_confirms_it():
    table = Tabletop(solitaire())
    assert [click_space(table, "b1"), click_space(table, "b1")] == [None, "go b1"]


def test_a_space_out_of_reach_can_be_read_and_not_confirmed():
    table = Tabletop(solitaire("E . . G7"))
    assert [click_space(table, "d1"), click_space(table, "d1"), table.press("enter")] == [None] * 3
    assert "d1 holds a Gatekeeper" in table.text
    assert table.presenter.stop_inspecting()
    assert table.press("enter") == "go a2"
    assert not table.presenter.stop_inspecting()


def test_tab_goes_round_every_opening():
    table = Tabletop(duel(". .\n. b2\n. E"))
    assert {table.press("tab", "enter") for _ in table.game.legal()} == set(table.game.legal())


def test_a_hasty_enter_never_pays_while_a_hidden_space_is_in_reach():
    assert Tabletop(solitaire("E G2\na3")).press("enter").startswith("go")


def test_the_slider_starts_at_a_sound_amount_and_shows_the_chance_wherever_it_stands():
    table = Tabletop(solitaire(then=TROLL))
    assert "92% to win" in table.text
    table.press("left", "left", "left")
    assert "58% to win" in table.text
    assert table.press("enter") == "fight 1"
    assert table.press("1", "0", "enter") == "fight 10"


def test_the_slider_never_starts_on_a_last_chip():
    assert Tabletop(solitaire(strength=2, food=0, then=TROLL)).press("tab", "enter") == "fight 1"


def test_a_hasty_enter_flees_when_that_is_safer_than_a_fight_that_can_kill():
    assert Tabletop(solitaire(level=3, strength=2, food=1, then=TROLL)).press("enter") == "flee"


def test_the_slider_starts_higher_where_a_fair_chance_would_risk_the_game():
    assert Tabletop(solitaire(food=0, then=TROLL)).press("enter") == "fight 6"


def test_fleeing_is_selected_by_its_letter_and_undone_by_the_slider():
    table = Tabletop(solitaire(then=TROLL))
    assert table.press("f", "enter") == "flee"
    assert table.press("right", "enter") == "fight 5"


@pytest.mark.parametrize("size", [(80, 23), (200, 55)])
def test_a_fight_can_be_set_and_confirmed_by_mouse(size):
    table = Tabletop(solitaire(then=TROLL), size=size)
    assert table.click("Flee") is None
    assert table.click("◂") is None
    assert table.click("Fight 3") == "fight 3"


def test_a_gatekeeper_is_paid_or_left_with_the_arrows():
    table = Tabletop(solitaire(then="go b1, KH, 4D"))
    assert [table.press("enter"), table.press("right", "enter")] == ["leave", "pay"]


@pytest.mark.parametrize(("drawing", "level"), [("E", 3), ("E .\n#", 1)], ids=["last level", "nothing left"])
def test_a_gatekeeper_is_offered_first_where_there_is_nothing_worth_exploring(drawing, level):
    assert Tabletop(solitaire(drawing, level=level, money=30, then="go b1, KH, 4D")).press("enter") == "pay"


def test_a_gatekeeper_is_left_for_a_cheaper_one_in_reach():
    assert Tabletop(solitaire("E .\nG2", level=2, then="go b1, KH, 4D")).press("enter") == "leave"


@pytest.mark.parametrize(("rival", "offer"), [("b10", "leave"), ("b2", "pay")])
def test_a_duellist_is_not_offered_to_end_a_level_at_a_loss(rival, offer):
    game = duel(f". .\na2 a2 {rival}\na2 E", then="go b4, KH, 4D")
    assert Tabletop(game).press("enter") == offer


def test_of_two_gatekeepers_the_cheaper_is_offered_first():
    assert Tabletop(solitaire("E a3* G9\nG2 #")).press("enter") == "pay a2"


def test_a_meal_is_a_slider_too():
    assert Tabletop(solitaire(then="go b1, 3H, 4D, fight 10, 1, 1")).press("end", "enter") == "eat 5"


def test_in_my_rivals_turn_i_can_look_around_and_confirm_nothing():
    table = Tabletop(duel(". .\n. .\n. E b7"), seat=1)
    assert table.press("right", "enter") is None
    assert "c3 flies Bo's banner, worth 14" in table.text


@pytest.mark.parametrize("game", [duel(". .\n. b2"), solitaire(then=TROLL), duel(dragon=True)])
def test_any_legal_action_can_be_selected_for_me(game):
    table = Tabletop(game)
    for action in game.legal():
        table.presenter.select(action)
        assert table.press("enter") == action


@pytest.mark.parametrize(
    ("keys", "amount"),
    [
        ("1 2", 12),
        ("9 9", 9),
        ("end right", 20),
        ("home left", 1),
        ("0", 1),
        ("5 pageup left", 9),
        ("5 ²", 5),
    ],
)
def test_a_slider_stays_in_its_range(keys, amount):
    table = Tabletop(solitaire(food=20, then="go b1, 3H, 4D, fight 10, 1, 1"))
    assert table.press(*keys.split(), "enter") == f"eat {amount}"
