"""One tile, drawn to suit its place: one row, a box with its rules, or a box with its picture too."""

from dataclasses import dataclass, field

from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import Span, fit, joined, width
from cli.screen.race.art.pictures import ART_HEIGHT, ART_WIDTH, draw_picture, picture_of
from cli.screen.race.art.shorthand import CUT_SHORT, rules_to_fit
from cli.screen.widgets.letters import draw_big
from cli.screen.widgets.sprite import has_pixels
from cli.words.race.gist import KIND_GLYPHS, SYMBOLS
from engine.race.cards import Tile
from engine.race.room import Room

_LEAST_TEXT_WIDTH = 12
_LEAST_ROW_WITH_A_GIST, _ROOMY_ROW = 30, 42
_GIST_COLUMN, _ROOMY_GIST_COLUMN = 17, 21


@dataclass(slots=True)
class CardFace:
    room: Room
    points: int
    number: int = 0
    """Of its room or its slot."""
    tag: list[Span] = field(default_factory=list)
    """What is happening to it, in a word or a few signs."""
    marker: str = ""
    """The sign of whoever is here, where there is no room for a meeple."""
    gift: Span | None = None
    is_behind: bool = False
    edge: str = ""
    """The style of a border that should stand out."""
    border: glyphs.Border = glyphs.ROUND
    band: str = ""
    """The style of a name that should stand out."""
    holds_meeple: bool = False
    """It stands where the rules would be."""

    @property
    def kind(self) -> str:
        return "empty" if self.room.collapsed else self.room.tile.kind

    @property
    def paper(self) -> str:
        return (
            f"race.{self.kind}.behind" if self.is_behind and not self.room.collapsed else f"{self.kind}.paper"
        )

    @property
    def name(self) -> str:
        return "EMPTY" if self.room.collapsed else self.room.tile.name

    @property
    def name_style(self) -> str:
        return self.band or (f"{self.paper} muted" if self.is_faded else f"race.{self.kind}.band")

    @property
    def is_faded(self) -> bool:
        return self.is_behind or self.room.collapsed


def draw_card(region: Region, card: CardFace) -> None:
    if region.height == 1:
        _draw_row(region, card)
        return
    _draw_face(draw_frame(region, card), card)
    draw_figures(region.part(1, region.height - 1, region.width - 2, 1), card)


def draw_frame(region: Region, card: CardFace) -> Region:
    """The box, with the number and the name set into its upper edge. Gives back the inside."""
    edge = card.edge or ("line" if card.is_faded else f"race.{card.kind}.edge")
    inside = region.fill(card.paper).box(edge, card.border)
    name = f"{card.number} {card.name}" if card.number else card.name
    region.write(1, 0, _padded(name, region.width - 2), card.name_style)
    return inside


def _draw_row(row: Region, card: CardFace) -> None:
    """The gist gives way to the tag and the marks. The narrowest row has neither gist nor kind."""
    row.fill("raised" if card.band else "panel")
    points, is_narrow = row.line(0, [_points(card)], align="right"), row.width < _LEAST_ROW_WITH_A_GIST
    left = row.part(0, 0, row.width - (points.width if is_narrow else max(3, points.width) + 1))
    column = 0 if is_narrow else _GIST_COLUMN if row.width < _ROOMY_ROW else _ROOMY_GIST_COLUMN
    rest = left.part(max(column, draw_title(left, card, with_kind=not is_narrow) + 1), 0)
    marks = joined([*([card.tag] if card.tag else []), *_marks(card.room)], " ")
    if width(marks) + is_narrow <= rest.width:
        rest.line(0, [*marks, " " if is_narrow else ""], align="right")
    if not is_narrow:
        draw_gist(rest.part(0, 0, rest.width - width(marks) - bool(marks)), card, may_cut=not marks)


def draw_title(row: Region, card: CardFace, with_kind: bool) -> int:
    """The number on a chip of the kind's colour, the name and the target. Gives the column after them."""
    (glyph, ink), *target = kind_sign(card.room) or [("  ", "muted")]
    number = card.marker if card.marker and not with_kind else card.number
    chip = f"{number:>2}", card.name_style
    kind = (f" {card.marker} " if card.marker else f" {glyph}") if with_kind else " "
    after = [(f" {words}", card.band or style) for words, style in target]
    if width([chip, kind, card.name, *after]) >= row.width:
        after = [(words.rstrip(glyphs.UP + glyphs.DOWN), style) for words, style in after]
    name = kind + fit(card.name, row.width - width([chip, kind, *after]))
    return row.write(0, 0, [chip, (name, card.band or ("muted" if card.is_faded else f"{ink} bold")), *after])


def draw_gist(row: Region, card: CardFace, may_cut: bool = True) -> None:
    if row.width > 3 and not card.room.collapsed:
        (gist,) = rules_to_fit(card.room.tile, row.width, 1)
        if may_cut or gist[-1] != CUT_SHORT:
            row.write(0, 0, gist, "text")
        if card.is_behind:
            row.tint("muted")


def _points(card: CardFace) -> Span:
    ink = "points bold" if card.points > 0 else "danger" if card.points else "muted"
    return f"{card.points}{glyphs.POINTS}", ink


def _padded(name: str, room: int) -> str:
    spare = room - width(name)
    return f" {name} " if spare >= 2 else f" {name}" if spare == 1 else fit(name, room)


def draw_figures(row: Region, card: CardFace) -> None:
    """What does not fit is dropped: the kind first, then the marks."""
    here = [(f" {card.marker} ", card.band)] if card.marker else []
    points, sign = _points(card), kind_sign(card.room)
    tag = [card.tag or here] if card.tag or here else []
    marks = [[card.gift]] if card.gift else _marks(card.room)
    for left, right in (([*tag, sign], marks), (tag or [sign], marks), (tag or [sign], [])):
        opening, closing = joined([part for part in left if part], " "), joined([*right, [points]], " ")
        spare = row.width - width(opening) - width(closing)
        if spare >= 1:
            break
    gap = " " if spare >= 4 else ""
    row.write(0, 0, ["" if tag else gap, *opening, " " if spare >= 2 else ""] if opening else "")
    row.line(0, [" " if spare >= 1 else "", *closing, gap], align="right")


def kind_sign(room: Room) -> list[Span]:
    if room.collapsed:
        return []
    sign: list[Span] = [(f"{KIND_GLYPHS[room.tile.kind]} ", room.tile.kind)]
    if room.wants_a_fight:
        ink = "danger" if room.rouse > 0 else "good bold" if room.rouse < 0 else "strong"
        moved = glyphs.UP if room.rouse > 0 else glyphs.DOWN if room.rouse < 0 else ""
        return [*sign, (f"{max(1, room.target)}+{moved}", ink)]
    if room.beaten:
        return [*sign, (glyphs.YES, "good")]
    return [*sign, (glyphs.HALF, "warning bold")] if room.bypassed else sign


def gift_sign(tile: Tile) -> Span:
    return f"+{SYMBOLS[tile.gift]}", f"{tile.gift} bold"


def _marks(room: Room) -> list[list[Span]]:
    curse = [[(f"{glyphs.CURSE}{room.curse}", "curse bold")]] if room.curse else []
    doubled = [[(f"{glyphs.TIMES}2", "title")]] if room.doubled else []
    return [] if room.collapsed else curse + doubled


def _draw_face(inside: Region, card: CardFace) -> None:
    if card.room.collapsed:
        _draw_rubble(inside)
        return
    fits_art = inside.height >= ART_HEIGHT and inside.width >= ART_WIDTH + 2 + _LEAST_TEXT_WIDTH
    if fits_art and has_pixels(inside):
        draw_picture(inside, 1, (inside.height - ART_HEIGHT) // 2, picture_of(card.room.tile))
        inside = inside.part(ART_WIDTH + 2, 0)
    elif inside.width > 2 * _LEAST_TEXT_WIDTH:
        inside = inside.inset(1)
    if not card.holds_meeple:
        draw_rules(inside, card.room.tile)
    if card.is_behind:
        inside.tint("muted")


def _draw_rubble(inside: Region) -> None:
    if inside.height < 2 or not has_pixels(inside):
        inside.fill("empty.paper", glyphs.LIGHT, "empty")
        return
    for x in range(0, inside.width, ART_WIDTH):
        draw_picture(inside, x, inside.height - ART_HEIGHT, "rubble")


def draw_rules(region: Region, tile: Tile) -> None:
    lines = rules_to_fit(tile, region.width, region.height)
    for y, line in enumerate(lines, (region.height - len(lines)) // 2):
        region.write(0, y, line, "text")


def draw_gap(region: Region, number: int) -> None:
    """A room that is still to be drafted."""
    if region.height == 1:
        region.fill("panel").write(0, 0, f"{number:>2} {glyphs.DOT}", "faint")
        return
    inside = region.box("line", glyphs.DASHED)
    if inside.height >= ART_HEIGHT and has_pixels(inside):
        draw_big(inside.fill("panel").part(0, 1), str(number), "line")
    else:
        inside.line((inside.height - 1) // 2, str(number), "faint", "centre")
