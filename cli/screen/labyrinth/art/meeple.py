"""A player's piece, or the grave that takes its place."""

from cli.app.labyrinth.pieces import Pawn
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.labyrinth.art import sprites
from cli.screen.widgets.sprite import draw_sprite, has_pixels

_PLAIN_GRAVE = (".+.", "RIP", "|_|")


def draw_meeple(region: Region, pawn: Pawn) -> None:
    """As large as fits, in the middle of the region."""
    ink = f"seat{pawn.seat}"
    figure = sprites.largest(
        sprites.GRAVES if pawn.has_fallen else sprites.MEEPLES, region.width, region.height
    )
    if figure and has_pixels(region):
        draw_sprite(region.centred(len(figure[0]), len(figure) // 2), 0, 0, figure, sprites.INKS | {"#": ink})
        return
    if region.height < 2:
        region.line(0, "RIP" if pawn.has_fallen else glyphs.SEATS[pawn.seat], ink, "centre")
        return
    place = region.centred(3, 3)
    rows = _PLAIN_GRAVE if pawn.has_fallen else (f" {glyphs.SEATS[pawn.seat]} ", "/|\\", "/ \\")
    for y, row in enumerate(rows):
        place.write(0, y, row, ink)
