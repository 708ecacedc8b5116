"""The six tiles on offer, as cards or as the rows of a table. They slide down as one is taken."""

from collections.abc import Sequence
from functools import partial

from cli.app.race.presenter import Spot, bearings, drafter
from cli.app.race.scene import Scene
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import Span, Text, joined, width
from cli.screen.layout import WIDE
from cli.screen.race.art.card import CardFace, draw_frame, draw_gist, draw_rules, draw_title, kind_sign
from cli.screen.race.art.gist import sign
from cli.screen.race.art.pictures import ART_HEIGHT, ART_WIDTH, draw_picture, picture_of
from cli.screen.race.art.shorthand import rules_to_fit
from cli.screen.race.layout import LEAST_CARD_WIDTH, cell
from cli.screen.widgets.sprite import has_pixels
from cli.words.race.drafts import draft_gains
from cli.words.race.gist import SYMBOLS
from cli.words.race.neighbours import Bearing
from engine.race.events import Drafted
from engine.race.market import SLOTS

_SLIDING_SHARE = 0.7
_LONGEST_SIGN = 5
_TITLE_WIDTH, _GAINS_WIDTH, _SIGNS_WIDTH = 21, 12, 10
_NARROW_GAINS_WIDTH = 6
_LEAST_TABLE_WITH_SIGNS = 68


def draw_market(region: Region, scene: Scene) -> None:
    region.mark("market")
    has_cards = region.width >= SLOTS * LEAST_CARD_WIDTH
    if not has_cards and region.width >= WIDE and has_pixels(region):
        _draw_window(region.part(0, 0, ART_WIDTH + 2).fill("panel"), scene)
        region = region.part(ART_WIDTH + 2, 0)
    for offered in scene.market:
        slot, card = offered.number, CardFace(offered.room, offered.points, offered.number)
        if offered.is_pointed_at:
            card.edge, card.border, card.band = "cursor.edge", glyphs.HEAVY, "cursor"
        place = cell(region, slot - 1, SLOTS, 1) if has_cards else region.row(slot - 1)
        place.on_click(partial(_click, scene, slot))
        lag = _lag(scene, slot)
        if has_cards:
            _draw_card(
                region.part(place.x - region.x + round(lag * place.width), 0, place.width), scene, card
            )
        else:
            _draw_row(region.row(slot - 1 + round(lag)), scene, card)


def signs(borne: Sequence[Bearing], longest: int = _LONGEST_SIGN) -> list[Span]:
    """What the bearings do to a room, each in the colour of good or bad news."""
    found = {
        sign(effect, longest): "warning"
        if bearing.costs_points or (effect.do == "rouse" and effect.n > 0)
        else "good"
        for bearing in borne
        for effect in bearing.effects
    }
    return [(f"{words} ", f"{ink} bold reverse") for words, ink in found.items()]


def _draw_window(region: Region, scene: Scene) -> None:
    """The picture of the tile that is pointed at, or else of the newest."""
    if market := scene.market:
        card = next((card for card in market if card.is_pointed_at), market[-1])
        draw_picture(region, 1, (region.height - ART_HEIGHT) // 2, picture_of(card.room.tile))


def _lag(scene: Scene, slot: int) -> float:
    event = scene.moment.event
    return 1 - scene.eased(_SLIDING_SHARE) if isinstance(event, Drafted) and slot >= event.slot else 0


def _click(scene: Scene, slot: int) -> str | None:
    if scene.view.turn and scene.game.asking == "draft":
        return scene.presenter.pick(f"draft {slot}")
    scene.presenter.look_at(Spot("market", n=slot - 1))
    return None


def _gains(card: CardFace) -> list[Span]:
    gains = draft_gains(card.room.tile, card.number).items()
    return [(f"{n}{SYMBOLS[what]}", f"{what} bold") for what, n in reversed(gains)]


def _neighbours(scene: Scene, slot: int, room: int) -> list[Span]:
    """What the drafter's rooms would do to the tile and then, after an arrow, what it would do to them."""
    borne, number = bearings(scene.game, slot), len(drafter(scene.game).rooms) + 1
    to_it, to_them = ([b for b in borne if (b.number == number) == is_it] for is_it in (True, False))
    for longest in (_LONGEST_SIGN, 1):
        arrowed = [(glyphs.POINT_LEFT + words, ink) for words, ink in signs(to_them, longest)]
        if width(found := [*signs(to_it, longest), *arrowed]) <= room:
            break
    while width(found) > room:
        found.pop()
    return found


def _draw_row(row: Region, scene: Scene, card: CardFace) -> None:
    row.fill("raised" if card.band else "panel")
    points = (f"{card.points:>2}{glyphs.POINTS} ", "points bold")
    gains = joined([[gain] for gain in _gains(card)], " ")
    if row.width < _LEAST_TABLE_WITH_SIGNS:
        draw_title(row.part(0, 0, _TITLE_WIDTH - 3), card, with_kind=False)
        row.part(_TITLE_WIDTH - 3, 0, _NARROW_GAINS_WIDTH).fill("table").write(0, 0, gains)
        draw_gist(row.part(row.write(_TITLE_WIDTH - 3 + _NARROW_GAINS_WIDTH, 0, [points]), 0), card)
        return
    draw_title(row.part(0, 0, _TITLE_WIDTH), card, with_kind=True)
    row.write(_TITLE_WIDTH, 0, [points, (" gain ", "muted"), *gains])
    rest = row.part(_TITLE_WIDTH + len(points[0]) + _GAINS_WIDTH + 1, 0)
    taken = rest.line(0, _neighbours(scene, card.number, _SIGNS_WIDTH + 2), align="right")
    draw_gist(rest.part(0, 0, rest.width - taken.width - 1), card)


def _draw_card(place: Region, scene: Scene, card: CardFace) -> None:
    inside, tile = draw_frame(place, card), card.room.tile
    facts = inside.row(0, ART_HEIGHT).inset(1)
    if has_pixels(place):
        margin = (inside.width - 2 * ART_WIDTH - 1) // 3
        draw_picture(inside, margin, 0, picture_of(tile))
        facts = inside.part(ART_WIDTH + 1 + margin, 0, ART_WIDTH + 1 + margin, ART_HEIGHT)
    facts.write(0, 0, kind_sign(card.room))
    facts.line(0, f"{card.points}{glyphs.POINTS}", "points bold", "right")
    for y, (word, gain) in enumerate(zip(("gain ", " and "), _gains(card), strict=False), 1):
        facts.write(0, y, [(word, "muted"), gain])
    facts.write(0, ART_HEIGHT - 1, _neighbours(scene, card.number, facts.width))
    if inside.height > ART_HEIGHT:
        draw_rules(inside.part(0, ART_HEIGHT), tile)
    else:
        (gist,) = rules_to_fit(tile, inside.width, 1)
        spare = inside.width - width(gist)
        padded: Text = [" " if spare > 1 else "", *gist, " " if spare > 0 else ""]
        place.inset(1).line(place.height - 1, padded, "text", "centre")
