"""One space of the maze."""

from enum import Enum
from typing import NamedTuple

from cli.screen import glyphs
from cli.screen.canvas import Region
from cli.screen.labyrinth import art
from cli.screen.labyrinth.cards import draw_back, draw_face, draw_tag
from cli.screen.labyrinth.looks import has_pixels
from cli.screen.labyrinth.meeple import draw_meeple
from cli.screen.text import Span
from cli.screen.widgets.sprite import draw_sprite
from engine.labyrinth.cards import Pile
from engine.labyrinth.grid import Space
from engine.labyrinth.maze import Ground

# The papers of a Monster and its Treasure. Those that are done with fade, to leave the eye to what matters.
_FRESH, _SPENT = ("face", "face.under"), ("face.spent", "face.spent.under")
_STONES = (glyphs.DARK, " ", glyphs.LIGHT, " ", glyphs.MEDIUM, " ", " ", glyphs.LOWER, " ", glyphs.LIGHT, " ")


class Edge(Enum):
    PLAIN = "line", glyphs.ROUND
    IN_REACH = "legal", glyphs.HEAVY
    CHOSEN = "cursor.edge", glyphs.DOUBLE
    LOOKED_AT = "key", glyphs.DOUBLE
    CONTESTED = "danger", glyphs.DOUBLE


class Tile(NamedTuple):
    """All that decides how a space looks."""

    space: Space
    ground: Ground
    pile: Pile | None
    edge: Edge
    owner: int | None
    """Whose it is, in the duel."""
    meeple: int | None
    note: Span | None
    in_hall: bool


def draw_space(region: Region, tile: Tile) -> None:
    ink, border = tile.edge.value
    _draw_inside(region.box(_own_edge(tile) if tile.edge is Edge.PLAIN else ink, border), tile)
    _draw_labels(region, tile)


def _own_edge(tile: Tile) -> str:
    if tile.owner is not None:
        return f"seat{tile.owner}"
    return {Ground.GATEKEEPER: "spell", Ground.CLEARED: "floor.edge"}.get(tile.ground, "line")


def _draw_labels(region: Region, tile: Tile) -> None:
    if tile.edge is Edge.CHOSEN:
        region.write(1, 0, f" {tile.space} ", "cursor")
    elif tile.ground is not Ground.HIDDEN:
        region.write(1, 0, tile.space, "muted")
    if tile.in_hall:
        region.write(region.width - 3, 0, f"{glyphs.TIMES}2", "curse")
    if tile.note:
        region.line(region.height - 1, [tile.note], align="centre")


def _draw_inside(region: Region, tile: Tile) -> None:
    if tile.ground is Ground.HIDDEN:
        lit = ".lit" if tile.edge in (Edge.IN_REACH, Edge.CHOSEN, Edge.CONTESTED) else ""
        draw_back(region, f"back{'.hall' * tile.in_hall}{lit}", (tile.space, f"back.name{lit}"))
    elif tile.ground is Ground.DESTROYED:
        _draw_rubble(region, tile.space)
    else:
        _draw_room(region.fill(_floor(tile)), tile)


def _floor(tile: Tile) -> str:
    if tile.owner is not None:
        return f"seat{tile.owner}.paper"
    return {Ground.GATEKEEPER: "floor.gate", Ground.CONTESTED: "monster.paper"}.get(tile.ground, "floor")


def _draw_room(region: Region, tile: Tile) -> None:
    if tile.meeple is not None:
        draw_meeple(_beside_tags(region, tile.pile) if tile.pile else region, tile.meeple)
    elif tile.pile:
        _draw_pile(region, tile.pile, _SPENT if tile.ground is Ground.CLEARED else _FRESH)
    else:
        _draw_entrance(region)


def _draw_entrance(region: Region) -> None:
    door = art.largest(art.DOORS, region.width, region.height - 1) if has_pixels(region) else None
    place = region.centred(region.width, (len(door) // 2 if door else 1) + 1)
    if door:
        draw_sprite(place.centred(len(door[0]), place.height), 0, 0, door, art.INKS)
    else:
        place.line(0, glyphs.ENTRANCE, "text", "centre")
    place.line(place.height - 1, "start", "text", "centre")


def _draw_pile(region: Region, pile: Pile, papers: tuple[str, str]) -> None:
    over, under = papers
    if region.height < 4:
        tags = region.centred(7, 2)
        draw_tag(tags.part(0, 0, 5, 1), pile.monster, over)
        draw_tag(tags.part(2, 1, 5, 1), pile.treasure, under)
        return
    width, height = min(region.width - 4, region.height + 1), region.height - 1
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
