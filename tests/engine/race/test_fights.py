import pytest

from engine import CHANCE, Result
from tests.engine.race.positions import play, underground, with_spell


def after(*actions, facing="vampire", **position):
    """Seat 0 has stepped into room 2. The Vampire takes a 6."""
    game = underground(facing, **position)
    play(game, "move", *actions)
    return game, game.players[0]


def test_meeting_the_target_beats_the_monster_and_runs_its_reward():
    game, me = after(6)
    assert (me.room.beaten, me.health, me.position, game.actor) == (True, 3, 2, 1)


def test_no_face_wins_or_loses_by_itself():
    game = underground("alarm-gong", "dragon", health=3)
    play(game, "move", "move", "move", 8)
    assert game.legal() == ("stay", "push")
    _, me = after("pay", "cast fire-dart", 1, facing="bridge-troll", gold=2, spells=["fire-dart"])
    assert me.room.beaten


def test_staying_costs_1_health_and_owes_a_rematch_for_full_points():
    game, me = after(1, "stay", health=3)
    assert (me.health, me.owes_rematch) == (2, True)
    play(game, "move", 6)
    assert (me.room.beaten, me.owes_rematch, me.position) == (True, False, 2)


def test_pushing_costs_2_health_and_you_leave_with_a_later_move():
    game, me = after(1, "push", health=3)
    assert (me.health, me.room.bypassed, me.position) == (1, True, 2)
    play(game, "move")
    assert game.legal() == ("move",)


@pytest.mark.parametrize(("health", "ways"), [(3, {"stay", "push"}), (2, {"stay"}), (1, {"accept"})])
def test_a_fatal_choice_is_not_offered_while_there_is_another(health, ways):
    game, _ = after(1, health=health, spells=["twist-fate"])
    assert set(game.legal()) == ways | {"cast twist-fate"}


def test_a_miss_at_1_health_is_death():
    game, _ = after(5)
    assert game.result == Result(1, (0, 0), "death")


def test_a_rematch_skips_the_monsters_entering_effects():
    game, me = after(3, 1, "stay", "move", facing="wraith", health=3)
    assert (game.roll.kind, me.rooms[0].curse) == ("fight", 3)


def test_a_rematch_comes_before_a_wait():
    game, me = after(1, "cast giants-swing", "stay", "move", health=3, spells=["giants-swing"])
    assert (game.asking, me.waits) == ("die", 1)


def test_a_beaten_monster_met_again_through_a_swap_does_nothing():
    game = underground("vampire", "revolving-door")
    play(game, "move", 6, "move", "move", "use", "move", "move")
    assert (game.players[0].room.tile.id, game.players[0].health, game.actor) == ("vampire", 3, 1)


def test_a_reroll_loses_the_face_and_keeps_the_bonus():
    _, me = after("cast fire-dart", 1, "cast twist-fate", 4, spells=["fire-dart", "twist-fate"])
    assert me.room.beaten


def test_after_a_reroll_you_may_cast_before_spells_again():
    game, _ = after("roll", 1, "cast twist-fate", spells=["fire-dart", "twist-fate"])
    assert game.legal() == ("roll", "cast fire-dart")


def test_a_success_ends_the_roll_with_no_prompt():
    game, _ = after(8, spells=["starter"])
    assert game.actor == 1


def test_miss_and_before_spells_suit_only_fights():
    game, _ = after(1, facing="powder-keg", mana=9, spells=["fire-dart", "meteor", "twist-fate"])
    assert game.legal() == ("accept", "cast twist-fate")


def test_a_curse_die_showing_1_ends_the_roll_and_the_starter_cannot_raise_one():
    game, me = after(1, 3, facing="hex-circle", spells=["starter"])
    assert me.rooms[0].curse == 1
    assert game.legal() == ("accept", "cast starter reroll")


def test_a_stored_die_is_spent_with_no_chance_event_and_can_be_raised():
    game = underground("vampire", spells=["seers-sight", "starter"])
    play(game, "cast seers-sight", 5, "move", "spend", "cast starter plus")
    assert (game.players[0].room.beaten, game.players[0].stored_die) == (True, None)


def test_a_stored_d8_keeps_between_turns_and_never_suits_a_d4():
    game = underground("hex-circle", spells=["seers-sight"])
    play(game, "cast seers-sight", 1, "move")
    assert (game.actor, len(game.legal())) == (CHANCE, 4)
    play(game, 2, 2, "move")
    assert game.players[0].stored_die == (8, 1)


def test_a_roll_inside_a_roll_is_settled_first():
    gamble = [{"do": "test", "n": 5, "then": [{"do": "attack", "n": 4}]}]
    _, me = after(2, "cast new", 5, spells=["new"], cards=with_spell(when=["miss"], effects=gamble))
    assert me.room.beaten


def test_a_fight_ends_if_its_monster_collapses():
    cards = with_spell(when=["miss"], effects=[{"do": "collapse", "at": 0}])
    game, me = after(1, "cast new", spells=["new"], cards=cards)
    assert (me.health, me.room.collapsed, game.actor, game.rolls) == (1, True, 1, [])
