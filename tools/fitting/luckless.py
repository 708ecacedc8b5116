"""Solitaires in which each turn's luck with the dice is noted, so that a fit can leave it out.

The search knows what a turn is worth before its dice are thrown. The gap between that and what came of
the turn averages zero, so to take it off a target removes noise and adds no bias. A slip's cost goes with it.
"""

from random import Random
from typing import Any

import numpy as np

from engine import CHANCE
from engine.bots.evaluator import FittedSense
from engine.bots.playout import play_out, roll
from engine.bots.search import best_action, rate, settled_chance
from engine.labyrinth import Labyrinth
from engine.labyrinth.phase import DRAWS
from tools.fitting.selfplay import Array, Experience, new_game, slip
from tools.tournament import progress

SLIP_RATE = 0.04


def play(sense: FittedSense[Any], games: int, seed: str) -> Array:
    """One row for each quiet position before the Dragon: the luck that followed, any ending, the features."""
    return np.concatenate([_rows(sense, n, Random(f"{seed} {n}")) for n in progress(games, seed)])


def experience_of(tables: list[Array]) -> Experience:
    rows = np.concatenate(tables)
    return Experience(rows[:, 2:], np.zeros(len(rows)), np.zeros(len(rows), bool), rows[:, 1], rows[:, 0])


def _rows(sense: FittedSense[Any], number: int, rng: Random) -> Array:
    game, rows = play_out(new_game(sense.name, number), sense.habit, rng, decisions=0), []
    assert isinstance(game, Labyrinth)
    while not (game.result or game.at_dragon):
        features = sense.features(game)
        rows.append([play_on(game, sense, rng), np.nan, *features])
    rows[-1][1] = settled_chance(game, sense)
    return np.array(rows, dtype=np.float32)


def play_on(game: Labyrinth, sense: FittedSense[Any], rng: Random) -> float:
    """Plays to the next quiet position, and gives the dice's luck. Cards are too many to foresee."""
    if game.phase in DRAWS:
        while game.phase in DRAWS:
            game.apply(roll(game.legal(), rng))
        if game.result or sense.is_quiet(game):
            return 0
    if game.actor != CHANCE and (ratings := rate(game, sense, 0)):
        best, expected = next(iter(ratings.items()))
        game.apply(slip(sense, game, rng) if rng.random() < SLIP_RATE else best)
    else:
        expected = settled_chance(game, sense)
    while not (game.result or sense.is_quiet(game)):
        game.apply(roll(game.legal(), rng) if game.actor == CHANCE else best_action(game, sense, 0))
    return settled_chance(game, sense) - expected
