"""Draws a match in play, and turns keys and clicks into its calls."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from cli.app.presenter import View
from cli.app.table.in_play import Attention, MatchInPlay
from cli.app.table.key_guard import (
    CONFIRMING_KEYS,
    NOT_PLAYED,
    TIME_TO_SEE_THE_SCORE,
    TOO_FAST,
    SpareKeyGuard,
    StrayTextGuard,
)
from cli.app.table.notices import Tone
from cli.screen import layout
from cli.screen.board import board_for
from cli.screen.dialogs import OptionRow
from cli.screen.draw.canvas import Canvas, Region
from cli.screen.draw.text import Text, width
from cli.screen.layout import Frame
from cli.screen.legend import KeyHelp, Symbol
from cli.screen.match import status
from cli.screen.match.chat import ChatLine
from cli.screen.match.key_guide import KeyGuide
from cli.screen.match.menu import MatchMenu
from cli.screen.match.runner import TableRunner, TableScreen
from cli.screen.match.story import draw_endings, draw_notice, draw_story, notice_of, open_story, text_of
from cli.screen.match.welcome import Greeting, Reading, Readings, TipBox
from cli.screen.screen import FRAME_SECONDS
from cli.words import TITLES
from netplay.events import Chatted, Ended, Stepped, TableEvent, TakeBackAsked, TurnCame

_HOW_TO_CHAT = "Nothing was played or sent. To chat, press t first, and then type."


class MatchScreen(TableScreen):
    def __init__(self, runner: TableRunner, in_play: Callable[..., MatchInPlay] = MatchInPlay) -> None:
        super().__init__(runner)
        assert self.state.started
        self.started = started = self.state.started
        self.board = board_for(started.game, self.state.teller)
        self.match = in_play(self.app, runner.opened, self.board.presenter, self)
        self.news = self.match.news
        self.menu = MatchMenu(runner, started, self.news, self._show_story)
        self.guard, self._stray_text = SpareKeyGuard(self.app.clock), StrayTextGuard(self.app.clock)
        self._keys = KeyGuide(self.match, self.board, self.menu)
        is_a_surprise = self.state.is_online and runner.has_interrupted
        self._readings = Readings(
            self.app, self.match, with_a_greeting=runner.opened.is_a_meeting or is_a_surprise
        )
        self._endings: OptionRow | None = None
        self.app.adopt(self.board.looks)

    @property
    def view(self) -> View[Any]:
        return self.match.view

    @property
    def endings(self) -> OptionRow | None:
        """What can be done next, once the end has been shown."""
        return self._endings if self.match.is_finished else None

    @property
    def attention(self) -> Attention:
        top = self.app.screens[-1]
        if isinstance(top, Reading):
            return top.attention
        return Attention.TABLE if top is self else Attention.ELSEWHERE

    # What the table says

    def opened(self) -> None:
        self._readings.open_next()

    def receive(self, event: TableEvent) -> None:
        self.match.follow(event)
        match event:
            case Stepped(catching_up=True) if isinstance(top := self.app.screens[-1], Greeting):
                top.close()  # The match is not new after all.
            case Ended() if not self.state.was_signed_later:
                self.menu.withdraw_the_question()
                self._withdraw_any_tip()
            case TakeBackAsked():
                self._withdraw_any_tip()
            case Chatted(seat, catching_up=False) if seat != self.state.seat:
                said = self.match.story.chapters[-1]
                if width(text_of(self.match.story, said)) > self.app.size[0] - 2:
                    self.news.notice = said

    def _withdraw_any_tip(self) -> None:
        """It would hide a rival's wish, or what can be done after the match."""
        for tip in [screen for screen in self.app.screens if isinstance(screen, TipBox)]:
            self.app.withdraw(tip)

    def asked(self, turn: TurnCame) -> None:
        self.guard.new_question()
        if self.match.may_show_a_tip:
            self._readings.offer_a_tip(turn.game)

    def finished(self) -> None:
        self._endings = self.make_endings()
        self.guard.new_question(TIME_TO_SEE_THE_SCORE)

    def make_endings(self) -> OptionRow:
        return OptionRow(self.app, self.menu.after_the_match())

    def tick(self) -> None:
        self.match.tick()
        self._readings.mention_the_window()

    def still_for(self) -> float | None:
        return self.match.still_for(FRAME_SECONDS)

    # What the player does

    def press(self, key: str) -> None:
        is_text = self._is_stray_text(key)
        was_running = self.match.interrupt()
        if is_text:
            if key == "enter":
                self.guard.dialog_closed()
                self.news.flash(_HOW_TO_CHAT if self.state.is_online else NOT_PLAYED, Tone.WARNING)
        elif key in ("escape", "q"):
            self._escape(key)
        elif key == "t" and self.state.is_online:
            self.app.open(ChatLine(self.app, self.runner.drafts))
        elif action := next((action for action in self.menu.offered() if action.key == key), None):
            self.app.show(self.menu.take(action))
        elif key == "r" and self.match.may_run_on:
            if not was_running:
                self.match.run_on()
        elif self._reaches_the_table(key):
            self.handle_key(key)

    def paste(self, text: str) -> None:
        self._stray_text.note_text()

    def _is_stray_text(self, key: str) -> bool:
        """Any key will do to skip ahead, or to hold a turn that would play itself."""
        playback = self.match.playback
        if (playback.is_busy and not playback.is_waiting) or self.match.autoplay.can_be_stopped:
            return self._stray_text.is_text(key, {key})
        named = " ".join(each.keys for each in (*self.all_keys(), *self.keys()))
        return self._stray_text.is_text(key, re.findall(r"\b[a-z]\b", named))

    def click(self, canvas: Canvas, x: int, y: int) -> None:
        self._stray_text.forget()
        if not any(rect.holds(x, y) for rect in canvas.places["table"]):
            self.play(canvas.click(x, y))
            return
        self.match.interrupt()
        if self._reaches_the_table("click"):
            self.news.notice = None
            self.play(canvas.click(x, y))

    def scroll(self, by: int) -> None:
        if by < 0:
            self._show_story()

    def uncovered(self) -> None:
        self.guard.dialog_closed()
        self.match.autoplay.consider(self.match.turn)
        self._readings.open_next()

    def _show_story(self) -> None:
        open_story(self.app, self.match.story)

    def _escape(self, key: str) -> None:
        if key == "escape" and self.news.notice:
            self.news.notice = None
        elif key == "q" and self.endings:
            self.close()
        elif key == "q" or not self.board.presenter.stop_inspecting():
            self.menu.open()

    def _reaches_the_table(self, key: str) -> bool:
        """While a step is played out, a key skips ahead. One that only selects then does its work too."""
        was_busy, is_confirming = self.match.playback.is_busy, key in CONFIRMING_KEYS
        if self.match.playback.is_waiting and is_confirming:
            self.match.playback.throw()
        else:
            self.match.playback.skip()
        is_spare = self.guard.is_spare(key)
        if is_spare and self.guard.has_held_long:
            self.news.flash(TOO_FAST, Tone.WARNING)
        return not is_spare and not (was_busy and is_confirming)

    def handle_key(self, key: str) -> None:
        self.news.notice = None
        if self.endings and self.endings.press(key):
            return
        if key == "h":
            self.match.hint()
        else:
            self.play(self.board.press(key, self.view))

    def play(self, action: str | None) -> None:
        if self.endings:
            self.endings.take(action)
        elif action:
            self.match.play(action)

    def closed(self) -> None:
        self.match.close()
        super().closed()

    # What the player sees

    @property
    def title(self) -> str:
        is_mine = self.match.turn or self.match.playback.is_waiting
        return "Your turn" if is_mine else TITLES[self.started.game.name]

    @property
    def alert(self) -> Text:
        return status.alert(self.state, self.match.turn is not None)

    def draw(self, window: Region) -> None:
        parts = layout.frame(window)
        self.draw_table(parts.board)
        end = self.draw_header(parts.header, self._lead, is_crowded=bool(self.state.seconds_left))
        status.draw_right_of(end, parts.header, self.state, end_is_shown=bool(self.endings))
        self.draw_story(parts)
        self.draw_footer(parts.footer, "menu")
        notice = notice_of(self.match) if self.news.notice else None
        if self.endings:
            draw_endings(
                self.endings, self.match.standing, notice, parts, is_pinned=bool(self.started.series)
            )
        elif notice:
            draw_notice(notice, parts)

    def draw_table(self, region: Region) -> None:
        region.mark("table")
        self.board.draw(region, self.view)

    @property
    def _lead(self) -> Text:
        if self.state.ended and self.endings:
            return status.outcome(self.state, self.state.ended)
        return status.whose_turn(self.state, self.view, self.match.playback.mover)

    def draw_story(self, parts: Frame) -> None:
        draw_story(self.app, self.match.story, parts, self.news.notice)

    def keys(self) -> Sequence[KeyHelp]:
        return () if self.endings else self._keys.footer(self.view)

    def all_keys(self) -> Sequence[KeyHelp]:
        return self._keys.help()

    def legend(self) -> Sequence[Symbol]:
        return self.board.legend()
