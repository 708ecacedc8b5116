"""Where a match was won and lost."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from cli.app import launch
from cli.app.replay.cursor import load_steps
from cli.requests import ReviewRequest
from cli.screen.app import App
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import Span, with_names_in_colour, wrap
from cli.screen.general.reader import Reader
from cli.screen.general.working import Working
from cli.screen.layout import WIDE
from cli.screen.legend import KeyHelp, Symbol
from cli.screen.replay.graph import Graph
from cli.screen.replay.screen import ReplayScreen
from cli.screen.screen import UP_DOWN, Screen
from cli.screen.widgets.listing import Listing
from cli.words.review import NO_NOTES, Note, Report, lines, review_match
from netplay.replay import Replay
from netplay.thinking import Progress, think

_CAUSES = {
    "luck": Symbol(glyphs.DIE, "key", "a turning point: luck"),
    "play": Symbol(glyphs.PIP, "title", "a turning point: play, good or bad"),
    "mistake": Symbol(glyphs.NO, "danger", "a costly choice"),
}
_FIGURES_WIDTH = 25
_VERDICT_ROWS, _LEAST_GRAPH_ROWS, _MOST_GRAPH_ROWS = 4, 7, 27


def open_review(app: App, request: ReviewRequest) -> Screen:
    log = launch.chosen_log(request)
    match = load_steps(log)

    async def review(progress: Progress) -> Screen:
        return ReviewScreen(app, await think(review_match, match, progress=progress), match, log)

    return Working(app, "Review", "Weighing every choice", review)


class ReviewScreen(Screen):
    def __init__(self, app: App, report: Report, match: Replay, log: Path) -> None:
        super().__init__(app)
        self._report, self._match, self._log = report, match, log
        self._notes = report.notes
        self._coloured = partial(with_names_in_colour, names=report.names)
        self._listing = Listing(len(self._notes), self._open_note, one_click=False)

    @property
    def _chosen(self) -> Note | None:
        return self._notes[self._listing.index] if self._notes else None

    def draw(self, window: Region) -> None:
        self.draw_header(window.row(0), f"Review {glyphs.DOT} {self._report.title}")
        gap = int(window.height >= 30)
        body = window.inset(1 + gap, 1 + gap).centred(150, window.height)
        rest = body.part(0, body.paragraph(0, self._verdict(body.width)) + gap)
        caveat_rows = (len(wrap(self._report.caveat, body.width)) + 1) * gap
        list_rows = len(self._notes) * self._pitch(rest)
        spare = rest.height - list_rows - self._detail_rows(rest) - 1 - caveat_rows - gap
        graph_rows = (max(_LEAST_GRAPH_ROWS, min(_MOST_GRAPH_ROWS, spare)) - 1) // 2 * 2 + 1
        self._graph().draw(rest.row(0, graph_rows))
        self._draw_notes(rest.row(graph_rows + gap, rest.height - graph_rows - gap - caveat_rows))
        if gap:
            body.paragraph(body.height - caveat_rows + 1, self._report.caveat, "muted")
        self.draw_footer(window.row(-1))

    def _verdict(self, room: int) -> list[Span]:
        """Its point is at its end, so the scores go first if it is too long. A fault in the log stays."""
        sentences, first = list(self._report.verdict), int(bool(self._match.fault))
        while len(sentences) > first + 1 and len(
            wrap(" ".join(sentences), room)
        ) > _VERDICT_ROWS * WIDE // min(WIDE, room + 2):
            del sentences[first]
        *opening, point = sentences
        opened = self._coloured("".join(f"{sentence} " for sentence in opening))
        return [*opened, *self._coloured(point, style="strong")]

    def _graph(self) -> Graph:
        marks = {note.step: _CAUSES[note.cause][:2] for note in self._notes}
        chosen = self._chosen.step if self._chosen else None
        as_played = {note.step: note.as_played for note in self._notes if note.as_played is not None}
        return Graph(self._report.chances, self._report.names, marks, chosen, self._open_step, as_played)

    def _draw_notes(self, region: Region) -> None:
        if not self._chosen:
            region.paragraph(1, NO_NOTES, "muted")
            return
        pitch = self._pitch(region)
        rows = max(1, min(len(self._notes), (region.height - self._detail_rows(region) - 1) // pitch)) * pitch
        for n, row in self._listing.rows(region.row(0, rows), pitch, height=pitch):
            indent = row.write(0, 0, self._figures(n))
            if region.canvas.width >= WIDE:
                row.part(indent, 0).paragraph(0, self._notes[n].headline or self._notes[n].sentence)
        region.rule(rows, [(f"Step {self._chosen.step}", "title")])
        region.part(0, rows + 1).inset(1).paragraph(0, self._coloured(self._chosen.sentence))

    def _pitch(self, region: Region) -> int:
        """A narrow window lists the figures alone."""
        room = region.width - _FIGURES_WIDTH
        rows = [len(wrap(note.headline or note.sentence, room)) for note in self._notes]
        return max(rows, default=1) if region.canvas.width >= WIDE else 1

    def _detail_rows(self, region: Region) -> int:
        return max((len(wrap(note.sentence, region.width - 2)) for note in self._notes), default=1)

    def _figures(self, n: int) -> list[Span]:
        note = self._notes[n]
        glyph, style, _ = _CAUSES[note.cause]
        return [
            (f"{note.step:>3}  ", self._listing.ink(n, "muted")),
            (f"{glyph} {note.cause:<8}{note.size:>4.0%}  ", self._listing.ink(n, style)),
        ]

    def keys(self) -> Sequence[KeyHelp]:
        return [
            KeyHelp(UP_DOWN, "choose"),
            KeyHelp("Enter", "see it in the replay"),
            KeyHelp("a", "read it all"),
        ]

    def legend(self) -> Sequence[Symbol]:
        return [
            *_CAUSES.values(),
            Symbol(glyphs.FULL, "danger", "what that choice cost, before any die"),
            Symbol("12%", "", "how far it moved the chance of winning"),
        ]

    def press(self, key: str) -> None:
        if key == "a":
            self.app.open(Reader(self.app, "Review", lines(self._report)))
        elif not self._listing.press({"left": "up", "right": "down"}.get(key, key)):
            super().press(key)

    def _open_note(self, n: int) -> None:
        """At the position in which the choice was made."""
        self._open_step(self._notes[n].step - 1)

    def _open_step(self, step: int) -> None:
        self.app.open(ReplayScreen(self.app, self._match, self._log, step, over_its_review=True))
