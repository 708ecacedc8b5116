"""Measures, cuts and wraps text by the cells that it takes. Text is never read as markup."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TypeAlias

from cli.screen.draw import glyphs
from cli.words.grammar import split_at_names
from untrusted.text import is_safe

Span: TypeAlias = tuple[str, str]
"""Text and its style."""

Text: TypeAlias = str | Sequence[str | Span]
"""Plain text, or a list of pieces, each plain or with a style: `["You have ", ("3", "gold")]`."""

# They would make the character before them two cells wide on some terminals, and not on others.
_VARIATION_SELECTORS = "\ufe0e\ufe0f"
_WIDE_SPACE = "\u3000"
_WORDS = re.compile(r" +|[^ ]+")


@lru_cache(maxsize=8192)
def cells(text: str) -> tuple[str, ...]:
    """One string a cell. A wide character is followed by an empty one, and an accent joins its letter."""
    if text.isascii() and text.isprintable():
        return tuple(text)
    found: list[str] = []
    for character in text:
        if unicodedata.category(character) == "Zs":
            character = character if character == _WIDE_SPACE else " "
        elif not is_safe(character) or character in _VARIATION_SELECTORS:
            continue
        if taken := _columns(character):
            found += [character, ""][:taken]
        elif found:
            found[-1 if found[-1] else -2] += character
    return tuple(found)


def _columns(character: str) -> int:
    is_hangul_vowel_or_final = "\u1160" <= character <= "\u11ff"
    if is_hangul_vowel_or_final or unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.category(character) == "Cn":
        return 2
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def spans(text: Text) -> list[Span]:
    if isinstance(text, str):
        return [(text, "")]
    return [(piece, "") if isinstance(piece, str) else piece for piece in text]


def plain(text: Text) -> str:
    return "".join(words for words, _ in spans(text))


def width(text: Text) -> int:
    if isinstance(text, str):
        return len(cells(text))
    return sum([len(cells(piece if isinstance(piece, str) else piece[0])) for piece in text])


def _split(words: str, room: int) -> tuple[str, str]:
    """As much as fits in `room` cells, and the rest."""
    taken = cells(words)
    if 0 < room < len(taken) and not taken[room]:
        room -= 1
    return "".join(taken[:room]), "".join(taken[room:])


def fit(words: str, room: int) -> str:
    """The words, ending in an ellipsis if they had to be cut."""
    if len(cells(words)) <= room:
        return words
    return _split(words, room - 1)[0] + glyphs.ELLIPSIS if room > 0 else ""


def fit_spans(text: Text, room: int) -> list[Span]:
    if width(text) <= room:
        return spans(text)
    kept: list[Span] = []
    for words, style in spans(text):
        if width(words) >= room:
            return [*kept, (fit(words + "  ", room), style)]
        kept.append((words, style))
        room -= width(words)
    return kept


def joined(pieces: Sequence[Text], between: Text) -> list[Span]:
    return [span for n, piece in enumerate(pieces) for span in (spans(between) if n else []) + spans(piece)]


def wrap(text: Text, room: int) -> list[list[Span]]:
    """Lines of at most `room` cells, broken at spaces where there are any."""
    return [list(line) for line in _wrapped(tuple(spans(text)), max(2, room))]


@lru_cache(maxsize=2048)
def _wrapped(text: tuple[Span, ...], room: int) -> list[list[Span]]:
    lines: list[list[Span]] = [[]]
    used = 0
    for word in _words(text, room):
        if used + width(word) > room:
            lines.append([])
            used = 0
        if used or len(lines) == 1 or not word[0][0].isspace():
            for piece, style in word:
                _append(lines[-1], piece, style)
            used += width(word)
    return [[*line[:-1], (line[-1][0].rstrip(), line[-1][1])] for line in lines if line]


def _words(text: tuple[Span, ...], room: int) -> list[list[Span]]:
    """The words and the gaps between them. A word may change its style midway, as a name with 's does."""
    found: list[list[Span]] = []
    for piece in _pieces(text, room):
        last = found[-1] if found else []
        if last and " " not in last[-1][0] + piece[0] and width([*last, piece]) <= room:
            last.append(piece)
        else:
            found.append([piece])
    return found


def _pieces(text: tuple[Span, ...], room: int) -> Iterator[Span]:
    for words, style in text:
        for word in _WORDS.findall(words):
            while word:
                start, word = _split(word, room)
                yield start, style


def _append(line: list[Span], word: str, style: str) -> None:
    if line and line[-1][1] == style:
        word = line.pop()[0] + word
    line.append((word, style))


def with_names_in_colour(line: str, names: Sequence[str], style: str = "") -> list[Span]:
    """Each player's name takes the colour of their seat."""
    inks = {name: f"seat{seat}" for seat, name in enumerate(names)}
    pieces = split_at_names(line, names) if names else [line]
    return [(piece, inks.get(piece, style)) for piece in pieces if piece]
