"""Fits the evaluator's network by TD(λ): each position learns from the positions and the ending after it."""

from math import isnan

import numpy as np

from engine import Data
from tools.fitting.selfplay import Array, Experience

HIDDEN_UNITS = 32
BATCH = 512
TRACE = 0.8
"""λ. Nearer 1 trusts the noisy ending more, and nearer 0 the network's own next guess."""
DECAY = 0.02
DIGITS = 4


class Network:
    """The same sum as `engine.bots.evaluator.Evaluator`, on many rows at once, and how to improve it."""

    def __init__(self, inputs: int, seed: int, units: int = HIDDEN_UNITS) -> None:
        self.rng = np.random.default_rng(seed)
        self.direct: Array = np.zeros(inputs + 1, np.float32)
        self.hidden: Array = self.rng.normal(0, 0.7 / inputs**0.5, (inputs + 1, units)).astype(np.float32)
        self.output: Array = self.rng.normal(0, 0.05, units).astype(np.float32)

    def weights(self, noise: float = 0) -> Data:
        parts = {"direct": self.direct, "hidden": self.hidden.T, "output": self.output}
        rounded = {name: part.astype(float).round(DIGITS).tolist() for name, part in parts.items()}
        return {"noise": round(noise, DIGITS), **rounded}

    def fit(self, experience: Experience, epochs: int, rate: float, trace: float = TRACE) -> None:
        rows = np.column_stack([experience.features, np.ones(len(experience.movers), np.float32)])
        lessons = np.flatnonzero(~experience.slipped)
        adam = Adam([self.direct, self.hidden, self.output])
        for epoch in range(epochs):
            targets = _targets(experience, self._forward(rows)[1], max(trace, 1 - epoch / 20))
            for batch in np.array_split(self.rng.permutation(lessons), max(1, len(lessons) // BATCH)):
                adam.step(self._gradients(rows[batch], targets[batch]), rate * (1 - epoch / epochs))

    def _forward(self, rows: Array) -> tuple[Array, Array]:
        units = np.tanh(rows @ self.hidden)
        return units, (1 + np.tanh((rows @ self.direct + units @ self.output) / 2)) / 2

    def _gradients(self, rows: Array, targets: Array) -> list[Array]:
        """Of the cross-entropy."""
        units, chances = self._forward(rows)
        errors = (chances - targets) / len(rows)
        return [errors @ rows, rows.T @ (np.outer(errors, self.output) * (1 - units**2)), errors @ units]


class Adam:
    """The usual optimiser, with weight decay. It changes the arrays in place."""

    def __init__(self, parts: list[Array]) -> None:
        self.moments = [(part, np.zeros_like(part), np.zeros_like(part)) for part in parts]
        self.steps = 0

    def step(self, gradients: list[Array], rate: float) -> None:
        self.steps += 1
        unbias = (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for (part, mean, square), gradient in zip(self.moments, gradients, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            part -= rate * (unbias * mean / (np.sqrt(square) + 1e-8) + DECAY * part)


def _targets(experience: Experience, guesses: Array, trace: float) -> Array:
    """The λ-return of each row, for its mover."""
    guessed, endings = _for_seats(guesses, experience.movers).tolist(), experience.endings.tolist()
    slipped, returns, later = experience.slipped.tolist(), [0.0] * len(guessed), 0.0
    luck = np.broadcast_to(experience.luck, len(guessed)).tolist()
    for row in reversed(range(len(guessed))):
        ending = endings[row]
        returns[row] = (later if isnan(ending) else ending) - luck[row]
        later = guessed[row] if slipped[row] else trace * returns[row] + (1 - trace) * guessed[row]
    return _for_seats(np.array(returns, np.float32), experience.movers)


def _for_seats(chances: Array, movers: Array) -> Array:
    return np.where(movers == 1, 1 - chances, chances)
