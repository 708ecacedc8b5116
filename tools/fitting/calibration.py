"""Holds the chances that a review shows against games that the evaluator was not fitted on."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np

from engine import CHANCE
from engine.bots.evaluator import FittedSense
from engine.bots.playout import final_chance, roll
from engine.bots.search import chance_of
from tools.fitting.selfplay import Array, Policy, new_game
from tools.tournament import progress

SAMPLED = 0.1
"""Positions of one game share its ending, so more of them would cost time and tell little."""
BANDS = 10


@dataclass(frozen=True)
class Sample:
    """One row for each sampled decision, seen from seat 0."""

    called: Array
    won: Array
    points: Array

    @property
    def brier(self) -> float:
        return float(np.mean((self.called - self.won) ** 2))

    @property
    def brier_from_points(self) -> float:
        """The guess is fitted on these very rows, which can only flatter it."""
        return float(np.mean((_logistic_fit(self.points, self.won) - self.won) ** 2))

    def bands(self) -> Iterator[tuple[int, int, float, float]]:
        """Each tenth that holds a position: its number, its count, the mean chance called, the share won."""
        band_of = np.minimum(BANDS - 1, (self.called * BANDS).astype(int))
        for band in np.unique(band_of):
            rows = band_of == band
            yield int(band), int(rows.sum()), float(self.called[rows].mean()), float(self.won[rows].mean())


def sample(sense: FittedSense[Any], policy: Policy, games: int, seed: str) -> Sample:
    rows = [row for n in progress(games, seed) for row in _rows(sense, policy, n, Random(f"{seed} {n}"))]
    return Sample(*np.array(rows).T)


def report(found: Sample) -> list[str]:
    return [
        "| Band | Positions | Called | Won |",
        "|---|---|---|---|",
        *[
            f"| {100 * band // BANDS}-{100 * (band + 1) // BANDS}% | {count:,} | {called:.0%} | {won:.0%} |"
            for band, count, called, won in found.bands()
        ],
        f"Brier score {found.brier:.3f}; from the current points alone {found.brier_from_points:.3f}.",
    ]


def _rows(sense: FittedSense[Any], policy: Policy, number: int, rng: Random) -> list[tuple[float, ...]]:
    game, seen = new_game(sense.name, number), []
    while game.result is None:
        if game.actor != CHANCE and rng.random() < SAMPLED:
            called, sign = chance_of(game, sense), 1 - 2 * sense.mover(game)
            seen.append((called, sign * sense.points(game)))
        game.apply(roll(game.legal(), rng) if game.actor == CHANCE else policy(game))
    won = final_chance(game.result, game.seats)
    return [(called, won, points) for called, points in seen]


def _logistic_fit(points: Array, won: Array) -> Array:
    """By Newton's method."""
    rows = np.column_stack([points / (1 + points.std()), np.ones(len(points))])
    weights, guesses = np.zeros(2), np.full(len(points), 0.5)
    for _ in range(12):
        curvature = rows.T @ (rows * (guesses * (1 - guesses))[:, None]) + 1e-3 * np.eye(2)
        weights -= np.linalg.solve(curvature, rows.T @ (guesses - won))
        guesses = (1 + np.tanh(rows @ weights / 2)) / 2
    return guesses
