"""Chance that is fixed in advance, so that players who choose differently still meet the same things."""

from collections import Counter
from collections.abc import Sequence
from hashlib import sha256


class Deal:
    """It follows from its name alone. Use a new one for each game."""

    def __init__(self, name: str) -> None:
        self._name, self._occasions = name, Counter[str]()

    def shuffled(self, pile: str, cards: Sequence[str]) -> list[str]:
        def rank(at: int) -> bytes:
            return sha256(f"{self._name}/{pile}/{at}".encode()).digest()

        return [cards[at] for at in sorted(range(len(cards)), key=rank)]

    def throw(self, occasion: str, outcomes: Sequence[str]) -> str:
        """An occasion that comes again gets its next outcome."""
        self._occasions[occasion] += 1
        return self.shuffled(f"{occasion}/{self._occasions[occasion]}", outcomes)[0]
