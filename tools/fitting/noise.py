"""Measures the evaluator's own noise: how far a deeper look moves the gap between the two best actions."""

from collections.abc import Iterator
from random import Random
from statistics import fmean
from typing import Any

from engine import CHANCE, Game
from engine.bots.evaluator import FittedSense
from engine.bots.playout import roll
from engine.bots.search import rate, rate_among
from engine.review.mistakes import DEEP_LOOK
from tools.fitting.selfplay import new_game
from tools.tournament import progress

SAMPLED = 0.08


def measure_noise(sense: FittedSense[Any], games: int, seed: str) -> float:
    """The mean, over the decisions in which a deeper look changed anything."""
    shifts = [shift for n in progress(games, seed) for shift in _shifts(sense, n, Random(f"{seed} {n}"))]
    return fmean([abs(shift) for shift in shifts if shift] or [0])


def _shifts(sense: FittedSense[Any], number: int, rng: Random) -> Iterator[float]:
    game = new_game(sense.name, number)
    while game.result is None:
        if game.actor != CHANCE and rng.random() < SAMPLED:
            yield _shift(sense, game)
        game.apply(roll(game.legal(), rng) if game.actor == CHANCE else sense.habit(game))


def _shift(sense: FittedSense[Any], game: Game) -> float:
    quick = rate(game, sense, 0)
    if len(quick) < 2:
        return 0
    best, second, *_ = quick
    deep = rate_among(game, sense, (best, second), DEEP_LOOK, kept=(best, second))
    return (deep[best] - deep[second]) - (quick[best] - quick[second])
