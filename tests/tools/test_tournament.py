import pytest

import engine
from tools import tournament
from tools.tournament import Rate


def test_the_interval_is_wilsons():
    assert str(Rate(81, 263)) == "30.8% (25.5-36.6)"
    assert str(Rate(0, 20)) == "0.0% (0.0-16.1)"


def test_the_seats_are_swapped_from_game_to_game(monkeypatch):
    seated = []
    monkeypatch.setattr(tournament, "play", lambda game, levels, *_: seated.append(levels))
    tournament.wins(engine.new("race"), ("hard", "easy"), games=3, seed=1, budget=0)
    assert seated == [("hard", "easy"), ("easy", "hard"), ("hard", "easy")]


def test_a_seed_repeats_a_row(capsys):
    rows = []
    for seed in "112":
        tournament.main(["duel", "random", "random", "--games", "150", "--seed", seed])
        rows.append(capsys.readouterr().out.splitlines()[-1])
    assert rows[0] == rows[1] != rows[2]
    assert rows[0].startswith("| duel | random against random | 150 | ")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["race", "hard"], "takes 2 of"),
        (["labyrinth", "wise"], "takes 1 of"),
        (["--games", "0"], "1 or more"),
    ],
)
def test_bad_arguments_are_refused(arguments, complaint, capsys):
    with pytest.raises(SystemExit):
        tournament.main(arguments)
    assert complaint in capsys.readouterr().err
