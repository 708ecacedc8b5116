"""A grid of cells to draw on, through regions that clip.

A cell holds a character, its ink and the paper under it. `fill` lays paper; all else is ink, and keeps
the paper unless its style has a background. A style is names from the theme: `"gold bold"`.
"""

from collections.abc import Callable, Iterator
from itertools import groupby
from operator import ne
from typing import Literal, NamedTuple, TypeAlias

from cli.screen.draw import glyphs
from cli.screen.draw.text import Text, cells, fit_spans, spans, width, wrap

Click: TypeAlias = Callable[[], str | None]
"""What a click does. It gives back a confirmed action, or None."""

Align: TypeAlias = Literal["left", "centre", "right"]


class Rect(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    def holds(self, x: int, y: int) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom

    def within(self, other: "Rect") -> "Rect":
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Rect(left, top, max(left, right), max(top, bottom))


class Canvas:
    def __init__(
        self, width: int, height: int, *, ascii: bool = False, basic: bool = False, colour: bool = True
    ) -> None:
        self.width, self.height = width, height
        self.ascii, self.basic, self.colour = ascii, basic, colour
        self.characters = [[" "] * width for _ in range(height)]
        self.inks = [[""] * width for _ in range(height)]
        self.papers = [[""] * width for _ in range(height)]
        self.clicks: list[tuple[Rect, Click]] = []
        self.places: dict[str, list[Rect]] = {}

    @property
    def region(self) -> "Region":
        return Region(self, 0, 0, self.width, self.height, Rect(0, 0, self.width, self.height))

    def click(self, x: int, y: int) -> str | None:
        """Do what the last thing drawn there does when it is clicked."""
        for rect, click in reversed(self.clicks):
            if rect.holds(x, y):
                return click()
        return None

    def row(self, y: int) -> Iterator[tuple[str, str, str]]:
        """The character, paper and ink of each cell, as the terminal is to get them."""
        return zip(self.writable(y), self.papers[y], self.inks[y], strict=True)

    def runs(self, y: int, columns: range) -> Iterator[tuple[tuple[str, str], list[str]]]:
        """A stretch of a row, as the paper and ink of each run of like cells, and those cells."""
        characters, x, stretch = self.writable(y), columns.start, slice(columns.start, columns.stop)
        for style, alike in groupby(zip(self.papers[y][stretch], self.inks[y][stretch], strict=True)):
            start, x = x, x + len(list(alike))
            yield style, characters[start:x]

    def writable(self, y: int) -> list[str]:
        if not (self.ascii or self.basic):
            return self.characters[y]
        return list(map(glyphs.twin if self.ascii else glyphs.basic_twin, self.characters[y]))

    def changed_stretch(self, before: "Canvas | None", y: int) -> range:
        """The columns of a row from the first to the last that differ from an earlier canvas's."""
        if before is None:
            return range(self.width)
        layers = (self.characters, before.characters), (self.inks, before.inks), (self.papers, before.papers)
        changes = [bytes(map(ne, new[y], old[y])) for new, old in layers if new[y] != old[y]]
        if not changes:
            return range(0)
        start = min(layer.index(1) for layer in changes)
        is_half_a_wide_character = not self.characters[y][start]
        return range(start - is_half_a_wide_character, max(layer.rindex(1) for layer in changes) + 1)

    def lines(self) -> list[str]:
        return ["".join(cell[0] for cell in self.row(y)).rstrip() for y in range(self.height)]

    def put(self, x: int, y: int, run: tuple[str, ...], ink: str) -> None:
        """Write cells that are known to fit, leaving no half of a wide character behind."""
        row, end = self.characters[y], x + len(run)
        if not row[x]:
            row[x - 1] = " "
        if end < self.width and not row[end]:
            row[end] = " "
        row[x:end] = run
        self.inks[y][x:end] = [ink] * len(run)


class Region:
    """A part of a canvas, with its own origin. What is drawn outside it is dropped."""

    __slots__ = ("canvas", "clip", "height", "width", "x", "y")

    def __init__(self, canvas: Canvas, x: int, y: int, width: int, height: int, clip: Rect) -> None:
        self.canvas, self.x, self.y = canvas, x, y
        self.width, self.height = max(0, width), max(0, height)
        self.clip = Rect(x, y, x + self.width, y + self.height)
        if x < clip.left or y < clip.top or x + self.width > clip.right or y + self.height > clip.bottom:
            self.clip = self.clip.within(clip)

    def part(self, x: int, y: int, width: int | None = None, height: int | None = None) -> "Region":
        """A region inside this one. With no width or height, it reaches to the edge."""
        width = self.width - x if width is None else width
        height = self.height - y if height is None else height
        return Region(self.canvas, self.x + x, self.y + y, width, height, self.clip)

    def row(self, y: int, height: int = 1) -> "Region":
        """Whole rows. A negative `y` counts from the bottom."""
        return self.part(0, y + self.height if y < 0 else y, height=height)

    def inset(self, x: int, y: int = 0) -> "Region":
        return self.part(x, y, self.width - 2 * x, self.height - 2 * y)

    def centred(self, width: int, height: int) -> "Region":
        width, height = min(width, self.width), min(height, self.height)
        return self.part((self.width - width) // 2, (self.height - height) // 2, width, height)

    def write(self, x: int, y: int, text: Text, style: str = "") -> int:
        """Write on one row, and give back the column after the text."""
        for words, own_style in ((text, ""),) if isinstance(text, str) else spans(text):
            run = cells(words)
            self._put(self.x + x, self.y + y, run, f"{style} {own_style}" if own_style else style)
            x += len(run)
        return x

    def line(self, y: int, text: Text, style: str = "", align: Align = "left") -> "Region":
        """Write on one row, with an ellipsis if it is too long. Gives back the cells that it took."""
        fitted = fit_spans(text, self.width)
        spare = self.width - width(fitted)
        x = {"left": 0, "centre": spare // 2, "right": spare}[align]
        return self.part(x, y, self.write(x, y, fitted, style) - x, 1)

    def paragraph(self, y: int, text: Text, style: str = "", align: Align = "left") -> int:
        """Wrap the text from row `y` down, and give back the row after it."""
        lines = wrap(text, self.width)
        room = max(0, self.height - y)
        if len(lines) > room > 0:
            lines[room - 1] += [(" ", ""), *lines[room]]
        for row, line in enumerate(lines[:room], y):
            self.line(row, line, style, align)
        return y + len(lines)

    def fill(self, paper: str = "", character: str = " ", style: str = "") -> "Region":
        """Wipe the region and lay new paper, plain or patterned."""
        left, top, right, bottom = self.clip
        if right > left:
            run, papers = (character,) * (right - left), [paper] * (right - left)
            for y in range(top, bottom):
                self.canvas.put(left, y, run, style)
                self.canvas.papers[y][left:right] = papers
        return self

    def tint(self, style: str) -> None:
        """Lay a style over what is already drawn."""
        left, top, right, bottom = self.clip
        for inks in self.canvas.inks[top:bottom]:
            tinted = {ink: f"{ink} {style}" for ink in set(inks[left:right])}
            inks[left:right] = map(tinted.__getitem__, inks[left:right])

    def box(self, style: str = "line", border: glyphs.Border = glyphs.ROUND, title: Text = "") -> "Region":
        """Draw a border round the edge, and give back the inside."""
        across = border.across * (self.width - 2)
        self.write(0, 0, border.top_left + across + border.top_right, style)
        self.write(0, self.height - 1, border.bottom_left + across + border.bottom_right, style)
        for y in range(self.y + 1, self.y + self.height - 1):
            self._put(self.x, y, (border.down,), style)
            self._put(self.x + self.width - 1, y, (border.down,), style)
        if title:
            self.write(1, 0, [" ", *fit_spans(title, self.width - 4), " "])
        return self.inset(1, 1)

    def rule(self, y: int, left: Text = "", right: Text = "", style: str = "line") -> None:
        """A line across, with words set into either end."""
        self.write(0, y, glyphs.RULE * self.width, style)
        end = self.width - 1
        if right:
            end -= width(right) + 2
            self.write(end, y, [" ", *spans(right), " "])
        if left:
            self.write(1, y, [" ", *fit_spans(left, end - 3), " "])

    def on_click(self, click: Click) -> None:
        self.canvas.clicks.append((self.clip, click))

    def mark(self, *names: str) -> None:
        """Name this place, so that the tutorial can point at it. A name may mark several places."""
        for name in names:
            self.canvas.places.setdefault(name, []).append(self.clip)

    def _put(self, x: int, y: int, run: tuple[str, ...], ink: str) -> None:
        left, top, right, bottom = self.clip
        if x < left or x + len(run) > right:
            run, x = _clipped(run, max(0, left - x), max(0, right - x)), max(x, left)
        if run and top <= y < bottom:
            self.canvas.put(x, y, run, ink)


def _clipped(run: tuple[str, ...], start: int, end: int) -> tuple[str, ...]:
    kept = list(run[start:end])
    if kept and end < len(run) and not run[end]:
        kept[-1] = " "
    if kept and not kept[0]:
        kept[0] = " "
    return tuple(kept)
