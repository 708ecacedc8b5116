"""A player's 15 rooms, and the meeple that walks through them."""

from functools import partial

from cli.app.race.presenter import Spot
from cli.app.race.scene import Card, Scene
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import Span, joined, width
from cli.screen.race.art.card import CardFace, draw_card, draw_gap, kind_sign
from cli.screen.race.art.pictures import MEEPLE_WIDTH, draw_meeple
from cli.screen.race.layout import Layout, cell
from cli.screen.race.panels.market import signs
from engine.race.player import ROOMS, Player

_WALKING_SHARE = 0.6
_WIDE_CARD = 24
_IF_DRAFTED = (" if drafted", "legal italic")


def draw_dungeon(region: Region, scene: Scene, player: Player, layout: Layout) -> None:
    columns, height = layout.columns, layout.card_height
    rows, shown = ROOMS // columns, region.height // height
    first = _first_row(scene, player, columns, shown)
    grid = region.part(0, -first * height, height=rows * height)
    cards = scene.dungeon(player)
    for n in range(first * columns, min(ROOMS, (first + shown) * columns)):
        if n < len(cards):
            _draw_room(cell(grid, n, columns, rows), scene, player, cards[n])
        else:
            draw_gap(cell(grid, n, columns, rows), n + 1)
    if player.is_underground and (meeple_rows := _meeple_rows(cell(grid, 0, columns, rows))):
        _draw_walker(grid, scene, player, columns, meeple_rows)
    if columns == 1 and first:
        _draw_hidden(region.row(0), scene, player, range(first + 1))
    if columns == 1 and first + shown < len(player.rooms):
        _draw_hidden(region.row(-1), scene, player, range(first + shown - 1, len(player.rooms)))


def _first_row(scene: Scene, player: Player, columns: int, shown: int) -> int:
    """A runner wants to see the rooms ahead, and a drafter those behind."""
    if scene.spot and scene.spot[:2] == ("room", player.seat):
        focus, above = scene.spot.n, shown // 2
    elif scene.moment.counted is not None:
        focus, above = scene.moment.counted, shown // 2
    elif player.position:
        focus, above = player.position - 1, min(2, shown // 2)
    else:
        focus, above = len(player.rooms), shown - 1
    return max(0, min(focus // columns - above, ROOMS // columns - shown))


def _draw_hidden(row: Region, scene: Scene, player: Player, hidden: range) -> None:
    """Stands for the rooms that have scrolled out of a list, with each one's kind if they all fit."""
    is_above = hidden[0] == 0
    arrow = glyphs.POINT_UP if is_above else glyphs.POINT_DOWN
    label = (f" {arrow} {hidden[0] + 1}-{hidden[-1] + 1}  ", "muted")
    kinds = [kind_sign(player.room_in_view(n + 1)) or [(f"{glyphs.LIGHT} ", "empty")] for n in hidden]
    with_targets = joined([[*kind, (" ", "")] if kind[1:] else kind for kind in kinds], "")
    summaries: list[list[Span]] = [with_targets, [kind[0] for kind in kinds], []]
    row.fill("panel").write(0, 0, [label, *next(s for s in summaries if width([label, *s]) <= row.width)])
    row.on_click(partial(scene.presenter.look_at, Spot("room", player.seat, hidden[-1 if is_above else 0])))


def _draw_room(place: Region, scene: Scene, player: Player, card: Card) -> None:
    face = CardFace(card.room, card.points, card.number, is_behind=card.is_behind)
    if card.is_preview:
        face.tag, face.edge, face.border, face.band = [_IF_DRAFTED], "legal", glyphs.DASHED, "cursor"
    else:
        place.on_click(partial(scene.presenter.look_at, Spot("room", player.seat, card.number - 1)))
    if card.number == player.position:
        _occupy(face, player, with_meeple=_meeple_rows(place) > 0)
    if card.bearings and not card.is_preview:
        face.tag = signs(card.bearings)
    if card.is_changing:
        face.edge, face.border, face.band = "cursor.edge", glyphs.HEAVY, "strong reverse"
    if card.is_pointed_at:
        face.edge, face.border, face.band = "cursor.edge", glyphs.DOUBLE, "cursor"
    draw_card(place, face)
    if scene.moment.counted is not None and card.number > scene.moment.counted:
        place.tint("shadow")


def _occupy(card: CardFace, player: Player, with_meeple: bool) -> None:
    style = "ghost" if player.is_staying else f"seat{player.seat}"
    card.edge, card.border, card.holds_meeple, card.tag = style, glyphs.HEAVY, with_meeple, _plight(player)
    if not with_meeple:
        card.band = f"{style}.badge"
        card.marker = glyphs.GHOST if player.is_staying else glyphs.SEATS[player.seat]


def _plight(player: Player) -> list[Span]:
    if player.health == 0:
        return [(f" {glyphs.TRAP} SLAIN ", "alarm")]
    staying = "REMATCH" if player.owes_rematch else f"WAIT {player.waits}"
    return [(f" {staying} ", "ghost.badge")] if player.is_staying else []


def _meeple_rows(place: Region) -> int:
    """0 where there is room only for a marker."""
    if place.canvas.ascii or place.height < 4:
        return 0
    return 3 if place.height >= 5 else 2


def _draw_walker(grid: Region, scene: Scene, player: Player, columns: int, rows: int) -> None:
    def stand(number: int) -> tuple[int, int]:
        place = cell(grid, number - 1, columns, ROOMS // columns)
        margin = 2 if place.width >= _WIDE_CARD else (place.width - MEEPLE_WIDTH) // 2
        x = place.x - grid.x + place.width - margin - MEEPLE_WIDTH
        return x, place.y - grid.y + place.height - 1 - rows

    x, y = stand(player.position)
    if scene.pawn(player).is_walking:
        came_from = -MEEPLE_WIDTH if player.position % columns == 1 else stand(player.position - 1)[0]
        x += round((came_from - x) * (1 - scene.eased(_WALKING_SHARE)))
    draw_meeple(grid, x, y, rows, player.seat, is_ghost=player.is_staying or player.health == 0)
