"""What each game's board must do to be shown as HTML, and the pieces that the games share.

A board marks what can be pressed and what moves, and the scripts do the rest:

    data-action   a choice's action word
    data-look     something to read; a press gives this value to `Board.look`
    data-key      a piece, which glides when it has changed place between two drawings
    data-from     on a new piece, the key of the piece from which it flies in
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, NamedTuple

from cli.app.presenter import G, Offer, Presenter, View
from cli.markup.html import Content, Html, classes, el, joined, name_of, picture, spoken
from cli.words.grammar import percent


class Staging(NamedTuple):
    """What the table round the board adds to it."""

    clocks: Sequence[Html] = ()
    pointed_at: str | None = None
    """The place that a coach points at."""
    is_held: bool = False
    """The choices can be read, and not yet played."""

    def lit(self, *places: str) -> str:
        return "lit" if self.pointed_at in places else ""


class Board(ABC, Generic[G]):
    presenter: Presenter[G]
    legend: Sequence[tuple[Html, str]]

    @abstractmethod
    def layout(self, view: View[G]) -> str:
        """The classes by which the styles arrange the table."""

    @abstractmethod
    def draw(self, view: View[G], staging: Staging) -> Html: ...

    @abstractmethod
    def look(self, view: View[G], at: str) -> None: ...

    def detail(self, view: View[G], offer: Offer) -> str:
        """What the selected choice would do, less what the board shows already."""
        return offer.choice.detail


def choices(*contents: Content) -> Html:
    """Every choice of a board is inside this one group."""
    return el("div", "choices", *contents, role="group", aria_label="Choices")


def choosing(offer: Offer, selected: str | None, staging: Staging) -> dict[str, Any]:
    """The attributes that make a button that choice."""
    action = offer.choice.action
    is_selected = str(action == selected).lower()
    return {"data_action": action, "aria_pressed": is_selected, "disabled": offer.barred or staging.is_held}


def choice_button(offer: Offer, selected: str | None, staging: Staging, art: str, *more: Content) -> Html:
    choice = offer.choice
    return el(
        "button",
        classes("choice", risky=choice.danger, barred=offer.barred),
        picture(art, "art"),
        el("b", "label", choice.label),
        el("span", "facts", more, odds(choice.odds), danger(choice.danger)),
        el("span", "about", el("em", "", choice.danger), " ", choice.detail),
        **choosing(offer, selected, staging),
    )


def odds(chance: float | None) -> Html | None:
    return None if chance is None else el("b", f"odds {grade(chance)}", percent(chance))


def grade(chance: float) -> str:
    return "good" if chance >= 0.75 else "fair" if chance >= 0.4 else "poor"


def danger(words: str) -> Html | None:
    return el("span", "deadly", picture("danger"), spoken("Dangerous.")) if words else None


def meeple(seat: int, *contents: Content, key: str | None = None, **state: object) -> Html:
    return el("span", classes(f"meeple seat{seat}", **state), picture("meeple"), *contents, data_key=key)


def player_name(view: View[Any], seat: int) -> Html:
    you = el("small", "you", "you") if view.is_me(seat) and len(view.names) > 1 else None
    return el("h2", "who", meeple(seat), name_of(view.names, seat), you)


def change(by: int, key: str) -> Html | None:
    """A gain or a loss that floats off a count."""
    kind = "change gain" if by > 0 else "change loss"
    return el("span", kind, f"{by:+}", data_key=key, aria_hidden="true") if by else None


def die(sides: int, face: int | None, *, is_tumbling: bool, verdict: str = "") -> Html:
    """While it tumbles, its faces roll past."""

    def side(n: int) -> Html:
        return el("span", "", picture(f"pips-{n}") if sides == 6 else n)

    if is_tumbling:
        faces = joined(side(n * 5 % sides + 1) for n in range(8))
    else:
        faces = el("span", "", "?") if face is None else side(face)
    kind = classes(f"die d{sides}", verdict, tumbling=is_tumbling, landed=face and not is_tumbling)
    words = "A die" if is_tumbling or face is None else f"A die shows {face}"
    return el("span", kind, el("span", "faces", el("span", "reel", faces)), role="img", aria_label=words)


def podium(headline: str, mood: str, *contents: Content, lit: str = "") -> Html:
    heading = el("h2", "verdict", picture("trophy") if mood == "won" else None, headline)
    return el("section", classes("action podium", mood, lit), heading, *contents, tabindex=0)


def tally(names: Sequence[str], rows: Sequence[tuple[str, Sequence[int | None]]], total: str) -> Html:
    """A row for each player, and a column for each part of the score. None is yet to be counted."""
    heads = [*(label for label, _ in rows), total]
    lines = []
    for seat in range(len(names)):
        parts = [points[seat] for _, points in rows]
        cells = [el("td", "" if part is None else "counted", part) for part in parts]
        whole = el("td", f"total seat{seat}", sum(filter(None, parts)))
        lines.append(el("tr", "", el("th", "", name_of(names, seat), scope="row"), cells, whole))
    top = el("tr", "", el("td"), (el("th", "", head, scope="col") for head in heads))
    return el("table", "tally", el("tbody", "", top, lines))
