"""Where card sets come from: the shipped file, a player's own, or a rival's message."""

import json
import zlib
from functools import cache, lru_cache
from pathlib import Path
from typing import Final

from engine.game import BadOptions, Data
from engine.race.cards import CardSet
from engine.race.cards.check import build_set
from engine.race.cards.fields import Fields, shown
from untrusted.toml import BadToml, decode, parse

MOST_PACKED_BYTES: Final = 12 * 1024
MOST_BYTES: Final = 256 * 1024


def shipped_cards_text() -> str:
    return Path(__file__).with_name("cards.toml").read_text(encoding="utf-8")


@cache
def shipped_cards() -> CardSet:
    return checked_cards(parse(shipped_cards_text()))


def read_cards(data: bytes) -> Data:
    """A card file as the race's `cards` option. Raises BadOptions; the caller adds the file's name."""
    try:
        cards = checked_cards(parse(decode(data)))
    except BadToml as error:
        raise BadOptions(str(error)) from None
    _check_pictures(cards)
    option: Data = json.loads(cards.json)
    return option


def _check_pictures(cards: CardSet) -> None:
    """Only for a player's own file, where a slip can be mended."""
    known = (*shipped_cards().tiles, *shipped_cards().spells)
    for title, of_the_sort in (("Tile", cards.tiles), ("Spell", cards.spells)):
        for card in of_the_sort.values():
            if card.picture:
                Fields({}, f"{title} {shown(card.id)}").one_of("picture", card.picture, known)


def checked_cards(data: object) -> CardSet:
    try:
        # What JSON cannot hold, such as a date, becomes null, and is refused by the name of its field.
        text = json.dumps(data, separators=(",", ":"), sort_keys=True, default=lambda _: None)
    except (TypeError, ValueError, RecursionError):
        raise BadOptions("A card set is made of tables with text keys, lists, text and numbers.") from None
    return _checked_json(text)


@lru_cache(maxsize=8)
def _checked_json(text: str) -> CardSet:
    _check_size(len(text), MOST_BYTES, "as JSON")
    _check_size(len(zlib.compress(text.encode(), 9)), MOST_PACKED_BYTES, "compressed")
    try:
        return build_set(json.loads(text))
    except RecursionError:
        raise BadOptions("The card set is nested too deeply. Flatten it.") from None


def _check_size(size: int, most: int, form: str) -> None:
    if size > most:
        raise BadOptions(
            f"The card set takes {size:,} bytes {form}, and the limit is {most // 1024} KiB."
            " Shorten its texts or drop some cards."
        )
