"""Draws the real board after every step, and packs the pictures for js/replay/pictures.js."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any, TypeAlias

from cli.app.presenter import View
from cli.screen.board_interface import Board
from cli.screen.draw.canvas import Canvas
from cli.screen.draw.theme import Theme
from netplay.replay import Replay

Size: TypeAlias = tuple[int, int]
_Cell: TypeAlias = tuple[int, str]


class Pictures:
    """Each picture is a list of what differs from the one before: cells to skip, a paint, and its cells."""

    def __init__(self, board: Board[Any], replay: Replay) -> None:
        self._board = board
        names, steps = board.presenter.teller.names, replay.steps
        self._views = [View(step.after, names, replay=True) for step in steps]
        if ended := replay.ended:
            self._views.append(replace(self._views[-1], result=ended.result, sealed=ended.sealed))
        self._themes = Theme(dark=True), Theme(dark=False)
        for theme in self._themes:
            theme.adopt(board.looks)
        self._by_style: dict[tuple[str, str], int] = {}
        self._by_paints: dict[tuple[tuple[str, str, str], ...], int] = {}
        self._number(("", ""))

    @property
    def paints(self) -> list[tuple[tuple[str, str, str], ...]]:
        """The dark and the light look of each number that the layouts so far have used."""
        return list(self._by_paints)

    def layout(self, size: Size) -> dict[str, Any]:
        pictures, before = [], [(0, " ")] * (size[0] * size[1])
        for view in self._views:
            cells = self._draw(view, size)
            pictures.append(list(_changes(before, cells)))
            before = cells
        return {"size": size, "pictures": pictures}

    def _draw(self, view: View[Any], size: Size) -> list[_Cell]:
        canvas = Canvas(*size)
        self._board.draw(canvas.region, view)
        rows = map(canvas.row, range(canvas.height))
        return [(self._number((paper, ink)), character) for row in rows for character, paper, ink in row]

    def _number(self, style: tuple[str, str]) -> int:
        if style not in self._by_style:
            paints = tuple(theme.for_a_browser(style) for theme in self._themes)
            self._by_style[style] = self._by_paints.setdefault(paints, len(self._by_paints))
        return self._by_style[style]


def _changes(before: list[_Cell], after: list[_Cell]) -> Iterator[tuple[int, int, str | list[str]]]:
    """Cells go as one string where each is one code point, and else as a list."""
    skip = 0
    pairs = zip(before, after, strict=True)
    for paint, run in groupby(pairs, key=lambda pair: None if pair[0] == pair[1] else pair[1][0]):
        cells = [new[1] for _, new in run]
        if paint is None:
            skip = len(cells)
        else:
            yield skip, paint, "".join(cells) if set(map(len, cells)) == {1} else cells
            skip = 0
