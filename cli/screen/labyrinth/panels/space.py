"""One space of the maze."""

from cli.app.labyrinth.pieces import Highlight, Place
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import Span
from cli.screen.labyrinth.art import sprites
from cli.screen.labyrinth.art.cards import draw_back, draw_face, draw_tag
from cli.screen.labyrinth.art.meeple import draw_meeple
from cli.screen.widgets.sprite import draw_sprite, has_pixels
from engine.labyrinth.cards import Pile
from engine.labyrinth.grid import Space
from engine.labyrinth.maze import Ground

# The papers of a Monster and its Treasure. Those that are done with fade, to leave the eye to what matters.
_FRESH, _SPENT = ("face", "face.under"), ("face.spent", "face.spent.under")
_LOW = 5
"""In a space of no more rows than this, what is hidden, buried or done with is drawn plainly."""
_BANNER_WIDTH = 4
_STONES = (glyphs.DARK, " ", glyphs.LIGHT, " ", glyphs.MEDIUM, " ", " ", glyphs.LOWER, " ", glyphs.LIGHT, " ")
EDGES = {
    Highlight.PLAIN: ("line", glyphs.ROUND),
    Highlight.IN_REACH: ("legal", glyphs.HEAVY),
    Highlight.CHOSEN: ("cursor.edge", glyphs.DOUBLE),
    Highlight.INSPECTED: ("key", glyphs.DOUBLE),
    Highlight.CONTESTED: ("danger", glyphs.DOUBLE),
}


def draw_space(region: Region, place: Place) -> None:
    ink, border = EDGES[place.highlight]
    if place.highlight is not Highlight.PLAIN:
        region.box(ink, border)
    elif place.ground not in (Ground.HIDDEN, Ground.DESTROYED) or region.height > _LOW:
        region.box(_own_edge(place), border)
    _draw_inside(region.inset(1, 1), place)
    for door in place.doors if place.highlight is Highlight.PLAIN else ():
        _doorway(region, *door).fill(floor_of(place))
    _draw_labels(region, place)


def name_of(region: Region, place: Place) -> Region:
    """The cells of the space's name or top card, beside which a lesson's arrows have room."""
    if place.ground is Ground.HIDDEN:
        return region.part((region.width - 2) // 2, (region.height - 1) // 2, 2, 1)
    return region.inset(2).row(1)


def note_of(place: Place) -> Span | None:
    if place.fee is not None:
        return f"fee {place.fee}", "chip.red" if place.can_pay else "fee.dear"
    if place.owner is not None and place.banner is not None:
        return f" {glyphs.BANNERS[place.owner]} {place.banner} ", f"seat{place.owner}.badge"
    return None


def _doorway(region: Region, across: int, down: int) -> Region:
    if across:
        wall = region.part((region.width - 1) * (across > 0), 0, 1)
        return wall.centred(1, 2 + region.height % 2)
    return region.row(-(down > 0)).centred((3 if region.width < 13 else 5) + 1 - region.width % 2, 1)


def _own_edge(place: Place) -> str:
    if place.owner is not None:
        return f"seat{place.owner}"
    return {Ground.GATEKEEPER: "spell", Ground.CLEARED: "floor.edge"}.get(place.ground, "line")


def _draw_labels(region: Region, place: Place) -> None:
    is_low = region.height <= _LOW
    if place.highlight is Highlight.CHOSEN:
        region.write(1, 0, f" {place.space} ", "cursor")
    elif place.ground is not Ground.HIDDEN and not (is_low and place.ground is Ground.DESTROYED):
        region.write(1, 0, place.space, "muted")
    if place.in_hall and not is_low:
        region.write(region.width - 3, 0, f"{glyphs.TIMES}2", "curse")
    elif place.in_hall and place.ground is Ground.HIDDEN:
        region.line(
            region.height - 2,
            f"{glyphs.TIMES}2",
            "back.name" if place.highlight is Highlight.PLAIN else "back.name.lit",
            "centre",
        )
    if (note := note_of(place)) and not (is_low and place.ground is Ground.CLEARED):
        region.line(region.height - 1, [note], align="centre")


def _draw_inside(region: Region, place: Place) -> None:
    if place.ground is Ground.HIDDEN:
        lit = ".lit" if place.highlight in (Highlight.IN_REACH, Highlight.CHOSEN, Highlight.CONTESTED) else ""
        draw_back(region, back_of(place) + lit, (place.space, f"back.name{lit}"))
    elif place.ground is Ground.DESTROYED:
        _draw_rubble(region, place.space)
    else:
        _draw_room(region.fill(floor_of(place)), place)


def back_of(place: Place) -> str:
    return "back.hall" if place.in_hall else "back"


def floor_of(place: Place) -> str:
    if place.owner is not None:
        return f"floor.seat{place.owner}"
    return {Ground.GATEKEEPER: "floor.gate", Ground.CONTESTED: "monster.paper"}.get(place.ground, "floor")


def draw_bare_floor(region: Region, place: Place) -> None:
    """A cleared space with only what still matters: who stands there, and its banner's worth."""
    middle, note = (region.height - 1) // 2, note_of(place)
    if place.pawn is None:
        mark = note or (place.space if place.pile else glyphs.ENTRANCE, "muted")
        region.line(middle, [mark], align="centre")
    elif note:
        banner, ink = note
        draw_meeple(region.part(_BANNER_WIDTH, 0, min(5, (region.width - _BANNER_WIDTH - 1) | 1)), place.pawn)
        region.part(0, 0, _BANNER_WIDTH).line(middle, banner.replace(" ", ""), ink, "centre")
    else:
        draw_meeple(region, place.pawn)


def _draw_room(region: Region, place: Place) -> None:
    is_crowded = region.height + 2 <= _LOW and place.ground is Ground.CLEARED
    if is_crowded and (note_of(place) or place.pawn is not None):
        draw_bare_floor(region, place)
    elif place.pawn is not None:
        draw_meeple(_beside_tags(region, place.pile) if place.pile else region, place.pawn)
    elif place.pile and place.ground is Ground.CLEARED:
        _draw_spoils(region, place.pile, place.owner)
    elif place.pile:
        _draw_pile(region, place.pile, _FRESH)
    else:
        _draw_entrance(region)


def _draw_entrance(region: Region) -> None:
    door = sprites.largest(sprites.DOORS, region.width, region.height - 1) if has_pixels(region) else None
    doorway = region.centred(region.width, (len(door) // 2 if door else 1) + 1)
    if door:
        draw_sprite(doorway.centred(len(door[0]), doorway.height), 0, 0, door, sprites.INKS)
    else:
        doorway.line(0, glyphs.ENTRANCE, "text", "centre")
    doorway.line(doorway.height - 1, "start", "text", "centre")


def _draw_spoils(region: Region, pile: Pile, owner: int | None) -> None:
    """The cards shrink, to show the floor and to leave room for a banner."""
    if (
        owner is not None
        and sprites.largest((sprites.BANNER,), region.width - 3, region.height)
        and has_pixels(region)
    ):
        region = region.centred(len(sprites.BANNER[0]) + 2, len(sprites.BANNER) // 2)
        draw_sprite(region, 0, 0, sprites.BANNER, sprites.INKS | {"#": f"seat{owner}"})
        region = region.part(4, 3)
    _draw_pile(region.centred(9, 5) if region.width >= 11 else region.centred(7, 4), pile, _SPENT)


def _draw_pile(region: Region, pile: Pile, papers: tuple[str, str]) -> None:
    over, under = papers
    if region.height < 4:
        tags = region.centred(7, 2)
        draw_tag(tags.part(0, 0, 5, 1), pile.monster, over)
        draw_tag(tags.part(2, 1, 5, 1), pile.treasure, under)
        return
    width, height = min(max(5, region.width - 4), region.height + 1), region.height - 1
    draw_face(region.part(region.width - width, 1, width, height), pile.treasure, under, lies_under=True)
    draw_face(region.part(0, 0, width, height), pile.monster, over)


def _beside_tags(region: Region, pile: Pile) -> Region:
    """Push the cards aside to make room for a meeple, and give back that room."""
    is_low, (over, under) = region.height < 5, _SPENT
    draw_tag(region.part(0, 0, 4, 1), pile.monster, over)
    draw_tag(region.part(*((0, 1) if is_low else (region.width - 4, 0)), 4, 1), pile.treasure, under)
    return region.part(4, 0) if is_low else region.part(0, 1)


def _draw_rubble(region: Region, space: Space) -> None:
    salt = int(space, 16)
    for y in range(region.height):
        for x in range(region.width):
            scatter = (x * x * 7 + y * y * 13 + x * y * 5 + salt * (x + y + 1)) % 23
            region.write(x, y, _STONES[scatter % len(_STONES)], "rubble" if scatter % 3 else "rubble.dark")
    region.line((region.height - 1) // 2, f" {glyphs.NO} ", "muted", "centre")
