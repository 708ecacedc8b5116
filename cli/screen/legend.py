"""What the help is made of."""

from typing import NamedTuple


class KeyHelp(NamedTuple):
    keys: str
    does: str


class Symbol(NamedTuple):
    glyph: str
    style: str
    meaning: str
