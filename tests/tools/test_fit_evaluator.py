import json
from random import Random
from statistics import fmean, stdev

import numpy as np
import pytest

from engine.bots.evaluator import WEIGHTS, Evaluator
from engine.bots.senses import sense_of
from tests.engine.labyrinth.positions import solitaire
from tools import fit_evaluator
from tools.fitting import calibration, luckless
from tools.fitting.network import Network
from tools.fitting.selfplay import Experience, new_game


def test_the_network_learns_odds_that_the_evaluator_then_gives():
    rng = np.random.default_rng(1)
    features = rng.choice([-1.0, 0.0, 1.0], (20_000, 1)).astype(np.float32)
    endings = (rng.random(20_000) < np.where(features[:, 0] == 0, 0.8, 0.3)).astype(np.float32)
    network = Network(inputs=1, seed=1)
    network.fit(Experience(features, np.zeros(20_000), np.zeros(20_000, bool), endings), epochs=12, rate=0.05)
    evaluator = Evaluator(network.weights())
    assert [evaluator.chance((x,)) for x in (-1, 0, 1)] == pytest.approx([0.3, 0.8, 0.3], abs=0.03)


def test_the_network_learns_what_an_ending_was_worth_without_its_luck():
    rows = 5_000
    won, luck = np.ones(rows, np.float32), np.full(rows, 0.6)
    experience = Experience(np.zeros((rows, 1), np.float32), np.zeros(rows), np.zeros(rows, bool), won, luck)
    network = Network(inputs=1, seed=1)
    network.fit(experience, epochs=12, rate=0.05)
    assert Evaluator(network.weights()).chance((0,)) == pytest.approx(0.4, abs=0.01)


@pytest.mark.slow
def test_the_luck_of_a_turn_averages_nothing(monkeypatch):
    monkeypatch.setattr(luckless, "SLIP_RATE", 0)
    game = solitaire(strength=16, food=9, then="go b1, 8C, QH")
    luck = [luckless.play_on(game.copy(), sense_of(game), Random(seed)) for seed in range(300)]
    assert stdev(luck) > 0.02
    assert abs(fmean(luck)) < 3 * stdev(luck) / 300**0.5


@pytest.mark.slow
def test_a_seed_repeats_a_fit_and_leaves_the_shipped_weights_alone(tmp_path):
    shipped, fitted = (WEIGHTS / "labyrinth.json").read_bytes(), []
    for _ in range(2):
        fit_evaluator.main(["labyrinth", "--scale", "0.001", "--out", str(tmp_path)])
        fitted.append((tmp_path / "labyrinth.json").read_bytes())
    assert fitted[0] == fitted[1] != shipped == (WEIGHTS / "labyrinth.json").read_bytes()
    assert json.loads(fitted[0])["noise"] > 0


def test_the_table_counts_each_band():
    called, won = np.array([0.72, 0.74, 0.76, 0.78, 1.0]), np.array([1, 1, 1, 0, 1])
    table = calibration.report(calibration.Sample(called, won, np.zeros(5)))
    assert table[2:4] == ["| 70-80% | 4 | 75% | 75% |", "| 90-100% | 1 | 100% | 100% |"]
    assert table[4] == "Brier score 0.162; from the current points alone 0.160."


@pytest.mark.slow
@pytest.mark.parametrize("name", fit_evaluator.PLANS)
def test_the_shipped_evaluator_beats_a_guess_from_the_points(name):
    sense = sense_of(new_game(name, 0))
    found = calibration.sample(sense, sense.habit, games=60, seed="test")
    assert found.brier < found.brier_from_points
