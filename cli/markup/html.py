"""Builds HTML in which text stays text: only an `Html` is put in unescaped."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from html import escape
from typing import TypeAlias


class Html(str):
    __slots__ = ()


Content: TypeAlias = "str | int | Iterable[Content] | None"


def joined(*contents: Content) -> Html:
    return Html(_written(contents))


def _written(contents: Iterable[Content]) -> str:
    """Every drawing spends most of its time here, so it makes as few calls as it can."""
    written = ""
    for content in contents:
        if isinstance(content, str):
            written += content if isinstance(content, Html) else _escaped(content)
        elif content is not None:
            written += str(content) if isinstance(content, int) else _written(content)
    return written


_escaped = lru_cache(maxsize=2048)(escape)


def el(tag: str, classes: str = "", /, *contents: Content, **attributes: str | int | None) -> Html:
    """An attribute's underscores become hyphens. True writes it bare, and None or False leaves it out."""
    opening = f'<{tag} class="{_escaped(classes)}"' if classes else f"<{tag}"
    for name, value in attributes.items():
        if value is not None and value is not False:
            opening += f' {name.replace("_", "-")}="{"" if value is True else _escaped(str(value))}"'
    return Html(f"{opening}>" if tag == "input" else f"{opening}>{_written(contents)}</{tag}>")


def classes(*always: str, **when: object) -> str:
    return " ".join(filter(None, (*always, *(name for name, holds in when.items() if holds))))


@cache
def picture(name: str, kind: str = "") -> Html:
    """One of `cli.builder.art`'s. It is decoration, so the words must be given beside it."""
    return el("svg", classes("picture", kind), el("use", href=f"#p-{name}"), aria_hidden="true")


def spoken(*contents: Content) -> Html:
    """For a screen reader alone."""
    return el("span", "spoken", *contents)


def name_of(names: Sequence[str], seat: int) -> Html:
    """Isolated, so that a name written from right to left does not turn the sentence round."""
    return el("bdi", f"name seat{seat}", names[seat])


def with_names(text: str, names: Sequence[str]) -> Html:
    longest_first = "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True)))
    pieces = re.split(rf"(?<!\w)({longest_first})(?!\w)", text) if longest_first else [text]
    return joined(name_of(names, names.index(piece)) if n % 2 else piece for n, piece in enumerate(pieces))
