"""Steps through a log, on the same table as in play."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from cli import launch
from cli.options import Options
from cli.screen import glyphs
from cli.screen.app import App
from cli.screen.board import View, board_for
from cli.screen.canvas import Region
from cli.screen.dialogs import Notice
from cli.screen.layout import frame
from cli.screen.legend import KeyHelp, Symbol
from cli.screen.match.asides import draw_story, show_story
from cli.screen.match.playback import Playback
from cli.screen.page import LEFT_RIGHT, Page
from cli.screen.pages.matches import LOG_KEYS, show_export, show_verdict
from cli.screen.routes import open_command
from cli.words import story, teller_for
from netplay import replay
from netplay.replay import Replay
from netplay.trouble import Kind, Trouble

_SPEEDS = (0.5, 1, 2, 4, 8)
_REST_BETWEEN_STEPS = 0.6
_LOOKING_KEYS = ("tab", "s-tab", "up", "down")


def open_replay(app: App, options: Options) -> Page:
    log = launch.chosen_log(options)
    return ReplayPage(app, load_steps(log), log)


def load_steps(log: Path) -> Replay:
    match = replay.load(log)
    if not match.steps:
        raise Trouble(Kind.BAD_LOG if match.fault else Kind.FILE, match.fault or f"{log} holds no step yet.")
    return match


class ReplayPage(Page):
    def __init__(self, app: App, match: Replay, log: Path, at: int = 0) -> None:
        super().__init__(app)
        self._match, self._log = match, log
        self._last = len(match.steps) - 1
        self._board = board_for(match.started.game, teller_for(match.started.game, match.started.names))
        self._lines = [story(self._board.teller, step) for step in match.steps]
        self._speed = 1.0
        self._is_playing = False
        self._rested_from: float | None = None
        app.adopt(self._board.looks)
        self.go_to(at)

    # Moving through the match

    def go_to(self, n: int) -> None:
        self.at = max(0, min(self._last, n))
        self._playback = Playback(self.app, self._board, self._match.started.game)
        for step, lines in zip(self._match.steps[: self.at + 1], self._lines, strict=False):
            self._playback.add_past_step(step, lines)
        if self.at == self._last and self._match.ended:
            self._playback.add_ending(self._match.ended.result, at_once=True)
        self._playback.skip()

    def _step_on(self) -> None:
        self._playback.skip()
        self._rested_from = None
        if self.at < self._last:
            self.at += 1
            self._playback.add_step(self._match.steps[self.at])
            if self.at == self._last and self._match.ended:
                self._playback.add_ending(self._match.ended.result)

    @cached_property
    def _fights(self) -> list[int]:
        return [
            n for n, step in enumerate(self._match.steps) if any(b.fight for b in self._board.beats(step))
        ]

    def _next_fight(self) -> None:
        if later := [n for n in self._fights if n > self.at]:
            self.go_to(later[0] - 1)
            self._step_on()

    def _play_or_pause(self) -> None:
        self._is_playing = not self._is_playing
        if self._is_playing and self.at == self._last:
            self.go_to(0)
        if self._is_playing:
            self._step_on()

    def _change_speed(self, by: int) -> None:
        self._speed = _SPEEDS[max(0, min(len(_SPEEDS) - 1, _SPEEDS.index(self._speed) + by))]

    def tick(self) -> None:
        self._is_playing &= self.at < self._last and self is self.app.pages[-1]
        if self._is_playing and not self._playback.is_busy and self.still_for() == 0:
            self._step_on()
        self._playback.haste = self._speed
        self._playback.tick()
        if self._rested_from is None and not self._playback.is_busy:
            self._rested_from = self.app.clock()

    def still_for(self) -> float | None:
        if not self._is_playing or self._rested_from is None:
            return self._playback.still_for()
        rest = _REST_BETWEEN_STEPS * (1 if self.app.pace else 3) / self._speed
        return max(0, self._rested_from + rest - self.app.clock())

    # Keys

    def press(self, key: str) -> None:
        jumps = {
            "left": self.at - 1,
            "pageup": self.at - 10,
            "pagedown": self.at + 10,
            "home": 0,
            "end": self._last,
        }
        if key in jumps:
            self._jump(jumps[key])
        elif key in self._commands:
            self._commands[key]()
        elif key in _LOOKING_KEYS:
            self._board.press(key, self._view)
        elif key != "escape" or not self._board.back():
            super().press(key)

    def _jump(self, n: int) -> None:
        self._is_playing = False
        self.go_to(n)

    @cached_property
    def _commands(self) -> dict[str, Callable[[], None]]:
        return {
            "right": self._step_on,
            "enter": self._step_on,
            "space": self._play_or_pause,
            "f": self._next_fight,
            "+": partial(self._change_speed, 1),
            "=": partial(self._change_speed, 1),
            "-": partial(self._change_speed, -1),
            "p": self._play_on,
            "r": partial(open_command, self.app, replace(self.app.options, command="review", file=self._log)),
            "v": partial(show_verdict, self.app, self._match, self._log),
            "e": partial(show_export, self.app, self._match, self._log),
            "s": lambda: show_story(self.app, self._playback.story),
        }

    def scroll(self, by: int) -> None:
        self._jump(self.at + by)

    def _play_on(self) -> None:
        from cli.screen.pages.play_on import offer_to_play_on

        game = self._match.steps[self.at].after
        if game.result:
            self.app.open(
                Notice(self.app, "Play on", "The match is over here. Step back to play on from there.")
            )
        else:
            offer_to_play_on(self.app, game, self._board.teller.names)

    def keys(self) -> Sequence[KeyHelp]:
        playing = [KeyHelp("Space", "pause"), KeyHelp("+-", f"speed {self._speed:g}{glyphs.TIMES}")]
        return [
            KeyHelp(LEFT_RIGHT, "step"),
            *(playing if self._is_playing else [KeyHelp("Space", "play")]),
            KeyHelp("f", "next fight"),
            LOG_KEYS[0],
            KeyHelp("p", "play on"),
            KeyHelp("Tab", "look around"),
            *LOG_KEYS[1:],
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
            *LOG_KEYS,
        ]

    def legend(self) -> Sequence[Symbol]:
        return self._board.legend()

    # Drawing

    @property
    def title(self) -> str:
        return "Replay"

    @property
    def _view(self) -> View[Any]:
        shown = self._playback
        names = self._board.teller.names
        return View(
            shown.game, names, beat=shown.beat, progress=shown.progress, result=shown.result, replay=True
        )

    def draw(self, window: Region) -> None:
        parts = frame(window)
        self._board.draw(parts.board, self._view)
        draw_story(self.app, self._playback.story, parts)
        end = self.draw_header(parts.header, "Replay") + 2
        mark = parts.header.part(end, 0).line(0, [self._mark])
        mark.on_click(self._commands["v"])
        self._draw_timeline(parts.news if parts.pane else parts.header.part(end + mark.width + 1, 0))
        if parts.pane:
            parts.header.part(end + mark.width, 0).inset(1).line(0, self._log.name, "muted", "right")
        self.draw_footer(window.row(-1))

    @property
    def _mark(self) -> tuple[str, str]:
        if self._match.fault:
            return f" {glyphs.NO} does not verify ", "alarm"
        return f"{glyphs.YES} verified" + ("" if self._match.finished else ", unfinished"), "good"

    def _draw_timeline(self, row: Region) -> None:
        count = f"{self.at:>{len(str(self._last))}}/{self._last}"
        row.inset(1).line(0, count, "muted", "right")
        track = row.part(1, 0, row.width - len(count) - 3, 1)
        columns = [round(n * (track.width - 1) / max(1, self._last)) for n in range(self._last + 1)]
        track.write(0, 0, glyphs.RULE * track.width, "line")
        track.write(0, 0, glyphs.HEAVY_RULE * columns[self.at], "gold")
        for n in self._fights if track.width > self._last / 2 else ():
            track.write(columns[n], 0, glyphs.PIP, "monster")
        track.write(columns[self.at], 0, glyphs.CHIP, "strong")
        for x in range(track.width):
            track.part(x, 0, 1).on_click(partial(self._jump, round(x * self._last / (track.width - 1))))
