"""Reads one table of a card set, field by field. Every complaint names the card, the field and a mend."""

import json
import re
from collections.abc import Collection
from typing import Any, Final, NoReturn, TypeVar
from unicodedata import normalize

from engine.game import BadOptions
from untrusted.text import clean, did_you_mean

LARGEST: Final = 99
_PLAIN_ID: Final = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")

_W = TypeVar("_W", bound=str)


class Fields:
    def __init__(self, table: object, place: str) -> None:
        if not isinstance(table, dict):
            raise BadOptions(f"{place}: expected a table of fields, not {shown(table)}.")
        self.table: dict[str, Any] = table
        self.place = place

    def __contains__(self, field: str) -> bool:
        return field in self.table

    def refuse(self, field: str, complaint: str) -> NoReturn:
        raise BadOptions(f"{self.place}, field {shown(field)}: {complaint}")

    def allow_only(self, known: Collection[str], owner: str) -> None:
        for field in self.table:
            if field not in known:
                self.refuse(field, f"{owner} has no such field. {did_you_mean(field, known)}")

    def required(self, field: str, example: str) -> Any:
        if field not in self.table:
            self.refuse(field, f"it is missing. Add it, as in {field} = {example}.")
        return self.table[field]

    def number(self, field: str, least: int = -LARGEST) -> int:
        value = self.required(field, "1")
        if type(value) is not int or not least <= value <= LARGEST:
            mend = "Leave out the quotes." if isinstance(value, str) else "Pick one in that range."
            self.refuse(field, f"{shown(value)} is not a whole number from {least} to {LARGEST}. {mend}")
        return value

    def word(self, field: str, known: tuple[_W, ...]) -> _W:
        return self.one_of(field, self.required(field, f'"{known[0]}"'), known)

    def one_of(self, field: str, value: object, known: tuple[_W, ...]) -> _W:
        if not isinstance(value, str) or value not in known:
            self.refuse(field, f"{shown(value)} is not allowed here. {did_you_mean(str(value), known)}")
        return known[known.index(value)]

    def plain_id(self, field: str, value: object) -> str:
        if not isinstance(value, str) or not _PLAIN_ID.fullmatch(value):
            mend = 'Use up to 40 small letters, digits and hyphens, as in "cave-rat".'
            self.refuse(field, f"{shown(value)} is not a plain id. {mend}")
        return value

    def text(self, field: str, longest: int) -> str:
        """Cleans the text in the table too, so that the set is passed on without what was removed."""
        value = self.required(field, '"Some words"')
        if not isinstance(value, str):
            self.refuse(field, f"{shown(value)} is not text. Put it in quotes.")
        text = self.table[field] = " ".join(normalize("NFC", clean(value)).split())
        if len(text) > longest:
            self.refuse(field, f"it has {len(text)} characters. Shorten it to {longest}.")
        return text

    def items(self, field: str, example: str) -> list[Any]:
        """A missing list is empty."""
        value = self.table.get(field, [])
        if not isinstance(value, list):
            self.refuse(field, f"{shown(value)} is not a list. Write it as {example}.")
        return value


def shown(value: object) -> str:
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    if value is None:
        return "that value"
    return clean(json.dumps(value, ensure_ascii=not str(value).isprintable()), 50)
