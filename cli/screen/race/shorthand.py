"""A tile's rules in as few cells as a small card has, and in colour."""

import re
from collections.abc import Callable
from functools import lru_cache

from cli.screen import glyphs
from cli.screen.text import Span, width, wrap
from cli.words.race.cards import tile_text
from cli.words.race.phrases import KIND_NAMES, capital, count, harder
from engine.race.cards import Effect, Effects, Tile

SYMBOLS = {
    "gold": glyphs.GOLD,
    "health": glyphs.HEALTH,
    "mana": glyphs.MANA,
    "spell": glyphs.SPELL,
    "moon": glyphs.MOON,
}
_INKS = {**{word: word for word in SYMBOLS}, **{symbol: word for word, symbol in SYMBOLS.items()}}
_AMOUNT = re.compile(rf"([+-]?\d+ ?({'|'.join(_INKS)})s?[,.:]?)")
_PLACES = {-1: "prev", 0: "this", 1: "next"}
_MOST_SHOWN = 4

_ABRIDGEMENTS: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"^Before the fight, ": "",
    r"^Win: (it \w+\.|chase it and) (.)": lambda found: f"Win: {found[2].lower()}",
    r"[Yy]ou may (pay|bet)": r"\1",
    r"[Tt]he previous": "previous",
    r"[Tt]he next": "next",
    r"your rival is further along": "you trail",
    r"( from)? [Yy]our rival": lambda found: "" if found[1] else " rival",
    r" on a D8": "",
    r"(?<=\d) (gold|health|mana)": lambda found: SYMBOLS[found[1]],
}

_PHRASES = {
    "gain": "+{amount}",
    "lose": "-{amount}",
    "steal": "steal {amount}",
    "stuck": "{who}stuck {n}",
    "extra": "+{turns}",
    "collapse": "{place} caves in",
    "curse": "curse {place}",
    "double": "{place} " + glyphs.TIMES + "2",
    "rouse": "{place} foe {harder}",
    "swap": "swap {place} and {other_place}",
    "echo": "{place} gift",
}


@lru_cache(maxsize=512)
def coloured(text: str) -> list[Span]:
    """Each amount takes the colour of its resource."""
    pieces = _AMOUNT.split(text)
    found = [(pieces[0], "")]
    for amount, what, between in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        found += [(amount, _INKS[what]), (between, "")]
    return found


@lru_cache(maxsize=512)
def rules_to_fit(tile: Tile, room: int, rows: int) -> list[list[Span]]:
    """The fullest wording that fits. One row is too little to cut short, so it gives the kind."""
    for words in (tile_text(tile), _abridged(tile_text(tile)), _shorthand(tile)):
        lines = _lines(coloured(_with_room_to_spread(words)), room)
        if len(lines) <= rows:
            return lines
    if rows <= 1:
        return [[(KIND_NAMES[tile.kind], "muted italic")]]
    return [*lines[: rows - 1], [*wrap(lines[rows - 1], room - 2)[0], (f" {glyphs.ELLIPSIS}", "muted")]]


def _lines(text: list[Span], room: int) -> list[list[Span]]:
    """A symbol that may spread cannot stand in the last column."""
    lines = wrap(text, room)
    is_crowded = any(width(line) == room and line[-1][0].endswith(tuple(glyphs.ROOMY)) for line in lines)
    return _lines(text, room - 1) if is_crowded else lines


def _abridged(text: str) -> str:
    for long, short in _ABRIDGEMENTS.items():
        text = re.sub(long, short, text)
    return capital(text)


def _with_room_to_spread(text: str) -> str:
    return re.sub(f"([{glyphs.ROOMY}])[,.:]? ?", r"\1 ", text).rstrip()


def _shorthand(tile: Tile) -> str:
    lists = (("", tile.enter), ("win: ", tile.win), ("grab ", tile.small), ("stay: ", tile.big))
    text = " ".join(capital(f"{moment}{_listed(effects)}.") for moment, effects in lists if effects)
    return text.removesuffix(".")


def _listed(effects: Effects, named: tuple[int, ...] = ()) -> str:
    """A room that was just named is not named again."""
    phrases = []
    for effect in effects[:_MOST_SHOWN]:
        phrase = _phrase(effect)
        if named == effect.aims and effect.do in ("double", "rouse"):
            phrase = phrase.removeprefix(f"{_place(named[0])} ").removeprefix("foe ")
        phrases.append(phrase)
        named = effect.aims
    return ", ".join(phrases) + glyphs.ELLIPSIS * (len(effects) > _MOST_SHOWN)


def _phrase(effect: Effect) -> str:
    if effect.do not in _PHRASES:
        return _branching(effect) if effect.do != "foresee" else "store a die"
    return _PHRASES[effect.do].format(
        amount=_amount(effect) + " a spell" * effect.per_spell if effect.what else "",
        who="rival " * effect.on_rival,
        turns=count(effect.n, "turn"),
        place=_place(effect.aims[0]) if effect.aims else "",
        other_place=_place(effect.aims[-1]) if effect.aims else "",
        harder=harder(effect.n),
        n=effect.n,
    )


def _branching(effect: Effect) -> str:
    then, otherwise = _listed(effect.then, effect.aims), _listed(effect.otherwise)
    if effect.do == "if":
        holds = "behind" if not effect.aims else f"{_place(effect.aims[0])} {effect.condition}"
        if not then:
            return f"{otherwise} unless {holds}"
        return f"{otherwise}, {then} if {holds}" if otherwise else f"{holds}? {then}"
    if effect.do == "offer" and not effect.what:
        opening = f"may {then}"
    else:
        price = f"roll {effect.n}+" if effect.do == "test" else f"pay {_amount(effect)}"
        opening = f"{price}: {then}" if then else price
    return f"{opening} or {otherwise}" if otherwise else opening


def _amount(effect: Effect) -> str:
    return f"{effect.n}{SYMBOLS[effect.what]}"


def _place(offset: int) -> str:
    return _PLACES.get(offset) or f"{abs(offset)} {'ahead' if offset > 0 else 'back'}"
