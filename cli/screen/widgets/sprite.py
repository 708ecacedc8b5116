"""Pictures made of square pixels, two to a cell."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from cli.screen import glyphs
from cli.screen.canvas import Region


def draw_sprite(region: Region, x: int, y: int, pixels: Sequence[str], inks: Mapping[str, str]) -> None:
    """Each character of `pixels` is a key of `inks`, which gives one style name. Others are see-through."""
    for row, (uppers, lowers) in enumerate(zip_longest(pixels[::2], pixels[1::2], fillvalue="")):
        for column, (upper, lower) in enumerate(zip_longest(uppers, lowers, fillvalue=" ")):
            if upper in inks or lower in inks:
                region.write(x + column, y + row, *_cell(region, inks.get(upper), inks.get(lower)))


def _cell(region: Region, upper: str | None, lower: str | None) -> tuple[str, str]:
    if not upper or not lower:
        return (glyphs.UPPER, upper) if upper else (glyphs.LOWER, lower or "")
    if region.canvas.ascii or not region.canvas.colour:
        return glyphs.FULL, upper
    return glyphs.LOWER, f"{lower} on:{upper}"
