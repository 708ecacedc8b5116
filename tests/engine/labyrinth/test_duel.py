"""Unless a test says otherwise, each player has 10 Strength, 10 Money, 5 Food and 20 Dexterity."""

import engine
from engine import Result
from engine.labyrinth import Phase
from engine.labyrinth.maze import Ground
from tests.engine.labyrinth.positions import chips, duel, play

FACE_TO_FACE = """
    . .   .  . .
    . b2  .  . .
    . E   b7 E .
    . b4* .  . .
"""

THREE_BANNERS = """
    a3 .  .  .  .
    a4 G2 b6 b5 .
    a5 E  .  E  .
"""


def scores(game):
    return [hero.score for hero in game.heroes]


def test_both_get_the_same_chips_and_the_second_player_four_glory():
    game = engine.new("duel")
    play(game, "1, 2, 3, 4, 5, 6, 1, 2")
    assert chips(game, 0) == chips(game, 1) == (46, 14, 30, 29)
    assert (scores(game), game.actor) == ([0, 4], 0)
    assert set(game.legal()) == {"go a3", "go b2", "go b4", "go c3", "pass"}


def test_your_rivals_spaces_are_walls_and_a_monster_earns_no_glory_at_once():
    game = duel(then="go c3, 2H, 5D")
    assert set(game.legal()) == {"go d2", "go d4", "go e3", "pass"}
    assert scores(game) == [0, 4]


def test_you_can_raid_any_banner_in_reach_but_the_one_your_rival_stands_on():
    assert set(duel(FACE_TO_FACE).legal()) == {"go a3", "raid b2", "raid c3", "pass"}


def test_a_raid_takes_five_dexterity_a_level():
    assert set(duel(FACE_TO_FACE, level=2, dexterity=9).legal()) == {"go a3", "pass"}


def test_a_won_raid_takes_the_banner_but_no_treasure():
    game = duel(FACE_TO_FACE, then="raid c3")
    assert "flee" not in game.legal()
    play(game, "fight 1, 3, 3")
    assert (game.maze.holder("c3"), game.heroes[0].space, chips(game)) == (0, "c3", (9, 10, 5, 15))


def test_a_raid_on_a_two_is_won_without_a_roll():
    assert duel(FACE_TO_FACE, then="raid b2").maze.holder("b2") == 0


def test_a_lost_raid_collapses_the_space_banner_and_all():
    game = duel(FACE_TO_FACE, then="raid c3, fight 0, 3, 3")
    assert (game.maze.holder("c3"), game.maze.ground("c3")) == (None, Ground.DESTROYED)
    assert chips(game) == (3, 10, 5, 14)


def test_a_raid_in_reach_does_not_prevent_searching():
    assert duel(FACE_TO_FACE.replace(". E   b7", "# E   b7")).legal()[0] == "search"


def test_a_gatekeeper_wants_three_banners_of_your_own():
    assert "pay b2" in duel(THREE_BANNERS).legal()
    assert "pay b2" not in duel(THREE_BANNERS.replace("a3", "#")).legal()


def test_paying_earns_ten_and_each_banner_its_number_doubled_in_the_great_hall():
    game = duel(THREE_BANNERS, then="pay b2")
    assert scores(game) == [10 + 3 + 4 + 5, 4 + 2 * 6 + 5]
    assert (game.level, game.actor, [hero.space for hero in game.heroes]) == (2, 1, ["b3", "d3"])


def test_two_passes_in_a_row_end_the_level_and_the_count_restarts():
    game = duel(THREE_BANNERS, then="pass, pass, pass")
    assert (game.level, scores(game)) == (2, [12, 21])


def test_any_other_turn_breaks_a_run_of_passes():
    assert duel(then="pass, go e3, 2H, 5D, pass").level == 1


def test_a_player_who_can_only_pass_is_not_asked():
    game = duel(". . . . .\n. # . . .\n# E # E .\n. # . . .", dexterity=0)
    assert (game.actor, game.passes) == (1, 1)


def test_turns_alternate_into_the_dragon_battle():
    game = duel(level=3, then="pass, pass")
    assert (game.phase, game.actor, game.legal()[-1]) == (Phase.DRAGON, 0, "pass")


def test_each_head_earns_fifteen_and_the_third_ends_the_duel_before_exhaustion():
    game = duel(dragon=True, felled=2, food=0, then="fight 10, 6, 6, 6, 6")
    assert game.result == Result(0, (15, 4), "glory")


def test_after_a_second_burn_you_still_eat_and_then_can_only_pass():
    game = duel(dragon=True, burns=1, then="fight 4, 1, 1, 1, 1, eat 1, fight 0, 6, 6, 6, 6")
    assert (game.actor, game.passes) == (1, 1)
    game.apply("pass")
    assert game.result == Result(1, (0, 19), "glory")


def test_a_player_who_expires_loses_whatever_the_glory():
    game = duel(THREE_BANNERS, food=0, then="pay b2, pass, go a3, 3H, 4D, fight 10, 6, 6, 6")
    assert game.result == Result(1, (22, 21), "expired")


def test_a_tie_goes_to_more_chips_and_then_to_the_second_player():
    level_on_glory = {"drawing": "a4", "level": 3, "then": "pass, pass, pass, pass"}
    assert duel(**level_on_glory, money=11).result == Result(0, (4, 4), "glory")
    assert duel(**level_on_glory).result == Result(1, (4, 4), "glory")


def test_a_pass_on_the_last_level_is_not_counted_at_the_dragon():
    game = duel(level=3, then="pass, pass, pass")
    assert (game.result, game.actor, game.passes) == (None, 1, 1)


def test_a_pass_is_not_counted_on_the_level_that_the_rival_then_pays_for():
    game = duel(THREE_BANNERS, then="go b4, 2H, 4D, pass, pay b2, pass")
    assert (game.level, game.actor) == (2, 0)


def test_a_failed_search_breaks_a_run_of_passes():
    game = duel(". . . . .\n. # . . .\n# E # E .\n. # . . .", then="search, 1, pass, search, 1, pass")
    assert (game.level, game.passes) == (1, 1)


def test_two_burnt_players_end_the_duel_unasked():
    game = duel(dragon=True, burns=1, strength=20)
    game.heroes[1].burns = 2
    play(game, "fight 0, 1, 1, 1, 1")
    assert game.result == Result(1, (0, 4), "glory")


def test_a_second_burn_that_takes_your_last_chips_is_expiry():
    game = duel(dragon=True, burns=1, strength=6, food=0, then="fight 0, 1, 1, 1, 1")
    assert game.result == Result(1, (0, 4), "expired")


def test_felling_a_head_but_the_last_with_your_last_chip_is_expiry():
    game = duel(dragon=True, food=0, then="fight 10, 6, 6, 6, 6")
    assert game.result == Result(1, (15, 4), "expired")


def test_a_rune_helps_only_its_owner():
    game = duel(dragon=True, runes=2, then="pass")
    assert game.foe.rune_bonus == 0
