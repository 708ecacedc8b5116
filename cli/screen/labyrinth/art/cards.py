"""Playing cards, at any size."""

from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import Span
from cli.screen.labyrinth.art import sprites
from cli.screen.widgets.sprite import draw_sprite, has_pixels
from engine.labyrinth import Card

# For each number, the rows (of 0 to 6) that have a pip at both sides, and those with one in the middle.
_PIPS = {
    1: ("", "3"),
    2: ("", "06"),
    3: ("", "036"),
    4: ("06", ""),
    5: ("06", "3"),
    6: ("036", ""),
    7: ("036", "1"),
    8: ("036", "15"),
    9: ("0246", "3"),
    10: ("0246", "15"),
}


def index(card: Card) -> Span:
    return f"{card.rank}{glyphs.SUITS[card.suit]} ", _ink(card)


def draw_tag(region: Region, card: Card, paper: str) -> None:
    """Just the corner of a card, for where there is no room for more."""
    region.fill(f"{paper} face.tag").line(0, [index(card)], align="right")


def draw_face(region: Region, card: Card, paper: str = "face", *, lies_under: bool = False) -> None:
    """A small card has room for one corner only: the one that shows."""
    region.fill(paper)
    if not region.canvas.colour:
        region.box("text")
    _draw_middle(region, card)
    is_small = region.width < 7
    if not lies_under:
        region.write(int(region.width >= 9), 0, [index(card)])
    if lies_under or not is_small:
        region.line(region.height - 1, [index(card)], align="right")


def draw_back(region: Region, paper: str, name: Span) -> None:
    """The back of a card: nested rings, each with a gap, and a name in the middle."""
    region.fill(paper, glyphs.LIGHT if region.height < 3 and not region.canvas.colour else " ")
    for ring in range((region.height - 1) // 2):
        wall = region.inset(2 * ring, ring)
        if wall.width >= 6:
            wall.box("", glyphs.SQUARE)
            wall.write(2 if ring % 2 else wall.width - 3, 0 if ring % 2 else wall.height - 1, " ")
    region.line((region.height - 1) // 2, [" ", name, " "], align="centre")


def _ink(card: Card) -> str:
    return "suit.red" if card.suit in "HD" else "suit.black"


def _draw_middle(region: Region, card: Card) -> None:
    middle = region.inset(1, 1)
    if card.is_face:
        _draw_court(middle, card)
    elif middle.height >= 5 and middle.width >= 7:
        _draw_pips(middle.centred(middle.width, 7 if middle.height < 11 else 9), card)
    else:
        _draw_emblem(middle, glyphs.SUITS[card.suit], card)


def _draw_emblem(region: Region, emblem: str, card: Card) -> None:
    region.write(region.width // 2, region.height // 2, emblem, _ink(card))


def _draw_pips(region: Region, card: Card) -> None:
    sides, middles = _PIPS[card.number]
    centre, spread = region.width // 2, max(2, region.width // 4)
    for rows, columns in ((sides, (centre - spread, centre + spread)), (middles, (centre,))):
        for row in rows:
            for x in columns:
                region.write(
                    x, round(int(row) * (region.height - 1) / 6), glyphs.SUITS[card.suit], _ink(card)
                )


def _draw_court(region: Region, card: Card) -> None:
    figure = sprites.largest(sprites.COURT[card.rank], region.width, region.height)
    if figure and has_pixels(region):
        robe = "paint.red" if card.suit in "HD" else "paint.blue"
        draw_sprite(
            region.centred(len(figure[0]), len(figure) // 2), 0, 0, figure, sprites.INKS | {"*": robe}
        )
    else:
        _draw_emblem(region, glyphs.STAR, card)
