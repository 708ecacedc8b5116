"""The parts of the replay page that are plain HTML, and so show even where no script may run.

Every text passes through `escape` here, since names and card texts come from other people.
"""

from collections.abc import Iterator, Sequence
from html import escape

from cli.screen.legend import Symbol
from cli.words.grammar import split_at_names
from cli.words.review import Note, Report

_GRAPH_HEIGHT = 100


def paragraphs(lines: Sequence[str]) -> str:
    return "".join(f"<p>{escape(line)}</p>" for line in lines)


def with_names(text: str, names: Sequence[str]) -> str:
    """Each name in its seat's colour, and isolated, so that a right-to-left one moves no other word."""
    return "".join(
        f'<bdi class="seat{names.index(part)}">{escape(part)}</bdi>' if n % 2 else escape(part)
        for n, part in enumerate(split_at_names(text, names))
    )


def story(stops: Sequence[tuple[str, Sequence[str]]], names: Sequence[str]) -> str:
    """An item for each picture: its label and its sentences."""
    return "\n".join(
        f"<li><b>{escape(label)}</b><p>{with_names(' '.join(lines), names)}</p></li>"
        for label, lines in stops
    )


def notes(report: Report) -> str:
    return "\n".join(
        f'<li><button type="button" class="note {note.cause}" data-step="{note.step}"><b>{note.step}</b>'
        f"<span>{with_names(note.sentence, report.names)}</span></button></li>"
        for note in _notes(report)
    )


def graph(report: Report) -> str:
    """The first seat's chance of winning, as land above and below the even line. A step is one unit wide."""
    last, even = max(1, len(report.chances) - 1), _GRAPH_HEIGHT // 2
    points = " ".join(f"{n},{_height(chance)}" for n, chance in enumerate(report.chances))
    land = f"0,{even} {points} {len(report.chances) - 1},{even}"
    above, below = ("seat0", "seat1") if len(report.names) > 1 else ("win", "loss")
    halves = "".join(
        f'<clipPath id="{side}"><rect y="{top}" width="{last}" height="{even}"/></clipPath>'
        f'<g class="{side}" clip-path="url(#{side})">'
        f'<polygon points="{land}"/><polyline points="{points}"/></g>'
        for side, top in ((above, 0), (below, even))
    )
    labels = report.names if len(report.names) > 1 else ("A win", "A loss")
    about = escape(f"{report.names[0]}'s chance of winning after each step")
    return (
        f'<svg viewBox="0 0 {last} {_GRAPH_HEIGHT}" preserveAspectRatio="none" role="img" '
        f'aria-label="{about}">'
        f'<path class="even" d="M0 {even}H{last}"/>{halves}{"".join(_marks(report))}'
        f'<path id="cursor" d="M0 0V{_GRAPH_HEIGHT}"/></svg>'
        f'<bdi class="{above}">{escape(labels[0])}</bdi><bdi class="{below}">{escape(labels[1])}</bdi>'
    )


def _marks(report: Report) -> Iterator[str]:
    """A line of no length, with round ends, stays a dot however the graph is stretched."""
    for note in _notes(report):
        yield f'<path class="mark {note.cause}" d="M{note.step} {_height(report.chances[note.step])}h0"/>'


def _notes(report: Report) -> list[Note]:
    mistakes = (note for made in report.mistakes for note in made)
    by_step = {note.step: note for note in (*mistakes, *report.turning_points)}
    return [by_step[step] for step in sorted(by_step)]


def _height(chance: float) -> str:
    return f"{_GRAPH_HEIGHT * (1 - chance):.1f}"


def legend(symbols: Sequence[Symbol]) -> str:
    return "".join(f"<dt>{escape(symbol.glyph)}</dt><dd>{escape(symbol.meaning)}</dd>" for symbol in symbols)
