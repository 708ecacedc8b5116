"""Turns style names into colours, for the theme and the terminal at hand."""

import colorsys
import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import IntEnum

from cli.screen.palette import PALETTE, Look

EFFECTS = frozenset({"bold", "italic", "underline", "strike", "reverse"})
_HUES = ("red", "yellow", "green", "cyan", "blue", "magenta")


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
            self._paints[style] = (
                _in_basic_colours(paint, "on:" in style) if self.depth is Depth.BASIC else paint
            )
        return self._paints[style]

    def _lay(self, name: str, under: Paint) -> Paint:
        if name == "shadow":
            return (
                under if self.depth is Depth.NONE else _faded(under, self._lay("table", Paint()).background)
            )
        if name.startswith("on:"):
            return replace(under, background=self._lay(name.removeprefix("on:"), Paint()).ink)
        words = [name] if name in EFFECTS else self._look(name).replace("on #", "on#").split()
        ink = next((word for word in words if word.startswith("#")), under.ink)
        background = next((word[2:] for word in words if word.startswith("on#")), under.background)
        return Paint(ink, background, under.effects | EFFECTS.intersection(words))

    def _look(self, name: str) -> str:
        look = self._looks[name]
        if self.depth is Depth.NONE:
            return look.mono
        return look.dark if self.dark else look.light


def _faded(paint: Paint, table: str) -> Paint:
    def fade(colour: str) -> str:
        pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(table[1:]), strict=True)
        return "#" + bytes(round(0.36 * own + 0.64 * other) for own, other in pairs).hex()

    return replace(paint, ink=fade(paint.ink), background=fade(paint.background))


def _in_basic_colours(paint: Paint, is_pixels: bool) -> Paint:
    """The nearest of the 16 colours would turn most tints grey, so this goes by hue."""
    background = _basic_background(paint.background)
    if is_pixels:
        return replace(paint, ink=_basic_background(paint.ink), background=background)
    on_dark = _hue_and_light(paint.background)[1] < 0.55
    ink = _basic_ink(paint.ink, on_dark)
    if ink == background:
        ink = "ansiwhite" if on_dark else "ansiblack"
    return replace(paint, ink=ink, background=background)


def _hue_and_light(colour: str) -> tuple[str, float]:
    """The hue is empty for a grey."""
    channels = [channel / 255 for channel in bytes.fromhex(colour[1:])]
    hue, light, _ = colorsys.rgb_to_hls(*channels)
    is_grey = max(channels) - min(channels) < 0.22
    return "" if is_grey else _HUES[round(hue * 6 + 0.15) % 6], light


def _basic_background(colour: str) -> str:
    hue, light = _hue_and_light(colour)
    if not hue or not 0.25 < light < 0.8:
        return "ansiblack" if light < 0.27 else "ansibrightblack" if light < 0.55 else "ansiwhite"
    return f"ansi{hue}" if light < 0.55 else f"ansibright{hue}"


def _basic_ink(colour: str, on_dark: bool) -> str:
    hue, light = _hue_and_light(colour)
    if hue:
        return f"ansibright{hue}" if on_dark else f"ansi{hue}"
    if on_dark:
        return "ansibrightblack" if light < 0.5 else "ansigray" if light < 0.9 else "ansiwhite"
    return "ansiblack" if light < 0.35 else "ansibrightblack"


def terminal_depth(environment: Mapping[str, str] = os.environ) -> Depth:
    if environment.get("NO_COLOR"):
        return Depth.NONE
    if environment.get("COLORTERM") in ("truecolor", "24bit") or "WT_SESSION" in environment:
        return Depth.TRUE
    term = environment.get("TERM", "")
    is_basic = term in ("linux", "ansi", "screen") or term.startswith("vt") or "16color" in term
    return Depth.BASIC if is_basic else Depth.INDEXED


def terminal_is_dark(environment: Mapping[str, str] = os.environ) -> bool:
    """A wrong guess does no harm, since each theme paints its own background."""
    return environment.get("COLORFGBG", "").rpartition(";")[2] not in ("7", "15")
