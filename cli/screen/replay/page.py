"""Steps through a log, on the same table as in play."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from cli.app import launch
from cli.app.presenter import View
from cli.requests import ReplayRequest, ReviewRequest, ShareRequest
from cli.screen.app import App
from cli.screen.board import board_for
from cli.screen.dialogs import ChoiceDialog, Notice, Option
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.layout import frame
from cli.screen.legend import KeyHelp, Symbol
from cli.screen.match import outlining
from cli.screen.match.taps import inspection
from cli.screen.outline import Block, Button, ButtonGroup, Outline, Scale
from cli.screen.page import LEFT_RIGHT, Page
from cli.screen.pages.files import download_log
from cli.screen.replay.cursor import ReplayCursor
from cli.screen.replay.matches import log_keys, show_export, show_verdict
from cli.words import teller_for
from netplay import replay
from netplay.replay import Replay
from netplay.storage.matches import seat_of
from netplay.trouble import Kind, Trouble

_LOOKING_KEYS = ("tab", "s-tab", "up", "down")


def open_replay(app: App, request: ReplayRequest) -> Page:
    log = launch.chosen_log(request)
    page = ReplayPage(app, load_steps(log), log)
    if request.at_end:
        page.cursor.go_to(page.cursor.last)
    return page


def load_steps(log: Path) -> Replay:
    match = replay.load(log)
    if not match.steps:
        raise Trouble(Kind.BAD_LOG if match.fault else Kind.FILE, match.fault or f"{log} holds no step yet.")
    return match


class ReplayPage(Page):
    def __init__(
        self, app: App, match: Replay, log: Path, at: int = 0, over_its_review: bool = False
    ) -> None:
        super().__init__(app)
        self._match, self._log = match, log
        self._seat = None if match.local else seat_of(log)
        self._is_over_its_review = over_its_review
        self._board = board_for(match.started.game, teller_for(match.started.game, match.started.names))
        self.cursor = ReplayCursor(app, self._board, match, at)
        app.adopt(self._board.looks)

    def tick(self) -> None:
        self.cursor.is_playing &= self is self.app.pages[-1]
        self.cursor.tick()

    def still_for(self) -> float | None:
        return self.cursor.still_for()

    def press(self, key: str) -> None:
        if key in self._commands:
            self._commands[key]()
        elif key in _LOOKING_KEYS:
            self._board.press(key, self._view)
        elif key != "escape" or not self._board.presenter.stop_inspecting():
            super().press(key)

    @cached_property
    def _commands(self) -> dict[str, Callable[[], None]]:
        cursor = self.cursor
        return {
            "right": cursor.step_on,
            "enter": cursor.step_on,
            "left": partial(cursor.wind, -1),
            "pageup": partial(cursor.wind, -10),
            "pagedown": partial(cursor.wind, 10),
            "home": partial(cursor.go_to, 0),
            "end": partial(cursor.go_to, cursor.last),
            "space": cursor.play_or_pause,
            "f": cursor.next_fight,
            "+": partial(cursor.change_speed, 1),
            "=": partial(cursor.change_speed, 1),
            "-": partial(cursor.change_speed, -1),
            "p": self._play_on,
            "r": self._review,
            "w": partial(self.app.show, ShareRequest(self._log)),
            "v": partial(show_verdict, self.app, self._match, self._log),
            "d": partial(download_log, self.app, self._log),
            "e": partial(show_export, self.app, self._match, self._log),
            "s": lambda: cursor.playback.story.open(self.app),
        }

    def scroll(self, by: int) -> None:
        self.cursor.wind(by)

    def _review(self) -> None:
        if self._is_over_its_review:
            self.close()
        else:
            self.app.show(ReviewRequest(self._log))

    def _play_on(self) -> None:
        from cli.screen.replay.play_on import offer_to_play_on

        game = self._match.steps[self.cursor.at].after
        if game.result:
            self.app.open(
                Notice(self.app, "Play on", "The match is over here. Step back to play on from there.")
            )
        else:
            offer_to_play_on(self.app, game, self._board.presenter.teller.names)

    def keys(self) -> Sequence[KeyHelp]:
        playing = [KeyHelp("Space", "pause"), KeyHelp("+-", f"speed {self.cursor.speed:g}{glyphs.TIMES}")]
        return [
            KeyHelp(LEFT_RIGHT, "step"),
            *(playing if self.cursor.is_playing else [KeyHelp("Space", "play")]),
            KeyHelp("f", "next fight"),
            *log_keys(self.app)[:2],
            KeyHelp("p", "play on"),
            KeyHelp("Tab", "look around"),
            *log_keys(self.app)[2:],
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
            *log_keys(self.app),
        ]

    def legend(self) -> Sequence[Symbol]:
        return self._board.legend()

    @property
    def title(self) -> str:
        return "Replay"

    @property
    def _view(self) -> View[Any]:
        shown = self.cursor.playback
        names = self._board.presenter.teller.names
        return View(
            shown.game,
            names,
            self._seat,
            beat=shown.beat,
            progress=shown.progress,
            result=shown.result,
            replay=True,
            bare=self.app.is_bare,
            sealed=not self._match.ended or self._match.ended.sealed,
        )

    def draw(self, window: Region) -> None:
        parts = frame(window)
        self._board.draw(parts.board, self._view)
        self.cursor.playback.story.draw(self.app, parts)
        end = self.draw_header(parts.header, "Replay") + 2
        mark = parts.header.part(end, 0).line(0, [self._mark])
        mark.on_click(self._commands["v"])
        self.cursor.draw_timeline(parts.news if parts.pane else parts.header.part(end + mark.width + 1, 0))
        if parts.pane:
            parts.header.part(end + mark.width, 0).inset(1).line(0, self._log.name, "muted", "right")
        self.draw_footer(window.row(-1))

    def draw_table(self, region: Region) -> None:
        self._board.draw(region, self._view)

    def outline(self) -> Outline:
        cursor, inspected = self.cursor, self._board.presenter.inspected(self._view)
        recent = outlining.recent(cursor.playback)
        keys = [KeyHelp("f", "next fight"), *log_keys(self.app)[:2]]
        if cursor.is_playing:
            keys[1:] = [KeyHelp("-", "slower"), KeyHelp("+", "faster")]
        body: list[Block] = [
            *([inspection(inspected)] if inspected else outlining.latest(recent)),
            Scale("Step", cursor.at, cursor.last, cursor.go_to),
            ButtonGroup(self.key_buttons(keys), "grid"),
        ]
        buttons = [
            Button("Previous", self._commands["left"] if cursor.at else None),
            Button("Pause" if cursor.is_playing else "Play", cursor.play_or_pause, name="play"),
            Button("Next", cursor.step_on if cursor.at < cursor.last else None, is_main=True),
        ]
        return Outline(
            "Replay",
            body,
            buttons,
            status=[
                [("Replay ", "title"), self._mark],
                f"Speed {cursor.speed:g}{glyphs.TIMES}" if cursor.is_playing else "",
            ],
            tools=[Button("More", self._offer_more)],
            table=outlining.board_in_words(self._board.presenter.teller, cursor.playback.settled),
            news=outlining.news_of(recent[-1:], *inspected),
        )

    def _offer_more(self) -> None:
        keys = [KeyHelp("s", "The story so far"), KeyHelp("p", "Play on from here"), *log_keys(self.app)[2:]]
        options = [Option(key.does.capitalize(), self._commands[key.keys]) for key in keys]
        options.append(Option("Legend", partial(self.app.open_help, self)))
        self.app.open(ChoiceDialog(self.app, "The replay", "", options))

    @property
    def _mark(self) -> tuple[str, str]:
        if self._match.fault:
            return f" {glyphs.NO} does not verify ", "alarm"
        if (ended := self._match.ended) and not ended.sealed:
            return (
                "abandoned: one player's word" if ended.result.reason == "abandoned" else "ending not signed"
            ), "warning"
        return f"{glyphs.YES} verified" + ("" if self._match.finished else ", unfinished"), "good"
