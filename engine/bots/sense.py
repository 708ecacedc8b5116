"""All that the bots know about one game, beyond its rules."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Generic, TypeAlias, TypeVar

from engine.game import Game

G = TypeVar("G", bound=Game)

Outcomes: TypeAlias = Sequence[tuple[float, Sequence[str]]]
"""The ways that chance can go: each a probability, and a run of outcomes that stands for it."""

MOST_OUTCOMES = 8


class Sense(ABC, Generic[G]):
    noise = 0.05
    """How far off an estimate usually is, as a chance of winning."""

    estimate_cost = 1
    """What an estimate takes from a search's budget."""

    @abstractmethod
    def whim(self, game: G, rng: Random) -> str:
        """What a beginner might do."""

    @abstractmethod
    def habit(self, game: G) -> str:
        """What a sound player does without looking ahead."""

    @abstractmethod
    def estimate(self, game: G) -> float:
        """The chance that seat 0 wins, judged without looking ahead."""

    def last_resort(self, game: G) -> str:
        """What to do where even one turn is too tangled to search."""
        return self.habit(game)

    def candidates(self, game: G) -> Sequence[str]:
        """The actions that are worth searching."""
        return game.legal()

    def outcomes(self, game: G) -> Outcomes:
        return evenly(game.legal(), MOST_OUTCOMES)

    def is_quiet(self, game: G) -> bool:
        """Whether nothing is half done, so that an estimate can be trusted."""
        return True

    def is_aside(self, game: G, action: str) -> bool:
        """Whether the action leaves the turn's real choice still to be made."""
        return False


def evenly(outcomes: Sequence[str], most: int) -> Outcomes:
    """The middle outcome of each of `most` equal parts."""
    parts = min(most, len(outcomes))
    return [(1 / parts, (outcomes[(2 * part + 1) * len(outcomes) // (2 * parts)],)) for part in range(parts)]
