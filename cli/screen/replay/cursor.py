"""A place in a recorded match, and the ways to move it."""

from functools import cached_property, partial
from typing import Any

from cli.screen.app import App
from cli.screen.board_interface import Board
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.match.playback import Playback
from cli.words import fights, story
from netplay.replay import Replay

_SPEEDS = (0.5, 1, 2, 4, 8)
_REST_BETWEEN_STEPS = 0.6


class ReplayCursor:
    def __init__(self, app: App, board: Board[Any], match: Replay, at: int) -> None:
        self._app, self._board, self._match = app, board, match
        self._lines = [story(board.presenter.teller, step) for step in match.steps]
        self._rested_from: float | None = None
        self.last = len(match.steps) - 1
        self.speed = 1.0
        self.go_to(at)

    def go_to(self, n: int) -> None:
        self.at, self.is_playing = max(0, min(self.last, n)), False
        self.playback = Playback(self._app, self._board, self._match.started.game)
        for step, lines in zip(self._match.steps[: self.at + 1], self._lines, strict=False):
            self.playback.add_past_step(step, lines)
        self._end_if_due()
        self.playback.skip()

    def wind(self, steps: int) -> None:
        self.go_to(self.at + steps)

    def step_on(self) -> None:
        self.playback.skip()
        self._rested_from = None
        if self.at < self.last:
            self.at += 1
            self.playback.add_step(self._match.steps[self.at])
            self._end_if_due()

    def _end_if_due(self) -> None:
        if self.at == self.last and self._match.ended:
            self.playback.add_ending(self._match.ended)

    @cached_property
    def _fights(self) -> list[int]:
        return fights(self._board.presenter.teller, self._match.steps)

    def next_fight(self) -> None:
        if later := [n for n in self._fights if n > self.at]:
            self.go_to(later[0] - 1)
            self.step_on()

    def play_or_pause(self) -> None:
        if self.at == self.last:
            self.go_to(0)
        self.is_playing = not self.is_playing
        if self.is_playing:
            self.step_on()

    def change_speed(self, by: int) -> None:
        self.speed = _SPEEDS[max(0, min(len(_SPEEDS) - 1, _SPEEDS.index(self.speed) + by))]

    def tick(self) -> None:
        self.is_playing &= self.at < self.last
        if self.is_playing and not self.playback.is_busy and self.still_for() == 0:
            self.step_on()
        self.playback.haste = self.speed
        self.playback.tick()
        if self._rested_from is None and not self.playback.is_busy:
            self._rested_from = self._app.clock()

    def still_for(self) -> float | None:
        if not self.is_playing or self._rested_from is None:
            return self.playback.still_for()
        rest = _REST_BETWEEN_STEPS * (1 if self._app.pace else 3) / self.speed
        return max(0, self._rested_from + rest - self._app.clock())

    def draw_timeline(self, row: Region) -> None:
        count = f"{self.at:>{len(str(self.last))}}/{self.last}"
        row.inset(1).line(0, count, "muted", "right")
        track = row.part(1, 0, row.width - len(count) - 3, 1)
        columns = [round(n * (track.width - 1) / max(1, self.last)) for n in range(self.last + 1)]
        track.write(0, 0, glyphs.RULE * track.width, "line")
        track.write(0, 0, glyphs.HEAVY_RULE * columns[self.at], "gold")
        for n in self._fights if track.width > self.last / 2 else ():
            track.write(columns[n], 0, glyphs.PIP, "monster")
        track.write(columns[self.at], 0, glyphs.CHIP, "strong")
        for x in range(track.width):
            track.part(x, 0, 1).on_click(partial(self.go_to, round(x * self.last / (track.width - 1))))
