"""A tile's rules in as few cells as a small card has, and in colour."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from cli.screen.draw import glyphs
from cli.screen.draw.text import Span, width, wrap
from cli.screen.race.art.gist import tile_gists
from cli.words.race.cards import tile_text
from cli.words.race.gist import SYMBOLS
from cli.words.race.nouns import capital
from engine.race.cards import Tile

CUT_SHORT = (f" {glyphs.ELLIPSIS}", "muted")

_INKS = {**{word: word for word in SYMBOLS}, **{symbol: word for word, symbol in SYMBOLS.items()}}
_AMOUNT = re.compile(rf"([+-]?\d+(?:-\d+)? ?({'|'.join(_INKS)})s?[,.:]?)")

_ABRIDGEMENTS: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"^Before the fight, ": "",
    r"^Win: (it \w+\.|chase it and) (.)": lambda found: f"Win: {found[2].lower()}",
    r"[Yy]ou may (pay|bet)": r"\1",
    r"[Tt]he previous": "previous",
    r"[Tt]he next": "next",
    r"your rival is further along": "you trail",
    r"( from)? [Yy]our rival": lambda found: "" if found[1] else " rival",
    r" on a D8": "",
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
    """Sentences if there are rows for them, and else the gist. Only a home-made card's can be cut short."""
    sentences = wordings(tile) if rows > 1 else []
    return fullest([*sentences, *tile_gists(tile)], room, rows)


def fullest(texts: Iterable[str], room: int, rows: int) -> list[list[Span]]:
    """The first text that fits, or else as much of the last as does."""
    for words in texts:
        lines = _lines(coloured(words), room)
        if len(lines) <= rows:
            return lines
    return [*lines[: rows - 1], [*wrap(lines[rows - 1], room - 2)[0], CUT_SHORT]]


def wordings(tile: Tile) -> list[str]:
    """The fullest comes first."""
    return [tile_text(tile), _abridged(tile_text(tile))]


def _lines(text: list[Span], room: int) -> list[list[Span]]:
    """A symbol that may spread cannot stand in the last column."""
    lines = wrap(text, room)
    is_crowded = any(width(line) == room and line[-1][0].endswith(tuple(glyphs.ROOMY)) for line in lines)
    return _lines(text, room - 1) if is_crowded and room > 2 else lines


def _abridged(text: str) -> str:
    for long, short in _ABRIDGEMENTS.items():
        text = re.sub(long, short, text)
    return capital(text)
