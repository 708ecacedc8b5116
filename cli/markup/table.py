"""What stands round any board: the top bar, the prompt, the story, and the board in words."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from cli.app.presenter import View
from cli.app.table.story import Chapter
from cli.markup.board import Board, Staging
from cli.markup.html import Content, Html, classes, el, name_of, with_names
from cli.words import TITLES, Teller
from engine import Game


def table(board: Board[Any], view: View[Any], staging: Staging, *round_it: Content) -> Html:
    """The first of the parts round it goes before the board, and the others after."""
    return el("div", f"table {layout(board, view)}", round_it[:1], board.draw(view, staging), round_it[1:])


def layout(board: Board[Any], view: View[Any]) -> str:
    return classes(board.layout(view), over=view.result)


def top_bar(game: Game, lead: Content, *tools: Content) -> Html:
    brand = el("h1", "brand", "Deepdraft", el("small", "", f" {TITLES[game.name]}"))
    return el("div", "bar-top", brand, el("p", "lead", lead), el("div", "tools", *tools))


def prompt(words: Content, *buttons: Content, kind: str = "") -> Html:
    return el(
        "div", classes("prompt", kind), el("p", "says", words, tabindex=0), el("div", "buttons", *buttons)
    )


def chapter(told: Chapter, names: tuple[str, ...]) -> Html:
    if told.speaker is None:
        return _told(" ".join(told.sentences), told.tone.name.lower(), names)
    waiting = el("small", "warning", " waiting to be delivered") if told.is_waiting else None
    said = el("bdi", "", told.sentences[0])
    return el("span", f"said seat{told.speaker}", name_of(names, told.speaker), " ", said, waiting)


@lru_cache(maxsize=64)
def _told(text: str, tone: str, names: tuple[str, ...]) -> Html:
    return el("span", f"tone-{tone}", with_names(text, names))


def story(chapters: Sequence[Chapter], names: tuple[str, ...], label: str = "The story so far") -> Html:
    """It keeps its newest line in view."""
    lines = el(
        "ol", "", (el("li", "", chapter(each, names), id=f"{label[0]}{id(each)}") for each in chapters)
    )
    return el("section", "story", lines, aria_label=label, tabindex=0)


@lru_cache(maxsize=2)
def in_words(teller: Teller[Any], game: Game | None) -> Html:
    lines = (el("p", "", line) for line in (teller.board(game) if game else ()))
    return el("section", "spoken", lines, aria_label="The board in words")


def legend(board: Board[Any]) -> Html:
    return el(
        "dl",
        "legend",
        (el("div", "", el("dt", "", sign), el("dd", "", words)) for sign, words in board.legend),
    )
