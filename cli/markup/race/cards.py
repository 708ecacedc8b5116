"""The faces of tiles and spells."""

import re
from collections.abc import Iterable
from functools import lru_cache

from cli.builder.art import CARD_PICTURES
from cli.markup.html import Html, classes, el, joined, picture, spoken
from cli.words.race.cards import about_spell, about_tile, tile_text
from cli.words.race.gist import KIND_GLYPHS, SYMBOLS, effect_gist, tile_gist
from cli.words.race.neighbours import Bearing
from cli.words.race.nouns import KIND_NAMES
from engine.race.cards import CardSet, Effect, Spell, Tile
from engine.race.room import Room

DOUBLED = "\N{MULTIPLICATION SIGN}2"
_NAMED_BY = {symbol: name for name, symbol in (SYMBOLS | KIND_GLYPHS).items()}
_KIND_MARKS = {"monster": "monster", "treasure": "disc", "trap": "triangle", "room": "square"}
_SYMBOL = re.compile(f"([{''.join(_NAMED_BY)}])")


def art_of(card: Tile | Spell) -> str:
    """The picture that it names, or its own, or its kind's."""
    kind = card.kind if isinstance(card, Tile) else "spell"
    return next((name for name in (card.picture, card.id) if name in CARD_PICTURES), kind)


def sign(what: str) -> Html:
    """Of a resource, or of a kind of tile."""
    return picture(_KIND_MARKS[what]) if what in _KIND_MARKS else picture(what, what)


@lru_cache(maxsize=256)
def amount(what: str, n: int | str) -> Html:
    return el("span", "amount", sign(what), n, spoken(f" {what}"))


def _with_signs(gist: str) -> Html:
    return joined(sign(_NAMED_BY[piece]) if piece in _NAMED_BY else piece for piece in _SYMBOL.split(gist))


@lru_cache(maxsize=256)
def face(room: Room, points: int, *, in_full: bool = False) -> Html:
    """A small face has the gist of its rules. It is only seen, so the words must be given beside it."""
    tile = room.tile
    if room.collapsed:
        return el("span", "face", picture("rubble", "art"), el("b", "title", "Empty"), aria_hidden="true")
    return el(
        "span",
        "face",
        el("span", "plate", picture(art_of(tile), "art")),
        el("span", "kind", sign(tile.kind), _fight(room)),
        el("b", classes("points", poor=points < 0), el("span", "", points)),
        el("b", "title", tile.name),
        el("span", "rules", tile_text(tile)) if in_full else None,
        el("span", "gist", _with_signs(tile_gist(tile))),
        aria_hidden="true",
    )


def _fight(room: Room) -> Html | None:
    if room.wants_a_fight:
        return el("b", classes(harder=room.rouse > 0, easier=room.rouse < 0), f"{max(1, room.target)}+")
    return picture("tick", "easier") if room.beaten else el("b", "harder", "½") if room.bypassed else None


def badges(room: Room | None, bearings: Iterable[Bearing]) -> Html | None:
    """The marks that a room has, and then, in outline, those that its neighbours have yet to give it."""
    marks = []
    if room and not room.collapsed:
        marks += [el("b", "badge bad", f"-{room.curse}")] if room.curse else []
        marks += [el("b", "badge", DOUBLED)] if room.doubled else []
    marks += dict.fromkeys(_prospect(effect) for bearing in bearings for effect in bearing.effects)
    return el("span", "badges", marks, aria_hidden="true") if marks else None


def _prospect(effect: Effect) -> Html:
    signs = {
        "collapse": "ruin",
        "curse": "curse",
        "rouse": joined(picture("monster"), f"{effect.n:+}"),
        "swap": "swap",
        "echo": "gift",
    }
    is_bad = effect.do in ("collapse", "curse", "lose") or (effect.do == "rouse" and effect.n > 0)
    shown = signs.get(effect.do) or _with_signs(effect_gist(effect).strip())
    return el("b", classes("badge coming", bad=is_bad), shown)


def spell_face(spell: Spell) -> Html:
    parts = picture(art_of(spell), "art"), el("b", "cost", spell.cost), el("b", "title", spell.name)
    return el("span", "face", parts, aria_hidden="true")


def gallery(cards: CardSet) -> Html:
    def shown(tile: Tile) -> Html:
        foot = el(
            "span", "foot", el("span", "", KIND_NAMES[tile.kind]), amount(tile.gift, "+1"), aria_hidden="true"
        )
        front = face(Room(tile), tile.points, in_full=True)
        return el("li", f"card {tile.kind}", front, foot, spoken(about_tile(tile)), data_tile=tile.id)

    spells = (
        el("li", "row", el("span", "spell-card", spell_face(spell)), el("span", "words", about_spell(spell)))
        for spell in cards.spells.values()
    )
    tiles = el("ul", "gallery", map(shown, cards.tiles.values()))
    return joined(tiles, el("h2", "", "Spells"), el("ul", "rows", spells))
