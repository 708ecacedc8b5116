"""Encodes canvases for js/painter.js, each as its difference from the one before."""

from typing import Any

from cli.screen.draw.canvas import Canvas
from cli.screen.draw.theme import Theme


class FrameEncoder:
    """The first frame is whole, and so is the first after a change of size, theme or symbols."""

    def __init__(self) -> None:
        self._before: Canvas | None = None
        self._setting: object = None
        self._by_style: dict[tuple[str, str], int] = {}
        self._by_paint: dict[tuple[str, str, str], int] = {}

    def encode(self, canvas: Canvas, theme: Theme) -> dict[str, Any]:
        frame: dict[str, Any] = {}
        setting = (canvas.width, canvas.height, canvas.ascii, canvas.basic, theme)
        if setting != self._setting:
            self._setting, self._before, self._by_style, self._by_paint = setting, None, {}, {}
            frame["size"] = [canvas.width, canvas.height]
        known = len(self._by_paint)
        self._number(("", ""), theme)
        changed = [y for y in range(canvas.height) if canvas.changed_stretch(self._before, y)]
        frame["rows"] = [[y, self._runs(canvas, y, theme)] for y in changed]
        frame["paints"] = list(self._by_paint)[known:]
        self._before = canvas
        return frame

    def _runs(self, canvas: Canvas, y: int, theme: Theme) -> list[tuple[int, str | list[str]]]:
        """A run is a string where each of its cells is one UTF-16 unit, and else a list of cells."""
        row = canvas.writable(y)
        is_simple = "" not in row and len("".join(row).encode("utf-16-le", "replace")) == 2 * len(row)
        return [
            (self._number(style, theme), "".join(cells) if is_simple else cells)
            for style, cells in canvas.runs(y, range(canvas.width))
        ]

    def _number(self, style: tuple[str, str], theme: Theme) -> int:
        if style not in self._by_style:
            paint = theme.for_a_browser(style)
            self._by_style[style] = self._by_paint.setdefault(paint, len(self._by_paint))
        return self._by_style[style]
