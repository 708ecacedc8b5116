"""Builds a card set from plain data, and refuses whatever the rules could not play."""

import json
from typing import Final, NamedTuple, get_args

from engine.race.cards import GIFTS, KINDS, RESOURCES, CardSet, Effect, Effects, Mode, Spell, Tile, Use, Word
from engine.race.cards.fields import LARGEST, Fields, shown

FEWEST_TILES: Final = 36
MOST_WAYS_TO_CAST: Final = 250
MOST_AIMED_EFFECTS: Final = 250
LONGEST_NAME: Final = 60
LONGEST_TEXT: Final = 400
USES: Final[tuple[Use, ...]] = get_args(Use)
MOMENTS: Final = ("turn", "before", "after", "miss")

_TILE_FIELDS: Final = ("id", "name", "text", "picture", "kind", "gain", "points")
_FIELDS_OF_KIND: Final = {
    "monster": ("target", "enter", "win"),
    "treasure": ("small", "big"),
    "trap": ("enter",),
    "room": ("enter",),
}
_SPELL_FIELDS: Final = ("id", "name", "text", "picture", "cost", "use", "when", "effects", "modes")

DEEPEST: Final = 4
DICE: Final = (4, 8)

FIELDS_OF_WORD: Final[dict[Word, tuple[str, ...]]] = {
    "gain": ("what", "n", "per"),
    "lose": ("what", "n"),
    "steal": ("what", "n"),
    "stuck": ("n", "who"),
    "extra": ("n",),
    "collapse": ("at",),
    "curse": ("at", "die"),
    "double": ("at",),
    "rouse": ("at", "n"),
    "swap": ("at", "with"),
    "echo": ("at",),
    "offer": ("what", "n", "then", "else"),
    "test": ("n", "then", "else"),
    "if": ("is", "at", "then", "else"),
    "attack": ("n",),
    "reroll": (),
    "foresee": ("die",),
}
_WHAT: Final = {"gain": GIFTS, "lose": RESOURCES, "steal": ("gold", "mana"), "offer": RESOURCES}
_MAY_BE_NEGATIVE: Final = ("rouse", "attack", "test")
_MOMENTS_OF_WORD: Final = {"attack": ("before", "after", "miss"), "reroll": ("after", "miss")}


class Printed(NamedTuple):
    """The card that a list is printed on, and when it can be cast if it is a spell."""

    card: str
    moments: tuple[str, ...]


def build_set(data: object) -> CardSet:
    fields = Fields(data, "The card set")
    fields.allow_only(("tile", "spell", "starter"), "a card set")
    ids: set[str] = set()
    tiles = [_tile(card) for card in _cards(fields, "tile", ids)]
    if len(tiles) < FEWEST_TILES:
        fields.refuse("tile", f"a game reveals {FEWEST_TILES} tiles, and there are {len(tiles)}. Add more.")
    book = [_spell(card) for card in _cards(fields, "spell", ids)]
    if "starter" not in fields:
        fields.refuse("starter", "it is missing. Add a [starter] table: the spell that both begin with.")
    starter = _spell(_card(fields.table["starter"], "The starter", "Spell", ids))
    _check_quick_to_search(fields, [mode for spell in (starter, *book) for mode in spell.modes])
    return CardSet(
        tiles={tile.id: tile for tile in tiles},
        book={spell.id: spell for spell in book},
        starter=starter,
        json=json.dumps(data, separators=(",", ":")),
    )


def _check_quick_to_search(fields: Fields, modes: list[Mode]) -> None:
    """Every turn looks through a player's spells, and one action can set off thousands of turns."""
    if len(modes) > MOST_WAYS_TO_CAST:
        fields.refuse("spell", f"there are {len(modes)} spells and modes. Keep {MOST_WAYS_TO_CAST} at most.")
    if (aimed := sum(len(mode.aimed) for mode in modes)) > MOST_AIMED_EFFECTS:
        fields.refuse("spell", f"{aimed} of their effects aim at rooms. Keep {MOST_AIMED_EFFECTS} at most.")


def _cards(fields: Fields, sort: str, ids: set[str]) -> list[Fields]:
    tables = fields.items(sort, f"[[{sort}]], with double brackets, above each card")
    title = sort.capitalize()
    return [_card(table, f"{title} number {n}", title, ids) for n, table in enumerate(tables, 1)]


def _card(table: object, place: str, title: str, ids: set[str]) -> Fields:
    card = Fields(table, place)
    card_id = card.plain_id("id", card.required("id", '"cave-rat"'))
    card.place = f"{title} {shown(card_id)}"
    if card_id in ids:
        card.refuse("id", "another card has the same id. Give each its own.")
    ids.add(card_id)
    return card


def _name(card: Fields) -> str:
    return card.text("name", LONGEST_NAME) or card.refuse("name", "it is empty. Give the card a name.")


def _text(card: Fields) -> str:
    return card.text("text", LONGEST_TEXT) if "text" in card else ""


def _picture(card: Fields) -> str:
    """Any name will do, since a rival's newer program may ship more cards."""
    return card.text("picture", LONGEST_NAME) if "picture" in card else ""


def _tile(card: Fields) -> Tile:
    if "kind" not in card:
        card.allow_only((*_TILE_FIELDS, "target", "enter", "win", "small", "big"), "a tile")
    kind = card.word("kind", KINDS)
    card.allow_only(_TILE_FIELDS + _FIELDS_OF_KIND[kind], f"a {kind}")
    tile_id, printed = card.table["id"], Printed(_name(card), moments=())
    return Tile(
        id=tile_id,
        name=printed.card,
        kind=kind,
        gift=card.word("gain", GIFTS),
        points=card.number("points", least=0),
        text=_text(card),
        target=card.number("target") if kind == "monster" else 0,
        enter=build_effects(card, "enter", tile_id, printed),
        win=build_effects(card, "win", tile_id, printed),
        small=build_effects(card, "small", tile_id, printed),
        big=build_effects(card, "big", tile_id, printed),
        picture=_picture(card),
    )


def _spell(card: Fields) -> Spell:
    card.allow_only(_SPELL_FIELDS, "a spell")
    printed = Printed(_name(card), _moments(card))
    return Spell(
        id=card.table["id"],
        name=printed.card,
        cost=card.number("cost", least=1),
        use=card.word("use", USES),
        when=printed.moments,
        suits=frozenset((*printed.moments, "miss") if "after" in printed.moments else printed.moments),
        text=_text(card),
        modes=_modes(card, printed),
        picture=_picture(card),
    )


def _moments(card: Fields) -> tuple[str, ...]:
    moments = [card.one_of("when", moment, MOMENTS) for moment in card.items("when", 'when = ["turn"]')]
    if not moments:
        card.refuse("when", 'the spell could never be cast. Name a moment, as in when = ["turn"].')
    return tuple(dict.fromkeys(moments))


def _modes(card: Fields, printed: Printed) -> tuple[Mode, ...]:
    spell_id = card.table["id"]
    if "modes" not in card:
        return (_mode(card, "effects", "", spell_id, printed),)
    if "effects" in card:
        card.refuse("modes", "a spell has effects or modes, not both. Remove one.")
    modes = Fields(card.table["modes"], f"{card.place}, modes")
    if not modes.table:
        card.refuse("modes", 'there are none. Add one, as in modes.again = [{ do = "reroll" }].')
    return tuple(_mode(modes, name, modes.plain_id(name, name), spell_id, printed) for name in modes.table)


def _mode(fields: Fields, field: str, name: str, spell_id: str, printed: Printed) -> Mode:
    effects = build_effects(fields, field, spell_id, printed)
    aimed = tuple(effect for effect in effects if effect.aims)
    return Mode(name, f"cast {spell_id} {name}".rstrip(), effects, aimed)


def build_effects(owner: Fields, field: str, address: str, printed: Printed, depth: int = 0) -> Effects:
    tables = owner.items(field, f'{field} = [{{ do = "extra", n = 1 }}]')
    if tables and depth > DEEPEST:
        owner.refuse(field, f"lists are nested more than {DEEPEST} deep. Flatten them.")
    return tuple(
        _effect(Fields(table, f"{owner.place}, {field} {n}"), f"{address}.{field}.{n}", printed, depth)
        for n, table in enumerate(tables, 1)
    )


def _effect(fields: Fields, address: str, printed: Printed, depth: int) -> Effect:
    do = fields.word("do", tuple(FIELDS_OF_WORD))
    fields.allow_only(("do", *FIELDS_OF_WORD[do]), f'"{do}"')
    _check_there_is_a_roll(fields, do, printed)
    needs = _needed_fields(fields, do)
    return Effect(
        name=address,
        do=do,
        card=printed.card,
        what=fields.word("what", _WHAT[do]) if "what" in needs else "",
        n=fields.number("n", -LARGEST if do in _MAY_BE_NEGATIVE else 0) if "n" in needs else 0,
        per_spell="per" in fields and fields.word("per", ("spell",)) == "spell",
        on_rival="who" in fields and fields.word("who", ("rival", "self")) == "rival",
        aims=tuple(fields.number(field) for field in ("at", "with") if field in needs),
        die=_die(fields) if "die" in needs else 0,
        condition=fields.word("is", (*KINDS, "behind")) if "is" in needs else "",
        then=build_effects(fields, "then", address, printed, depth + 1),
        otherwise=build_effects(fields, "else", address, printed, depth + 1),
    )


def _needed_fields(fields: Fields, do: Word) -> tuple[str, ...]:
    if do == "offer" and "what" not in fields and "n" not in fields:
        return ()
    if do == "if" and fields.word("is", (*KINDS, "behind")) == "behind":
        if "at" in fields:
            fields.refuse("at", '"behind" compares the players, and looks at no room. Remove it.')
        return ("is",)
    return FIELDS_OF_WORD[do]


def _die(fields: Fields) -> int:
    sides = fields.required("die", "8")
    if type(sides) is not int or sides not in DICE:
        fields.refuse("die", f"there is no die with {shown(sides)} sides. Use 4 or 8.")
    return sides


def _check_there_is_a_roll(fields: Fields, do: Word, printed: Printed) -> None:
    moments = _MOMENTS_OF_WORD.get(do)
    if moments and not set(moments) & set(printed.moments):
        fields.refuse(
            "do", f'"{do}" needs a roll. Put it on a spell whose "when" has {" or ".join(moments)}.'
        )
