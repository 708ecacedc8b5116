"""The 5x5 grid. A set of spaces is a whole number with a bit for each, so reach takes four shifts."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

Space: TypeAlias = str
Region: TypeAlias = int

COLUMNS = "abcde"
ROWS = "12345"
SPACES: tuple[Space, ...] = tuple(column + row for column in COLUMNS for row in ROWS)
BIT: dict[Space, Region] = {space: 1 << index for index, space in enumerate(SPACES)}


def region_of(spaces: Iterable[Space]) -> Region:
    return sum(BIT[space] for space in set(spaces))


EVERYWHERE = region_of(SPACES)
_BELOW_TOP = region_of(space for space in SPACES if space[1] != ROWS[0])
_ABOVE_BOTTOM = region_of(space for space in SPACES if space[1] != ROWS[-1])


@lru_cache(maxsize=4096)
def spaces_in(region: Region) -> tuple[Space, ...]:
    return tuple(space for space, bit in BIT.items() if region & bit)


def beside(region: Region) -> Region:
    """The spaces that share a side with any space of the region."""
    up, down = (region & _BELOW_TOP) >> 1, (region & _ABOVE_BOTTOM) << 1
    left, right = region >> len(ROWS), region << len(ROWS)
    return (up | down | left | right) & EVERYWHERE


def route(start: Space, goal: Space, over: Region) -> tuple[Space, ...]:
    """A shortest walk from start to goal, both included. Where no floor joins them, it leaps."""
    rings = _rings(goal, over | BIT[start], until=start)
    walk = [start]
    if not rings[-1] & BIT[start]:
        return (start, *spaces_in(beside(BIT[goal]) & over)[:1], goal)
    for ring in reversed(rings[:-1]):
        walk.append(spaces_in(beside(BIT[walk[-1]]) & ring)[0])
    return tuple(walk)


def _rings(centre: Space, floor: Region, until: Space) -> list[Region]:
    """The spaces no steps from the centre, then one step, and so on."""
    rings, seen = [BIT[centre]], BIT[centre]
    while not seen & BIT[until] and (ring := beside(rings[-1]) & floor & ~seen):
        rings.append(ring)
        seen |= ring
    return rings
