"""Two actions played on side by side, many times, with the same dice for both."""

from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from engine.bots.playout import final_chance, for_seat, play_out
from engine.bots.sense import G, Sense

TRIALS = 120
TRIAL_DECISIONS = 6
EDGE_TRIALS = 40
LONGEST_TURN = 12
STANDARD_ERRORS = 2
LEAST_GAP = 0.01
"""The normal bot's way of breaking ties can favour one of two equal actions by a few tenths of this."""
NOTABLE = 0.5
"""In points, or in Strength."""


class Edge(NamedTuple):
    """The chief way in which one action leaves a player better off than another."""

    merit: str
    amount: float


def proves_better(game: G, sense: Sense[G], better: str, worse: str) -> bool:
    """Whether `better` wins significantly more than `worse` in short playouts by the normal bot."""
    pairs = _side_by_side(game, sense, (better, worse), TRIALS, TRIAL_DECISIONS)
    gaps = [_chance(one, sense, game.actor) - _chance(other, sense, game.actor) for one, other in pairs]
    return fmean(gaps) > max(STANDARD_ERRORS * stdev(gaps) / sqrt(TRIALS), LEAST_GAP)


def edge(game: G, sense: Sense[G], better: str, worse: str) -> Edge | None:
    """The merit in which `better` gains most on average by the turn's end; None if no gain is notable."""
    pairs = list(_side_by_side(game, sense, (better, worse), EDGE_TRIALS, decisions=0))
    return chief_gain(pairs, sense, game.actor or 0)


def chief_gain(pairs: Sequence[Sequence[G]], sense: Sense[G], seat: int) -> Edge | None:
    """The merit in which the first position of each pair most exceeds the second, on average."""
    gains = dict.fromkeys(sense.merit_prices, 0.0)
    for one, other in pairs:
        gained, forgone = sense.merits(one, seat), sense.merits(other, seat)
        for merit in gains:
            gains[merit] += (gained[merit] - forgone[merit]) / len(pairs)
    worth, merit = max(((gain * sense.merit_prices[m], m) for m, gain in gains.items()), default=(0, ""))
    return Edge(merit, gains[merit]) if worth >= NOTABLE else None


def _side_by_side(
    game: G, sense: Sense[G], actions: tuple[str, str], n: int, decisions: int
) -> Iterator[list[G]]:
    for seed in range(n):
        yield [_followed(game, sense, action, Random(seed), decisions) for action in actions]


def _followed(game: G, sense: Sense[G], action: str, dice: Random, decisions: int) -> G:
    is_aside = sense.is_aside(game, action)
    game = game.copy()
    game.apply(action)
    game = play_out(game, sense.last_resort, dice, decisions + is_aside)
    return to_the_turns_end(game, sense, sense.last_resort, dice)


def to_the_turns_end(game: G, sense: Sense[G], policy: Callable[[G], str], dice: Random) -> G:
    game = play_out(game, policy, dice, 0)
    for _ in range(LONGEST_TURN):
        if game.result or sense.is_quiet(game):
            break
        game = play_out(game, policy, dice, 1)
    return game


def _chance(game: G, sense: Sense[G], seat: int | None) -> float:
    return for_seat(final_chance(game.result, game.seats) if game.result else sense.estimate(game), seat)
