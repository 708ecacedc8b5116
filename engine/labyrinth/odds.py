"""Exact odds of a fight."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

FACES = range(1, 7)


class Foe(NamedTuple):
    """A Monster or a head of the Dragon, as one player faces it."""

    number: int
    level: int
    rune_bonus: int = 0

    @property
    def dice(self) -> int:
        return 1 + self.level

    @property
    def bonus(self) -> int:
        """What is added to the dice, besides the commitment."""
        return self.level + self.rune_bonus

    @property
    def might(self) -> int:
        """The total that must be exceeded."""
        return self.level * self.number

    @property
    def sure_commitment(self) -> int:
        """The least Strength with which no roll can lose."""
        return max(0, self.roll_needed(0) - self.dice)

    def roll_needed(self, commitment: int) -> int:
        return self.might + 1 - self.bonus - commitment


def chance_of_winning(foe: Foe, commitment: int) -> Fraction:
    return chance_of_rolling(foe.roll_needed(commitment), foe.dice)


@cache
def chance_of_rolling(at_least: int, dice: int) -> Fraction:
    if at_least <= dice:
        return Fraction(1)
    if at_least > dice * len(FACES):
        return Fraction(0)
    return sum((chance_of_rolling(at_least - face, dice - 1) for face in FACES), Fraction()) / len(FACES)
