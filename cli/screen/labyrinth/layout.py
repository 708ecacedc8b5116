"""How the board's region is shared: the maze with a column beside it or, when narrow, all in one column."""

from math import ceil
from typing import NamedTuple

from cli.screen.draw.canvas import Region
from cli.screen.layout import WIDE

_LEAST_SIDE, _WIDEST_SIDE = 34, 72
_TALLEST_SPACE = 12
_NARROW_STAGE, _TALLEST_NARROW_STAGE, _NARROW_PROMPT = 6, 9, 7
_FAIR_SPACE = 3
"""The rows below which a narrow maze does not shrink to make room for the stage."""


class Layout(NamedTuple):
    maze: Region
    depth: Region
    heroes: Region
    stage: Region
    prompt: Region
    lower: Region
    """Where the starting rolls and the final score go."""
    is_narrow: bool = False
    """The depth and the heroes share a table of a few rows, and `lower` covers the maze."""
    has_loose_stage: bool = False
    """The stage has no rows of its own, and lies over the maze while there is something on it."""


def lay_out(region: Region, seats: int, *, far_from_top: bool) -> Layout:
    """`far_from_top` says that the encounter is in the lower rows, which a loose stage then keeps off."""
    if region.width < WIDE:
        return _narrow(region, seats, far_from_top)
    height = min(_TALLEST_SPACE, region.height // 5)
    width = min((region.width - _LEAST_SIDE) // 5, 2 * height + 1, height + 7)
    table = region.centred(5 * width + _WIDEST_SIDE, 5 * height + 4)
    maze = table.part(0, (table.height - 5 * height) // 2, 5 * width, 5 * height)
    side = table.part(maze.width + (1 if table.width - maze.width < 40 else 2), 0)
    return Layout(maze, *_column(side, seats))


def _narrow(region: Region, seats: int, far_from_top: bool) -> Layout:
    heroes, lower = region.row(0, 1 + seats), region.part(0, 1 + seats)
    rows = lower.height - _NARROW_PROMPT
    is_loose = rows < 5 * _FAIR_SPACE + _NARROW_STAGE
    width = (region.width + 1) // 5
    height = min((rows if is_loose else rows - _NARROW_STAGE) // 5, width // 2)
    maze = lower.part((region.width + 1 - 5 * width) // 2, 0, 5 * width, 5 * height)
    if is_loose:
        covered = height * ceil(_NARROW_STAGE / max(1, height))
        stage = lower.row(0 if far_from_top else maze.height - covered, covered)
    else:
        stage = lower.row(maze.height, min(_TALLEST_NARROW_STAGE, rows - maze.height))
    prompt = lower.part(0, maze.height + (0 if is_loose else stage.height))
    return Layout(maze, heroes.row(0), heroes, stage, prompt, lower, True, is_loose)


def _column(side: Region, seats: int) -> tuple[Region, Region, Region, Region, Region]:
    spare = max(0, side.height - 20)
    gap = int(spare >= 12)
    depth = 4 if spare >= 26 else 1
    stacks = min(6, 2 + spare // 7) if seats == 1 else min(4, spare // 8)
    heroes = seats * (2 + stacks) + 1
    stage = 5 if spare < 4 else 6 if spare < 12 else 9 if spare < 22 else 12 if spare < 30 else 14
    lower = side.part(0, depth + heroes + 2 * gap)
    return (
        side.row(0, depth),
        side.row(depth + gap, heroes),
        lower.row(0, stage),
        lower.part(0, stage + gap),
        lower,
    )
