"""Pictures made of square pixels, two to a cell."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby, zip_longest

from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import Span


def draw_sprite(region: Region, x: int, y: int, pixels: Sequence[str], inks: Mapping[str, str]) -> None:
    """Each character of `pixels` is a key of `inks`, which gives one style name. Others are see-through."""
    has_backgrounds = region.canvas.colour and not region.canvas.ascii
    for column, row, (characters, style) in _runs(tuple(pixels), tuple(inks.items()), has_backgrounds):
        region.write(x + column, y + row, characters, style)


def enlarged(pixels: Sequence[str], scale: int) -> list[str]:
    return ["".join(pixel * scale for pixel in row) for row in pixels for _ in range(scale)]


@lru_cache(maxsize=256)
def _runs(
    pixels: tuple[str, ...], inks: tuple[tuple[str, str], ...], has_backgrounds: bool
) -> list[tuple[int, int, Span]]:
    ink_of, runs = dict(inks).get, []
    for row, (uppers, lowers) in enumerate(zip_longest(pixels[::2], pixels[1::2], fillvalue="")):
        column = 0
        for (upper, lower), alike in groupby(zip_longest(map(ink_of, uppers), map(ink_of, lowers))):
            count = len(list(alike))
            if upper or lower:
                character, style = _cell(upper, lower, has_backgrounds)
                runs.append((column, row, (character * count, style)))
            column += count
    return runs


def _cell(upper: str | None, lower: str | None, has_backgrounds: bool) -> Span:
    if not upper or not lower:
        return (glyphs.UPPER, upper) if upper else (glyphs.LOWER, lower or "")
    return (glyphs.LOWER, f"{lower} on:{upper}") if has_backgrounds else (glyphs.FULL, upper)


def has_pixels(region: Region) -> bool:
    """Whether pictures can be painted here. They need colour and half blocks."""
    return region.canvas.colour and not region.canvas.ascii
