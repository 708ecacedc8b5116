"""Places a link, with its QR code where the window has room for one."""

from cli.qr import qr_code
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import wrap

_LEAST_BESIDE, _MOST_BESIDE = 37, 71


def draw_with_link(body: Region, link: str, *, is_dark: bool) -> tuple[Region, bool]:
    """Draws the code at the right, and the link on whole rows under it, where a terminal can select it.

    Gives back what is left for the screen's own words, and whether those must still show the link.
    """
    canvas, link_rows = body.canvas, len(wrap(link, body.width))
    columns = 0 if canvas.ascii else body.width - _LEAST_BESIDE
    ink_is_dark = canvas.colour or not is_dark
    code = qr_code(link, columns, body.height - link_rows, ink_is_dark=ink_is_dark) or qr_code(
        link, columns, body.height, ink_is_dark=ink_is_dark
    )
    if not code:
        return body, True
    spare = body.height - len(code) - link_rows
    block = body.centred(len(code[0]) + _MOST_BESIDE, len(code) + (link_rows + (spare > 0)) * (spare >= 0))
    _draw_code(block.part(block.width - len(code[0]), 0, height=len(code)), code)
    if spare >= 0:
        body.paragraph(block.y - body.y + block.height - link_rows, link, "key", "centre")
    gap = 3 if block.width < body.width else 1
    return block.part(0, 0, block.width - len(code[0]) - gap, len(code)), spare < 0


def _draw_code(region: Region, code: tuple[str, ...]) -> None:
    """A wholly dark cell has dark paper too, since some terminals leave a gap between two blocks."""
    region.fill("qr")
    for y, row in enumerate(code):
        region.write(0, y, row)
        for x in (x for x, cell in enumerate(row) if cell == "█" and region.canvas.colour):
            region.part(x, y, 1, 1).fill("qr.dark", "█")
