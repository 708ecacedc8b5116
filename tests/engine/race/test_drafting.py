import pytest

from engine import CHANCE
from engine.race import Race
from tests.engine.race.positions import MARKET, drafting, play, underground, with_rooms_drafted

MOON_FIRST = ("mimic", *MARKET[1:])
SPELL_FIRST = ("wraith", *MARKET[1:])


def test_you_start_with_the_starter_spell_1_health_2_mana_and_no_gold():
    for player in Race().state()["players"]:
        assert (player["spells"], player["health"], player["mana"], player["gold"]) == (["starter"], 1, 2, 0)


def test_six_of_the_40_tiles_are_revealed_and_then_the_first_drafter_is_picked():
    game, outcomes = Race(), []
    while game.actor == CHANCE:
        outcomes.append(len(game.legal()))
        game.apply(game.legal()[-1])
    assert outcomes == [40, 39, 38, 37, 36, 35, 2]
    assert game.actor == 1


def test_a_cheap_pick_lets_you_draft_again():
    assert drafting("draft 5", "draft 1").actor == 1


def test_on_a_tie_the_marker_that_arrived_last_acts():
    assert drafting("draft 2", "draft 2").actor == 1


def test_once_you_are_ahead_your_rival_acts():
    assert drafting("draft 2", "draft 3").actor == 0


@pytest.mark.parametrize(("slot", "gold"), [(1, 0), (2, 0), (3, 0), (4, 1), (5, 1), (6, 2)])
def test_a_slot_costs_its_number_in_time_and_deep_slots_pay_gold(slot, gold):
    no_gold_gifts = ("cave-rat", "coin-hoard", "cutpurse", "arena", "vampire", "lich")
    me = drafting(f"draft {slot}", market=no_gold_gifts).players[0]
    assert (me.time, me.gold) == (slot, gold)


def test_the_tile_becomes_your_next_room_and_later_tiles_slide_down():
    state = drafting("draft 3").state()
    assert state["players"][0]["rooms"] == [{"tile": "toll-gate", "marks": []}]
    assert state["market"] == ["cave-rat", "coin-hoard", "arena", "vampire", "dragon", "cutpurse"]


def test_the_gift_comes_after_the_new_tile_is_revealed():
    game = drafting()
    game.apply("draft 1")
    assert game.players[0].health == 1
    game.apply("lich")
    assert game.players[0].health == 2


def test_a_moon_is_your_pick_of_gold_health_mana_or_a_spell():
    game = drafting("draft 1", market=MOON_FIRST)
    assert game.legal() == ("take gold", "take health", "take mana", "take spell")
    play(game, "take spell", "haste")
    assert game.state()["players"][0]["spells"] == ["starter", "haste"]
    assert "haste" not in game.book


def test_with_an_empty_book_a_spell_is_1_mana_and_a_moon_offers_none():
    game = drafting(market=("wraith", "mimic", *MARKET[2:]))
    game.book = ()
    play(game, "draft 1", "draft 1")
    assert game.players[0].mana == 3
    assert "take spell" not in game.legal()


def test_the_last_spell_in_the_book_is_still_drawn_by_chance():
    game = drafting(market=SPELL_FIRST)
    game.book = ("mend",)
    play(game, "draft 1")
    assert (game.actor, game.legal()) == (CHANCE, ("mend",))


def test_several_moons_resolve_one_by_one():
    game = underground("moonwell")
    play(game, "move", "stay", "take health", "take mana")
    me = game.players[0]
    assert (me.health, me.mana, me.gold) == (2, 3, 1)


def test_the_15th_tile_takes_you_into_room_1_in_the_same_turn():
    game = with_rooms_drafted(drafting(), 0, 14, "mana-geode")
    play(game, "draft 2")
    assert (game.players[0].position, game.players[0].time, game.legal()) == (1, 2, ("grab", "stay"))


def test_while_your_rival_drafts_each_turn_underground_costs_1_time():
    game = with_rooms_drafted(drafting(), 0, 14)
    game.players[1].time = 3
    play(game, "draft 1", "move", "move")
    assert game.actor == 0
    play(game, "move")
    assert (game.actor, game.players[0].time) == (1, 4)


def test_after_the_last_tile_of_all_the_other_player_acts_whatever_the_markers_show():
    game = with_rooms_drafted(with_rooms_drafted(drafting(), 0, 14), 1, 15)
    game.players[1].position, game.players[1].time = 1, 50
    play(game, "draft 1")
    assert game.actor == 1
    play(game, "move")
    assert game.actor == 0
