"""Where two rules meet, in ways that random play seldom finds."""

from engine import CHANCE
from engine.race.player import DRAFTING, OUT
from engine.race.scoring import room_points
from tests.engine.race.positions import drafting, play, underground, with_rooms_drafted


def test_a_stored_die_can_be_spent_on_a_reroll():
    game = underground("vampire", spells=["seers-sight", "twist-fate"])
    play(game, "cast seers-sight", 8, "move", "roll", 1, "cast twist-fate")
    assert game.legal() == ("roll", "spend")
    play(game, "spend")
    assert game.players[0].room.beaten


def test_a_spent_die_that_is_rerolled_is_gone():
    game = underground("vampire", spells=["seers-sight", "twist-fate"])
    play(game, "cast seers-sight", 2, "move", "spend", "cast twist-fate")
    assert (game.actor, game.players[0].stored_die) == (CHANCE, None)


def test_a_stored_die_suits_a_d8_curse_and_then_is_not_there_for_the_fight():
    game = underground("wraith", spells=["seers-sight"])
    play(game, "cast seers-sight", 3, "move", "spend")
    assert (game.players[0].rooms[0].curse, game.actor) == (3, CHANCE)


def test_a_new_foreseeing_replaces_the_stored_die_and_cannot_be_altered():
    game = underground(spells=["seers-sight", "starter"], mana=3, extra_turns=1)
    play(game, "cast seers-sight", 8, "move", "cast seers-sight", 2)
    assert (game.players[0].stored_die, game.legal()) == ((8, 2), ("move",))


def test_mending_after_a_fatal_miss_opens_the_ways_to_live():
    game = underground("vampire", spells=["mend"])
    play(game, "move", 1)
    assert game.legal() == ("accept", "cast mend")
    play(game, "cast mend")
    assert game.legal() == ("stay", "push")


def test_a_spell_that_wins_the_fight_still_runs_the_rest_of_its_list():
    game = underground("vampire", spells=["giants-swing"])
    play(game, "move", 3, "cast giants-swing")
    assert (game.players[0].room.beaten, game.players[0].waits) == (True, 1)


def test_a_rematch_uses_up_an_extra_turn():
    game = underground("vampire", health=2, extra_turns=1)
    play(game, "move", 1, 8)
    me = game.players[0]
    assert (me.room.beaten, me.position, me.extra_turns, game.actor) == (True, 2, 0, 1)


def test_an_extra_turn_costs_time_and_is_taken_even_when_ahead_on_the_track():
    game = underground(rival_at=DRAFTING, extra_turns=1, time=5)
    play(game, "move")
    assert (game.actor, game.players[0].time) == (0, 6)


def test_extra_turns_from_room_1_come_before_the_rival_even_after_the_last_tile_of_all():
    game = with_rooms_drafted(with_rooms_drafted(drafting(), 0, 14, "wind-tunnel"), 1, 15)
    game.players[1].position = 1
    play(game, "draft 1")
    assert (game.actor, game.asking) == (0, "turn")


def test_haste_cast_in_room_15_is_lost_with_the_escape():
    game = underground(at=15, spells=["haste"], mana=3)
    play(game, "cast haste", "move")
    assert (game.players[0].gold, game.players[0].extra_turns, game.actor) == (0, 0, 1)


def test_each_turn_that_you_wait_pays_a_rival_who_is_out():
    game = underground("toll-gate", rival_at=OUT)
    game.players[0].gold = 0
    play(game, "move")
    assert (game.players[1].gold, game.actor, game.players[0].position) == (3, 0, 2)


def test_you_can_steal_from_a_rival_who_is_out():
    game = underground("lever-room", rival_at=OUT)
    play(game, "move")
    assert [player.mana for player in game.players] == [3, 1]


def test_an_empty_room_swapped_away_lets_the_other_act():
    game = underground("vampire", "coin-hoard", spells=["demolish", "shift-walls"])
    play(game, "cast demolish", "cast shift-walls", "move")
    assert (game.asking, game.players[0].rooms[2].collapsed) == ("treasure", True)


def test_a_monster_swapped_behind_you_is_never_fought_and_scores_half():
    game = underground("revolving-door", "dragon")
    play(game, "move", "use")
    assert room_points(game.players[0].rooms[0]) == 4


def test_a_bypassed_monster_met_again_through_a_swap_does_nothing():
    game = underground("vampire", "revolving-door", health=3)
    play(game, "move", 1, "push", "move", "move", "use", "move", "move")
    assert (game.players[0].room.bypassed, game.players[0].position, game.actor) == (True, 4, 1)


def test_a_curse_laid_by_a_turn_spell_can_be_rerolled_and_the_turn_goes_on():
    game = underground("vampire", spells=["midas-touch", "twist-fate"], mana=3)
    play(game, "cast midas-touch", 4, "cast twist-fate", 2)
    assert (game.players[0].rooms[1].curse, game.actor, game.legal()) == (2, 0, ("move",))


def test_an_echoed_spell_is_mana_once_the_book_is_empty():
    game = underground("echo-chamber", "wraith")
    game.book = ()
    play(game, "move")
    assert (game.players[0].mana, game.players[0].spells) == (3, ())
