import pytest

from engine import Result
from engine.race.player import DRAFTING, OUT
from tests.engine.race.positions import play, underground


def entering(*rooms, then=(), **position):
    game = underground(*rooms, **position)
    play(game, "move", *then)
    return game, game.players[0]


def test_gain_per_spell_counts_exhausted_spells_and_the_starter():
    game = underground("lich", spells=["starter", "mend"])
    play(game, "cast mend", "move", 7)
    assert game.players[0].gold == 2


def test_you_lose_only_what_you_have():
    _, me = entering("leech-pool", mana=2)
    assert me.mana == 0


def test_losing_health_can_kill():
    game, _ = entering("spike-pit", then=[4])
    assert game.result == Result(1, (0, 0), "death")


def test_passing_a_test_skips_its_else():
    _, me = entering("spike-pit", then=[5])
    assert me.health == 1


def test_you_steal_only_what_your_rival_has():
    game = underground("cutpurse")
    game.players[1].gold = 1
    play(game, "move", 8)
    assert [player.gold for player in game.players] == [1, 0]


@pytest.mark.parametrize(("rival_at", "waits"), [(DRAFTING, 3), (OUT, 0)])
def test_a_drafter_keeps_wait_tokens_and_a_player_who_is_out_ignores_them(rival_at, waits):
    game = underground(spells=["tanglevine"], rival_at=rival_at)
    play(game, "cast tanglevine")
    assert game.players[1].waits == waits


def test_curses_add_up():
    _, me = entering(
        "hex-circle", "toll-gate", "wraith", then=[1, 3, "move", "move", "pay", "move", "move", 4], gold=2
    )
    assert me.rooms[2].curse == 7


def test_rouse_marks_add_up_on_a_monster():
    _, me = entering("alarm-gong", "leech-pool", "vampire", then=["move", "move"])
    assert me.rooms[3].target == 6 + 2 - 2


def test_swapped_rooms_keep_their_marks():
    _, me = entering("alarm-gong", "turntable", "vampire", "arena", then=["move", "move", "use"])
    assert [(room.tile.id, room.rouse) for room in me.rooms[3:5]] == [("arena", 0), ("vampire", 2)]


def test_a_visited_room_placed_ahead_acts_afresh():
    game, _ = entering("mana-geode", "revolving-door", then=["grab", "move", "move", "use", "move", "move"])
    assert game.asking == "treasure"


def test_an_echo_gives_the_gifts_again():
    _, me = entering("echo-chamber", "dragon")
    assert (me.health, me.gold) == (2, 1)


def test_an_offer_needs_the_full_price():
    _, me = entering("toll-gate", gold=1)
    assert (me.gold, me.waits) == (1, 2)


@pytest.mark.parametrize(("health", "asking"), [(2, "turn"), (3, "offer")])
def test_paying_must_leave_1_health(health, asking):
    game, _ = entering("blood-altar", health=health)
    assert game.asking == asking


def test_an_offer_cannot_be_taken_if_it_aims_at_a_missing_room():
    game, me = entering("gilded-door", at=14, gold=9)
    assert (game.actor, me.gold) == (1, 9)


@pytest.mark.parametrize(("rival_at", "extra"), [(2, 1), (3, 3), (OUT, 3)])
def test_behind_means_strictly_behind(rival_at, extra):
    _, me = entering("wind-tunnel", rival_at=rival_at)
    assert me.extra_turns == extra - 1


def test_a_beaten_monster_still_counts_as_a_monster():
    _, me = entering("pack-wolf")
    assert (me.room.doubled, me.room.target) == (True, 5)


def test_an_empty_room_is_of_no_kind():
    game = underground("vampire", "pack-wolf", spells=["demolish"])
    play(game, "cast demolish", "move", "move", "move")
    assert not game.players[0].room.doubled


def test_a_curse_aimed_at_a_missing_room_rolls_nothing():
    game, me = entering("hex-circle", at=14, then=[2])
    assert (me.rooms[13].curse, game.actor) == (2, 1)
