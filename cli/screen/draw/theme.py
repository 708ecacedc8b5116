"""Turns style names into colours, for the theme and the terminal at hand."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import IntEnum

from cli.screen.draw import colours
from cli.screen.draw.palette import PALETTE, Look

EFFECTS = frozenset({"bold", "italic", "underline", "strike", "reverse"})
# Terminals draw these so light that no bright ink can be read on them.
_MID_PAPERS = ("ansiyellow", "ansigreen", "ansicyan")


class Depth(IntEnum):
    """Bits of colour."""

    NONE = 1
    BASIC = 4
    INDEXED = 8
    TRUE = 24


@dataclass(frozen=True, slots=True)
class Paint:
    """Colours are `#rrggbb`, a name such as `ansired`, or empty for the terminal's own."""

    ink: str = ""
    background: str = ""
    effects: frozenset[str] = frozenset()


class Theme:
    def __init__(self, dark: bool = True, depth: Depth = Depth.TRUE) -> None:
        self.dark, self.depth = dark, depth
        self._looks = dict(PALETTE)
        self._paints: dict[str, Paint] = {}

    def adopt(self, looks: Mapping[str, Look]) -> None:
        """Add a game's own styles."""
        self._looks.update(looks)

    def paint(self, style: str) -> Paint:
        """Later names in the style win over earlier ones."""
        if style not in self._paints:
            paint = Paint()
            for name in ("table", *style.split()):
                paint = self._lay(name, paint)
            self._paints[style] = self._fit(paint, is_pixels="on:" in style)
        return self._paints[style]

    def _lay(self, name: str, under: Paint) -> Paint:
        if name == "shadow":
            return under if self.depth is Depth.NONE else self._faded(under)
        if name.startswith("on:"):
            return replace(under, background=self._lay(name.removeprefix("on:"), Paint()).ink)
        words = [name] if name in EFFECTS else self._look(name).replace("on #", "on#").split()
        ink = next((word for word in words if word.startswith("#")), under.ink)
        background = next((word[2:] for word in words if word.startswith("on#")), under.background)
        return Paint(ink, background, under.effects | EFFECTS.intersection(words))

    def _faded(self, paint: Paint) -> Paint:
        table = self._lay("table", Paint()).background
        ink, background = (colours.blend(own, table, 0.36) for own in (paint.ink, paint.background))
        return Paint(ink, background, paint.effects)

    def _fit(self, paint: Paint, is_pixels: bool) -> Paint:
        """The two halves of a cell of pixels must be made alike, and need not differ."""
        ink, background = paint.ink, paint.background
        if self.depth is Depth.INDEXED:
            ink, background = colours.one_of_256(ink), colours.one_of_256(background)
        elif self.depth is Depth.BASIC:
            ink = colours.basic_background(ink) if is_pixels else colours.basic_ink(ink, background)
            background = colours.basic_background(background)
            ink = "ansiblack" if background in _MID_PAPERS and not is_pixels else ink
        return Paint(ink, background, paint.effects)

    def _look(self, name: str) -> str:
        look = self._looks[name]
        if self.depth is Depth.NONE:
            return look.mono
        return look.dark if self.dark else look.light
