"""Steps through a log on the same table as in play, and shows its review."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from cli.app import launch
from cli.app.menus.logs import log_options, play_on
from cli.app.prompts import Next, Option, Question
from cli.app.replay.cursor import ReplayCursor, load_steps, standing_of
from cli.markup import table
from cli.markup.board import Staging
from cli.markup.boards import board_for
from cli.markup.html import Html, el, with_names
from cli.markup.review import review
from cli.requests import ReplayRequest, ReviewRequest
from cli.web.app import App
from cli.web.layer import Layer
from cli.web.layers.over_the_table import show_legend, show_story, story_beside
from cli.web.layers.pane import Pane
from cli.web.layers.reading import Working
from cli.words import teller_for
from cli.words.review import Note, Report, review_match
from netplay.replay import Replay
from netplay.storage.matches import seat_of
from netplay.thinking import Progress, think


def open_replay(app: App, request: ReplayRequest) -> Layer:
    log = launch.chosen_log(request)
    match = load_steps(log)
    return ReplayLayer(app, match, log, len(match.steps) if request.at_end else 0)


def open_review(app: App, request: ReviewRequest) -> Layer:
    log = launch.chosen_log(request)
    match = load_steps(log)

    async def weigh(progress: Progress) -> Layer:
        return ReviewLayer(app, await think(review_match, match, progress=progress), match, log)

    return Working(app, "Review", "Weighing every choice", weigh)


class ReplayLayer(Pane):
    title = "Replay"

    def __init__(self, app: App, match: Replay, log: Path, at: int) -> None:
        super().__init__(app)
        self._match, self._log, self._seat = match, log, None if match.local else seat_of(log)
        self._teller = teller_for(match.started.game, match.started.names)
        self._board = board_for(match.started.game, self._teller)
        self._cursor = ReplayCursor(app, self._board.presenter, match, at)

    def tick(self) -> None:
        self._cursor.is_playing &= self is self.app.layers[-1]
        self._cursor.tick()

    def still_for(self) -> float | None:
        playback = self._cursor.playback
        return playback.seconds_to_next_beat if playback.is_busy else self._cursor.seconds_to_wait

    def again(self) -> Next:
        return ReplayRequest(self._log)

    def press(self, key: str) -> None:
        keys = self._cursor.keys
        shortcuts = {option.letter: option.act for option in log_options(self.app, self._log)}
        if key in keys:
            keys[key]()
        elif key in shortcuts:
            self.app.show(shortcuts[key]())
        elif not (key == "escape" and self._board.presenter.stop_inspecting()):
            super().press(key)

    def draw(self) -> Html:
        cursor, story = self._cursor, self._cursor.playback.story
        view = replace(cursor.view, seat=self._seat, progress=1.0)
        self.control("look", partial(self._board.look, view))
        standing, tone = standing_of(self._match)
        lead = el("b", "call", f"Step {cursor.at} of {cursor.last}"), " ", el("span", tone, standing)
        tools = (
            self.button("Back", self.app.back, art="previous"),
            self.button("Menu", self._more, art="menu"),
        )
        told = self._board.presenter.inspected(view) or (
            story.chapters[-1].sentences if story.chapters else ()
        )
        return table.table(
            self._board,
            view,
            Staging(),
            table.top_bar(view.game, lead, tools),
            table.prompt(with_names(" ".join(told), view.names), self._transport(), kind="transport"),
            story_beside(story),
            table.in_words(self._teller, cursor.playback.settled),
        )

    def _transport(self) -> list[Html]:
        cursor = self._cursor
        winding = self.control("step", lambda step: cursor.go_to(int(step)))
        label = "Pause" if cursor.is_playing else "Play"
        return [
            self.button("Previous", partial(cursor.wind, -1), "icon", art="previous"),
            self.button(label, cursor.play_or_pause, "icon", art=label.lower(), id="play"),
            self.button("Next", cursor.step_on, "main icon", art="next", id="confirm", data_main=True),
            el("input", type="range", max=cursor.last, value=cursor.at, aria_label="Step", **winding),
            self.button("Next fight", cursor.next_fight, "icon", art="monster"),
        ]

    def _more(self) -> Question:
        app, cursor, story = self.app, self._cursor, self._cursor.playback.story
        options = [
            *log_options(app, self._log),
            Option("Play on from here", partial(play_on, self._match.steps[cursor.at].after, story.names)),
            Option("The story so far", partial(show_story, app, story)),
            Option("Legend", partial(show_legend, app, self._board)),
            Option("Faster", partial(cursor.change_speed, 1)),
            Option("Slower", partial(cursor.change_speed, -1)),
        ]
        return Question("The replay", "", options)


class ReviewLayer(Pane):
    title = "Review"

    def __init__(self, app: App, report: Report, match: Replay, log: Path) -> None:
        super().__init__(app)
        self._report, self._match, self._log = report, match, log

    def draw(self) -> Html:
        notes = review(
            self._report, lambda note: self.control(f"step {note.step}", partial(self._open, note))
        )
        return self.sheet("Review", el("h2", "", with_names(self._report.title, self._report.names)), notes)

    def _open(self, note: Note) -> None:
        """At the position in which the choice was made."""
        self.app.open(ReplayLayer(self.app, self._match, self._log, note.step - 1))
