"""A number on a track: one to pick, or one to read."""

from collections.abc import Callable
from functools import partial

from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region


def draw_slider(
    row: Region, amounts: range, value: int, move_to: Callable[[int], None], ink: Callable[[int], str]
) -> None:
    """`ink` gives the style of the track at each value. The arrows at its ends may ask for one too many."""
    for x, glyph, nudge in ((0, glyphs.POINT_LEFT, -1), (row.width - 2, glyphs.POINT_RIGHT, 1)):
        row.write(x + (nudge > 0), 0, glyph, "key")
        row.part(x, 0, 2, 1).on_click(partial(move_to, value + nudge))
    track = row.inset(2)
    span, last = len(amounts) - 1, max(1, track.width - 1)
    knob = round((value - amounts.start) * last / span) if span else 0
    for x in range(track.width):
        here = amounts.start + round(x * span / last)
        track.write(x, 0, *((glyphs.HEAVY_RULE, ink(here)) if x < knob else (glyphs.RULE, "line")))
        track.part(x, 0, 1, 1).on_click(partial(move_to, here))
    track.write(knob, 0, glyphs.CHIP, "strong")


def meter(share: float, cells: int, ink: str = "good") -> list[tuple[str, str]]:
    """A bar that is `share` full."""
    full = round(max(0.0, min(1.0, share)) * cells)
    return [(glyphs.FULL * full, ink), (glyphs.LIGHT * (cells - full), "line")]
