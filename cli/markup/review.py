"""A match's review: the graph of the chance of winning, and the steps that moved it."""

from collections.abc import Callable
from typing import Any

from cli.markup.html import Html, el, joined, name_of, picture, with_names
from cli.words.review import NO_NOTES, Note, Report

_WIDTH, _HALF = 1000, 100
_CAUSES = {"luck": ("die", "Luck"), "play": ("star", "Play"), "mistake": ("close", "Mistake")}


def review(report: Report, leading_to: Callable[[Note], dict[str, Any]]) -> Html:
    """`leading_to` gives the attributes that make a note's button open its step."""
    notes = [_note(report, note, leading_to(note)) for note in report.notes]
    return joined(
        el("p", "summary", with_names(" ".join(report.verdict), report.names)),
        graph(report),
        el("ul", "rows notes", notes) if notes else el("p", "muted", NO_NOTES),
        el("p", "muted", report.caveat),
    )


def graph(report: Report) -> Html:
    """Land above the even line is the first seat's."""
    last = max(1, len(report.chances) - 1)
    points = [(_WIDTH * n / last, 2 * _HALF * (1 - chance)) for n, chance in enumerate(report.chances)]
    line = " ".join(f"{x:.0f},{y:.0f}" for x, y in points)
    halves = [
        el(
            "svg",
            f"seat{seat}",
            el("polygon", points=f"0,{_HALF} {line} {_WIDTH},{_HALF}"),
            el("polyline", points=line),
            viewBox=f"0 {seat * _HALF} {_WIDTH} {_HALF}",
            preserveAspectRatio="none",
            y=f"{50 * seat}%",
            height="50%",
        )
        for seat in (0, 1)
    ]
    dots = [
        el("circle", note.cause, cx=f"{note.step / last:.1%}", cy=f"{1 - report.chances[note.step]:.1%}", r=6)
        for note in report.notes
    ]
    is_solo = len(report.names) == 1
    ends = ["A win", "A loss"] if is_solo else [name_of(report.names, seat) for seat in (0, 1)]
    drawing = el("svg", "", halves, el("line", x2="100%", y1="50%", y2="50%"), dots)
    words = f"A graph of {report.names[0]}'s chance of winning at each step"
    return el("div", "graph", drawing, (el("small", "", end) for end in ends), role="img", aria_label=words)


def _note(report: Report, note: Note, opening: dict[str, Any]) -> Html:
    art, cause = _CAUSES[note.cause]
    words = el(
        "span",
        "words",
        el("b", "", f"Step {note.step}: {cause}"),
        " ",
        with_names(note.sentence, report.names),
    )
    size = el("span", "value", f"{note.size:.0%}")
    return el("li", "", el("button", f"row {note.cause}", picture(art, "art"), words, size, **opening))
