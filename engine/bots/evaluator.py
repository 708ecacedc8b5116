"""A small neural network that turns the features of a position into a chance of winning."""

import json
from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from math import dist, hypot, tanh
from pathlib import Path
from typing import ClassVar, TypeAlias

from engine.bots.playout import for_seat
from engine.bots.sense import G, Sense
from engine.game import Data

WEIGHTS = Path(__file__).with_name("weights")

Features: TypeAlias = tuple[float, ...]


class Evaluator:
    """One hidden layer of tanh units, beside a direct path. Each unit is its weights, then its bias.

    Before Python 3.12 there is no dot product in C, but there is a distance, and
    w·x = (|w|² + |x|² - |w - x|²) / 2. That is several times as fast as multiplying in Python.
    """

    def __init__(self, weights: Data) -> None:
        self.noise: float = weights["noise"]
        self._direct = _unit(weights["direct"])
        self._hidden = [
            (*_unit(unit), out) for unit, out in zip(weights["hidden"], weights["output"], strict=True)
        ]

    def chance(self, features: Features) -> float:
        size = hypot(*features) ** 2
        weights, offset = self._direct
        logit = (offset + size - dist(weights, features) ** 2) / 2
        for weights, offset, out in self._hidden:
            gap = dist(weights, features)
            logit += out * tanh((offset + size - gap * gap) / 2)
        return logistic(logit)


def _unit(numbers: Sequence[float]) -> tuple[Features, float]:
    *weights, bias = numbers
    return tuple(weights), hypot(*weights) ** 2 + 2 * bias


def logistic(logit: float) -> float:
    return (1 + tanh(logit / 2)) / 2


class FittedSense(Sense[G]):
    """A sense whose estimates come from an evaluator that `tools/fit_evaluator.py` has fitted."""

    name: ClassVar[str]

    @abstractmethod
    def mover(self, game: G) -> int:
        """The seat whose turn it is, and from which the features are seen."""

    @abstractmethod
    def features(self, game: G) -> Features: ...

    @abstractmethod
    def points(self, game: G) -> int:
        """The mover's points as they stand, less any rival's."""

    @cached_property
    def evaluator(self) -> Evaluator:
        return Evaluator(json.loads((WEIGHTS / f"{self.name}.json").read_bytes()))

    @property
    def noise(self) -> float:
        return self.evaluator.noise

    def estimate(self, game: G) -> float:
        return for_seat(self.evaluator.chance(self.features(game)), self.mover(game))
