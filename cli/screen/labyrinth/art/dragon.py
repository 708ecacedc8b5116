"""The picture of the Dragon on its hoard."""

from collections.abc import Sequence

from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.raster import Point, Raster
from cli.screen.labyrinth.art import sprites
from cli.screen.widgets.sprite import draw_sprite, enlarged, has_pixels

HEADS: tuple[Point, ...] = ((0.18, 0.40), (0.82, 0.40), (0.5, 0.23))
"""In the order in which they are fought."""

_SHOULDERS: tuple[Point, ...] = ((0.41, 0.70), (0.59, 0.70), (0.5, 0.66))
_BENDS: tuple[Point, ...] = ((0.20, 0.66), (0.80, 0.66), (0.5, 0.5))
_STUMPS: tuple[Point, ...] = ((0.27, 0.60), (0.73, 0.60), (0.5, 0.52))
_WRIST = (0.24, 0.07)
_WING_TIPS = ((0.0, 0.20), (0.01, 0.52), (0.10, 0.72))
_LOW_HEAPS = (((0.5, 1.02), 0.62, 0.12), ((0.1, 0.98), 0.16, 0.11), ((0.88, 0.98), 0.2, 0.12))
_HIGH_HEAPS = (((0.5, 0.95), 0.3, 0.32), ((0.25, 1.0), 0.2, 0.24), ((0.74, 1.0), 0.2, 0.21))
_SHADES = str.maketrans(".oMWIDRBhcgEwrb", f"   {glyphs.LIGHT}{glyphs.MEDIUM}{glyphs.DARK * 2}===$*voo")


def draw_dragon(region: Region, felled: int) -> None:
    raster = Raster(region.width, 2 * region.height)
    _paint_body(raster)
    for head in reversed(range(len(HEADS))):
        _paint_neck(raster, head, is_severed=head < felled)
    _paint_gold(raster, _LOW_HEAPS)
    _paint_claws(raster)
    _draw_scene(region, raster, HEADS[felled:])


def draw_hoard(region: Region, _: None) -> None:
    """What is left when the Dragon is slain."""
    raster = Raster(region.width, 2 * region.height)
    _paint_roof(raster)
    raster.mirror()
    _paint_gold(raster, _LOW_HEAPS + _HIGH_HEAPS)
    for gem, one_in in (("r", 37), ("b", 41)):
        raster.speckle("c", gem, one_in)
    raster.paste((0.5, 0.55), enlarged(sprites.CROWN, max(1, region.height // 18)))
    _draw_scene(region, raster, ())


def _draw_scene(region: Region, raster: Raster, heads: Sequence[Point]) -> None:
    (_draw_painted if has_pixels(region) else _draw_shaded)(region, raster, heads)


def _draw_painted(region: Region, raster: Raster, heads: Sequence[Point]) -> None:
    head = sprites.largest(sprites.HEADS, region.width // 3, region.height // 3) or sprites.HEADS[-1]
    for place in heads:
        raster.paste(place, head)
    draw_sprite(region, 0, 0, raster.pixels(), sprites.INKS)


def _draw_shaded(region: Region, raster: Raster, heads: Sequence[Point]) -> None:
    for y, row in enumerate(raster.pixels()[::2]):
        region.write(0, y, [(ink.translate(_SHADES), sprites.INKS.get(ink, "")) for ink in row])
    for across, down in heads:
        left, top = round(across * region.width) - 6, round(down * region.height) - 4
        face = region.part(left, max(0, top), 13, len(sprites.PLAIN_HEAD)).fill()
        for y, row in enumerate(sprites.PLAIN_HEAD):
            face.write(1, y, row, "dragon.light bold")


def _paint_body(raster: Raster) -> None:
    _paint_roof(raster)
    _paint_wing(raster)
    raster.oval((0.27, 0.83), 0.12, 0.10, "D")
    raster.oval((0.5, 0.78), 0.21, 0.17, "R")
    raster.speckle("R", "D", 5)
    raster.oval((0.5, 0.82), 0.11, 0.14, "B")
    raster.stripe("B", "h", 3)
    raster.mirror()


def _paint_roof(raster: Raster) -> None:
    for x, length in ((0.04, 0.13), (0.13, 0.07), (0.33, 0.06), (0.42, 0.09)):
        raster.polygon([(x - 0.05, 0), (x + 0.05, 0), (x, length)], "o")


def _paint_wing(raster: Raster) -> None:
    first, second, third = _WING_TIPS
    web = [(0.42, 0.62), _WRIST, first, (0.07, 0.33), second, (0.11, 0.57), third, (0.22, 0.68), (0.35, 0.76)]
    raster.polygon(web, "W")
    for tip in _WING_TIPS:
        raster.stroke(_WRIST, (tip[0] + 0.04, 0.14), tip, (0.025, 0.01), "I")
    raster.stroke(_WRIST, (0.36, 0.25), (0.42, 0.62), (0.03, 0.06), "I")


def _paint_neck(raster: Raster, head: int, *, is_severed: bool) -> None:
    end = _STUMPS[head] if is_severed else HEADS[head]
    bend = end if is_severed else _BENDS[head]
    for width, ink in ((0.15, "D"), (0.11, "R"), (0.04, "B")):
        raster.stroke(_SHOULDERS[head], bend, end, (width * (0.6 if ink == "D" else 1), width * 0.85), ink)
    if is_severed:
        raster.oval(end, 0.05, 0.03, "M")
        raster.oval(end, 0.02, 0.013, "w")


def _paint_gold(raster: Raster, heaps: Sequence[tuple[Point, float, float]]) -> None:
    for centre, across, down in heaps:
        raster.oval(centre, across, down, "c")
    raster.speckle("c", "g", 3)
    raster.speckle("c", "E", 17)


def _paint_claws(raster: Raster) -> None:
    for x in (0.22, 0.27, 0.32, 0.68, 0.73, 0.78):
        raster.polygon([(x - 0.02, 0.89), (x + 0.02, 0.89), (x, 0.95)], "w")
