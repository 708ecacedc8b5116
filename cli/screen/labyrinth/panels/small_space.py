"""One space of a narrow maze. It has no border, so its paper and its brackets say what an edge would."""

from cli.app.labyrinth.pieces import Highlight, Place
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.labyrinth.art.cards import draw_tag
from cli.screen.labyrinth.panels.space import EDGES, back_of, draw_bare_floor, floor_of, note_of
from cli.screen.widgets.sprite import has_pixels
from engine.labyrinth.maze import Ground


def draw_small_space(region: Region, place: Place) -> None:
    """The top half row and the last column are the gaps between spaces, and a doorway fills them."""
    paper = _paper(place)
    card = region.part(0, 0, region.width - 1)
    if has_pixels(region):
        is_joined_above = (0, -1) in place.doors
        rim = " " if is_joined_above else glyphs.UPPER
        card.row(0).fill(paper, rim, "gap")
        if (1, 0) in place.doors:
            region.part(card.width, 0).fill(paper).write(0, 0, glyphs.UPPER, "gap")
    is_shaded = place.ground is Ground.HIDDEN and not region.canvas.colour
    face = card.part(0, 1).fill(paper, glyphs.LIGHT if is_shaded else " ")
    _draw_face(face, place)
    if place.highlight is not Highlight.PLAIN and paper != "cursor":
        _draw_brackets(face, place.highlight)


def _paper(place: Place) -> str:
    if place.ground is Ground.HIDDEN:
        if place.highlight is Highlight.CHOSEN:
            return "cursor"
        return back_of(place) + (
            ".lit" if place.highlight in (Highlight.IN_REACH, Highlight.CONTESTED) else ""
        )
    return "empty.paper" if place.ground is Ground.DESTROYED else floor_of(place)


def _draw_brackets(face: Region, edge: Highlight) -> None:
    ink, border = EDGES[edge]
    for y in range(face.height):
        face.write(0, y, border.down, ink)
        face.write(face.width - 1, y, border.down, ink)


def _draw_face(face: Region, place: Place) -> None:
    middle, note = (face.height - 1) // 2, note_of(place)
    if place.ground is Ground.HIDDEN:
        ink = {Highlight.CHOSEN: "", Highlight.IN_REACH: "back.name.lit"}.get(place.highlight, "back.name")
        face.line(
            middle, f"[{place.space}]" if place.highlight is Highlight.CHOSEN else place.space, ink, "centre"
        )
        if place.in_hall and face.height > 1:
            face.line(middle + 1, f"{glyphs.TIMES}2", ink, "centre")
    elif place.ground is Ground.DESTROYED:
        face.line(middle, glyphs.NO, "rubble", "centre")
    elif place.ground is Ground.CLEARED:
        draw_bare_floor(face, place)
    elif place.pile:
        tags = face.part(0, middle, height=2).centred(6, 2)
        if note and face.height == 1:
            tags.line(0, [note], align="centre")
        elif note or face.height == 1:
            draw_tag(tags.row(0).centred(4, 1), place.pile.monster, "face")
            tags.line(1, [note] if note else "", align="centre")
        else:
            draw_tag(tags.part(0, 0, 4, 1), place.pile.monster, "face")
            draw_tag(tags.part(2, 1, 4, 1), place.pile.treasure, "face.under")
