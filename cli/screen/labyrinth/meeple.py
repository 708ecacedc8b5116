"""A player's piece."""

from cli.screen import glyphs
from cli.screen.canvas import Region
from cli.screen.labyrinth import art
from cli.screen.labyrinth.looks import has_pixels
from cli.screen.widgets.sprite import draw_sprite


def draw_meeple(region: Region, seat: int) -> None:
    """As large as fits, in the middle of the region."""
    ink = f"seat{seat}"
    figure = art.largest(art.MEEPLES, region.width, region.height)
    if figure and has_pixels(region):
        draw_sprite(region.centred(len(figure[0]), len(figure) // 2), 0, 0, figure, {"#": ink})
        return
    place = region.centred(3, 3)
    for y, row in enumerate((f" {glyphs.SEATS[seat]} ", "/|\\", "/ \\")):
        place.write(0, y, row, ink)
