from tests.engine.labyrinth.positions import play, solitaire


def test_unfolding_shows_the_table_at_each_event_and_leaves_the_game_alone():
    game = solitaire(then="go b1, 8S, 3D")
    before = game.state()
    moments = game.unfold(["fight 4", "6", "6"])
    assert game.state() == before
    assert [(type(event).__name__, then.hero.space, then.hero.money) for event, then in moments] == [
        ("Committed", "a1", 10),
        ("Fought", "a1", 10),
        ("Occupied", "b1", 10),
        ("Scored", "b1", 10),
        ("Looted", "b1", 13),
    ]
    assert [event for event, _ in moments] == play(game, "fight 4, 6, 6")
