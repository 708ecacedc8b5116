"""Steps through a log, on the same table as in play."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from cli.app import launch
from cli.app.menus.logs import log_options, play_on
from cli.app.presenter import View
from cli.app.replay.cursor import ReplayCursor, load_steps, standing_of
from cli.requests import ReplayRequest, ReviewRequest
from cli.screen.app import App
from cli.screen.board import board_for
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.layout import frame
from cli.screen.legend import KeyHelp, Symbol
from cli.screen.match.story import draw_story, open_story
from cli.screen.screen import FRAME_SECONDS, LEFT_RIGHT, Screen, shortcuts
from cli.words import teller_for
from netplay.replay import Replay
from netplay.storage.matches import seat_of

_LOOKING_KEYS = ("tab", "s-tab", "up", "down")


def open_replay(app: App, request: ReplayRequest) -> Screen:
    log = launch.chosen_log(request)
    match = load_steps(log)
    return ReplayScreen(app, match, log, len(match.steps) if request.at_end else 0)


class ReplayScreen(Screen):
    def __init__(
        self, app: App, match: Replay, log: Path, at: int = 0, over_its_review: bool = False
    ) -> None:
        super().__init__(app)
        self._match, self._log = match, log
        self._seat = None if match.local else seat_of(log)
        self._options = log_options(app, log)
        self._is_over_its_review = over_its_review
        self._board = board_for(match.started.game, teller_for(match.started.game, match.started.names))
        self.cursor = ReplayCursor(app, self._board.presenter, match, at)
        app.adopt(self._board.looks)

    def tick(self) -> None:
        self.cursor.is_playing &= self is self.app.screens[-1]
        self.cursor.tick()

    def still_for(self) -> float | None:
        return FRAME_SECONDS if self.cursor.playback.is_moving else self.cursor.seconds_to_wait

    def press(self, key: str) -> None:
        if key in self._commands:
            self._commands[key]()
        elif key in _LOOKING_KEYS:
            self._board.press(key, self._view)
        elif not (
            self.take_shortcut(key, self._options)
            or (key == "escape" and self._board.presenter.stop_inspecting())
        ):
            super().press(key)

    @cached_property
    def _commands(self) -> dict[str, Callable[[], None]]:
        cursor = self.cursor
        return {
            **cursor.keys,
            "=": partial(cursor.change_speed, 1),
            "p": self._play_on,
            "r": self._review,
            "s": lambda: open_story(self.app, cursor.playback.story),
        }

    def scroll(self, by: int) -> None:
        self.cursor.wind(by)

    def _review(self) -> None:
        if self._is_over_its_review:
            self.close()
        else:
            self.app.show(ReviewRequest(self._log))

    def _play_on(self) -> None:
        self.app.show(play_on(self._match.steps[self.cursor.at].after, self._board.presenter.teller.names))

    def keys(self) -> Sequence[KeyHelp]:
        playing = [KeyHelp("Space", "pause"), KeyHelp("+-", f"speed {self.cursor.speed:g}{glyphs.TIMES}")]
        return [
            KeyHelp(LEFT_RIGHT, "step"),
            *(playing if self.cursor.is_playing else [KeyHelp("Space", "play")]),
            KeyHelp("f", "next fight"),
            *shortcuts(self._options)[:2],
            KeyHelp("p", "play on"),
            KeyHelp("Tab", "look around"),
            *shortcuts(self._options)[2:],
        ]

    def all_keys(self) -> Sequence[KeyHelp]:
        return [
            KeyHelp(LEFT_RIGHT, "a step back or on"),
            KeyHelp("PgUp PgDn", "ten steps"),
            KeyHelp("Home End", "the start or the end"),
            KeyHelp("f", "the next fight"),
            KeyHelp("Space", "play or pause"),
            KeyHelp("+ -", "faster or slower"),
            KeyHelp("Tab", "look around"),
            KeyHelp("s", "the story so far"),
            KeyHelp("p", "play on from here against the computer"),
            *shortcuts(self._options),
        ]

    def legend(self) -> Sequence[Symbol]:
        return self._board.legend()

    @property
    def title(self) -> str:
        return "Replay"

    @property
    def _view(self) -> View[Any]:
        return replace(self.cursor.view, seat=self._seat)

    def draw(self, window: Region) -> None:
        parts = frame(window)
        self._board.draw(parts.board, self._view)
        draw_story(self.app, self.cursor.playback.story, parts)
        end = self.draw_header(parts.header, "Replay") + 2
        mark = parts.header.part(end, 0).line(0, [self._mark])
        mark.on_click(partial(self.press, "v"))
        _draw_timeline(parts.news if parts.pane else parts.header.part(end + mark.width + 1, 0), self.cursor)
        if parts.pane:
            parts.header.part(end + mark.width, 0).inset(1).line(0, self._log.name, "muted", "right")
        self.draw_footer(window.row(-1))

    @property
    def _mark(self) -> tuple[str, str]:
        words, ink = standing_of(self._match)
        return {"alarm": f" {glyphs.NO} {words} ", "good": f"{glyphs.YES} {words}"}.get(ink, words), ink


def _draw_timeline(row: Region, cursor: ReplayCursor) -> None:
    count = f"{cursor.at:>{len(str(cursor.last))}}/{cursor.last}"
    row.inset(1).line(0, count, "muted", "right")
    track = row.part(1, 0, row.width - len(count) - 3, 1)
    columns = [round(n * (track.width - 1) / max(1, cursor.last)) for n in range(cursor.last + 1)]
    track.write(0, 0, glyphs.RULE * track.width, "line")
    track.write(0, 0, glyphs.HEAVY_RULE * columns[cursor.at], "gold")
    for n in cursor.fights if track.width > cursor.last / 2 else ():
        track.write(columns[n], 0, glyphs.PIP, "monster")
    track.write(columns[cursor.at], 0, glyphs.CHIP, "strong")
    for x in range(track.width):
        track.part(x, 0, 1).on_click(partial(cursor.go_to, round(x * cursor.last / (track.width - 1))))
