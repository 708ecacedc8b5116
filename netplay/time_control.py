"""How much thinking time each player has in a match with clocks."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from math import ceil
from typing import Self

from netplay.trouble import Kind, Trouble

_DAY_MS = 24 * 3600 * 1000
_MINUTE_MS, _SECOND_MS = 60_000, 1000
_NUMBER = r"(\d{1,6}(?:[.,]\d{0,6})?|[.,]\d{1,6})"
_ON_A_DIAL = r"(?:(\d{1,2}):)?(\d{1,4}):([0-5]\d)"
_WITH_UNITS = (
    rf"(?=.)(?:{_NUMBER} ?(?:h|hrs?|hours?) ?)?"
    rf"(?:{_NUMBER} ?(?:m|mins?\.?|minutes?|') ?)?"
    rf"(?:{_NUMBER} ?(?:s|secs?\.?|seconds?|\"))?"
)


@dataclass(frozen=True, slots=True)
class TimeControl:
    """Each player's time at the start, and what each of their moves adds. Raises ValueError."""

    base_ms: int
    increment_ms: int

    def __post_init__(self) -> None:
        if not (0 < self.base_ms <= _DAY_MS and 0 <= self.increment_ms <= _DAY_MS):
            raise ValueError("a clock needs some time, and at most a day")

    @classmethod
    def read(cls, typed: str) -> Self:
        """Reads MINUTES+SECONDS or MINUTES alone, also as in 10|5, 10:00 or 5 min + 3 s. Raises Trouble."""
        base, *added = re.split(
            r"[+|]", " ".join(unicodedata.normalize("NFKC", typed).lower().split()), maxsplit=1
        )
        with suppress(ValueError):
            return cls(_milliseconds(base, _MINUTE_MS), _milliseconds(added[0], _SECOND_MS) if added else 0)
        raise Trouble(
            Kind.USAGE,
            "A clock is MINUTES+SECONDS: each player's time, above 0 and at most a day, and what a move "
            "adds. Try 10+5, or 0.5+0.",
        )

    def allowance_ms(self, moves: int) -> int:
        """All the time that a player has been given after making so many moves."""
        return self.base_ms + moves * self.increment_ms

    def __str__(self) -> str:
        return f"{self.base_ms / 60_000:g}+{self.increment_ms / 1000:g}"


def countdown(seconds: float) -> str:
    """As a clock's face shows it, or in days. Rounded up, so that it reads 0 only when nothing is left."""
    minutes, rest = divmod(ceil(seconds), 60)
    if minutes > 2 * 24 * 60:
        return f"{ceil(minutes / (24 * 60))} days"
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 100 else f"{minutes}:{rest:02}"


def _milliseconds(span: str, usual_unit_ms: int) -> int:
    """Raises ValueError."""
    units = (60 * _MINUTE_MS, _MINUTE_MS, _SECOND_MS)
    for form, sizes in ((_NUMBER, (usual_unit_ms,)), (_ON_A_DIAL, units), (_WITH_UNITS, units)):
        if found := re.fullmatch(form, span.strip(), re.ASCII):
            amounts = zip(found.groups("0"), sizes, strict=True)
            return round(sum(float(number.replace(",", ".")) * size for number, size in amounts))
    raise ValueError(span)
