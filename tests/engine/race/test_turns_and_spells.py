from tests.engine.race.positions import play, underground


def test_move_is_asked_even_when_it_is_the_only_action():
    game = underground()
    assert (game.actor, game.legal()) == (0, ("move",))


def test_grabbing_takes_the_small_prize_and_no_time():
    game = underground("mana-geode")
    play(game, "move", "grab", "move")
    assert (game.players[0].mana, game.actor) == (4, 0)


def test_staying_takes_the_big_prize_at_once_and_costs_your_next_turn():
    game = underground("mana-geode")
    play(game, "move", "stay")
    assert game.players[0].mana == 6
    play(game, "move")
    assert (game.players[0].mana, game.players[0].position, game.actor) == (6, 2, 1)


def test_an_empty_room_has_no_effect():
    game = underground("cave-in", "dragon")
    play(game, "move", "move", "move")
    assert (game.players[0].position, game.actor) == (3, 1)


def test_extra_turns_are_taken_at_once_and_add_up():
    game = underground("wind-tunnel", mana=3, spells=["haste"])
    play(game, "cast haste", "move", "move", "move")
    assert game.actor == 0
    play(game, "move")
    assert (game.players[0].position, game.actor) == (5, 1)


def test_a_wait_uses_up_an_extra_turn():
    game = underground("mana-geode", extra_turns=1)
    play(game, "move", "stay")
    assert (game.players[0].waits, game.actor) == (0, 1)


def test_turn_spells_can_be_cast_on_a_staying_turn():
    assert underground(waits=1, spells=["mend"]).legal() == ("wait", "cast mend")


def test_a_spell_needs_its_whole_cost():
    assert underground(mana=2, spells=["haste"]).legal() == ("move",)


def test_a_repeat_spell_works_once_a_turn_and_an_extra_turn_is_a_new_one():
    game = underground(mana=9, spells=["haste"])
    play(game, "cast haste")
    assert game.legal() == ("move",)
    play(game, "move")
    assert (game.actor, game.legal()) == (0, ("move", "cast haste"))


def test_an_exhausted_spell_is_still_held_and_never_works_again():
    game = underground(spells=["mend"])
    play(game, "cast mend", "move", "move")
    assert (game.state()["players"][0]["spells"], game.legal()) == (["mend"], ("move",))


def test_a_discarded_spell_never_returns_to_the_book():
    game = underground(spells=["tanglevine"])
    play(game, "cast tanglevine")
    assert game.players[0].spells == ()
    assert "tanglevine" not in game.book


def test_a_spell_cannot_aim_outside_the_dungeon():
    assert underground(at=14, spells=["demolish", "shift-walls"]).legal() == ("move", "cast demolish")


def test_only_a_swap_can_aim_at_an_empty_room():
    game = underground(mana=9, spells=["demolish", "midas-touch", "shift-walls"])
    play(game, "cast demolish")
    assert game.legal() == ("move", "cast shift-walls")
