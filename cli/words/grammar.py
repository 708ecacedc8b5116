"""Turns of phrase that every game needs."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction


def counted(amount: int, noun: str) -> str:
    return f"{amount} {noun}" if amount == 1 else f"{amount} {noun}s"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *others, last = [*items] or ["nothing"]
    return f"{', '.join(others)} {joiner} {last}" if others else last


def percent(chance: float | Fraction) -> str:
    """Only what is certain reads 100%, and only what is impossible 0%."""
    rounded = int(chance * 100 + Fraction(1, 2))
    if rounded in (0, 100) and 0 < chance < 1:
        return "over 99%" if rounded else "under 1%"
    return f"{rounded}%"


def split_at_names(text: str, names: Sequence[str]) -> list[str]:
    """Every second piece is one of the names."""
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.split(rf"(?<!\w)({longest_first})(?!\w)", text)
