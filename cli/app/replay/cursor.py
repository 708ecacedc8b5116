"""A place in a recorded match, and the ways to move it."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Literal

from cli.app.app import App
from cli.app.presenter import Presenter, View
from cli.app.table.playback import Playback
from cli.words import fights, story
from netplay.replay import Replay, load
from netplay.trouble import Kind, Trouble

_SPEEDS = (0.5, 1, 2, 4, 8)
_REST_BETWEEN_STEPS = 0.6


def load_steps(log: Path) -> Replay:
    match = load(log)
    if not match.steps:
        raise Trouble(Kind.BAD_LOG if match.fault else Kind.FILE, match.fault or f"{log} holds no step yet.")
    return match


def standing_of(match: Replay) -> tuple[str, Literal["good", "warning", "alarm"]]:
    """How far its log can be trusted, in a few words."""
    if match.fault:
        return "does not verify", "alarm"
    if (ended := match.ended) and not ended.sealed:
        is_abandoned = ended.result.reason == "abandoned"
        return "abandoned: one player's word" if is_abandoned else "ending not signed", "warning"
    return "verified" if match.finished else "verified, unfinished", "good"


class ReplayCursor:
    def __init__(self, app: App, presenter: Presenter[Any], match: Replay, at: int) -> None:
        self._app, self._presenter, self._match = app, presenter, match
        self._lines = [story(presenter.teller, step) for step in match.steps]
        self._rested_from: float | None = None
        self.last = len(match.steps) - 1
        self.speed = 1.0
        self.go_to(at)

    @property
    def keys(self) -> dict[str, Callable[[], None]]:
        """The keys that move it, under any front end."""
        return {
            "right": self.step_on,
            "enter": self.step_on,
            "left": partial(self.wind, -1),
            "pageup": partial(self.wind, -10),
            "pagedown": partial(self.wind, 10),
            "home": partial(self.go_to, 0),
            "end": partial(self.go_to, self.last),
            "space": self.play_or_pause,
            "f": self.next_fight,
            "+": partial(self.change_speed, 1),
            "-": partial(self.change_speed, -1),
        }

    def go_to(self, n: int) -> None:
        self.at, self.is_playing = max(0, min(self.last, n)), False
        self.playback = Playback(self._app, self._presenter, self._match.started.game)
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
    def fights(self) -> list[int]:
        return fights(self._presenter.teller, self._match.steps)

    def next_fight(self) -> None:
        if later := [n for n in self.fights if n > self.at]:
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
        if self.is_playing and not self.playback.is_busy and self.seconds_to_wait == 0:
            self.step_on()
        self.playback.haste = self.speed
        self.playback.tick()
        if self._rested_from is None and not self.playback.is_busy:
            self._rested_from = self._app.clock()

    @property
    def seconds_to_wait(self) -> float | None:
        """Until the next step plays itself; None unless it rests between two."""
        if not self.is_playing or self._rested_from is None:
            return None
        rest = _REST_BETWEEN_STEPS * (1 if self._app.pace else 3) / self.speed
        return max(0, self._rested_from + rest - self._app.clock())

    @property
    def view(self) -> View[Any]:
        ended = self._match.ended
        return replace(self.playback.view, replay=True, sealed=not ended or ended.sealed)
