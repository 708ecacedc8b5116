"""A match in play. It hands each event, key and drawing to the part in this package whose job that is."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from cli.app.presenter import View
from cli.app.table import standings
from cli.requests import HostRequest, JoinRequest
from cli.screen import layout
from cli.screen.board import board_for
from cli.screen.dialogs import OptionRow
from cli.screen.draw.canvas import Canvas, Region
from cli.screen.draw.text import Text
from cli.screen.layout import Frame
from cli.screen.legend import KeyHelp, Symbol
from cli.screen.match import status
from cli.screen.match.autoplay import Autoplay
from cli.screen.match.chat import ChatLine
from cli.screen.match.hints import Hints
from cli.screen.match.key_guard import CONFIRMING_KEYS, SpareKeyGuard, StrayTextGuard
from cli.screen.match.key_guide import KeyGuide
from cli.screen.match.menu import MatchMenu
from cli.screen.match.news import News
from cli.screen.match.outlining import MatchOutliner
from cli.screen.match.playback import Playback
from cli.screen.match.runner import TablePage, TableRunner
from cli.screen.match.story import draw_endings, draw_notice
from cli.screen.match.taps import Taps
from cli.screen.match.welcome import Greeting, Reading, Readings, TipBox, Welcome
from cli.screen.outline import Button, Outline
from cli.sound import Cue
from cli.words import CUT_SHORT, TITLES, story
from cli.words import table as words
from engine import Result
from netplay.events import (
    Ended,
    MoveSent,
    RivalMoved,
    Stepped,
    TableEvent,
    TimeUp,
    TurnCame,
    Venue,
    Voided,
    Warned,
)

_STEPS_BEHIND_AT_EASE = 3
_A_WAIT = 2.0
"""After so many seconds without a key, my turn is worth a sound."""
_TIME_TO_SEE_THE_SCORE = 1.0
_TOO_FAST = "Not so fast! So that no move is made by accident, pause and then press once."
_HOW_TO_CHAT = "Nothing was played or sent. To chat, press t first, and then type."
_NO_TYPING_HERE = "Nothing was played, since letters came before that Enter. Press it again to play."
_LINE_IS_KEPT = "The chat line has kept it."


class MatchPage(TablePage):
    """`state` is as new as the last event. `playback`, `turn` and `endings` are as far as the eye has got."""

    def __init__(self, runner: TableRunner) -> None:
        super().__init__(runner)
        assert self.state.started
        self.started = started = self.state.started
        self.board = board_for(started.game, self.state.teller)
        self.playback = Playback(self.app, self.board, started.game)
        self.autoplay = Autoplay(self.app, self.state.teller)
        self.guard = SpareKeyGuard(self.app.clock)
        self._stray_text = StrayTextGuard(self.app.clock)
        self.turn: TurnCame | None = None
        self.endings: OptionRow | None = None
        """What can be done next, once the end has been shown."""
        self.standing = ""
        """What the result adds up to, once the end has been shown."""
        self.news = News(self.app, self.state, self.playback)
        self.menu = MatchMenu(runner, started, self.news, self._show_story)
        self.hints = Hints(self.app, self.board, self.news, are_allowed=started.against_computer)
        self._keys = KeyGuide(self.state, self.board, self.playback, self.autoplay, self.hints, self.menu)
        self._outliner = MatchOutliner(self.state, self.board, self.playback, self.autoplay, self.news)
        self._readings = Readings(self.app, self.state, started)
        self._taps = Taps(self.board)
        self._to_read: list[Reading] = []
        self._was_reading = self._owes_a_clock_start = False
        self._last_input = self.app.clock()
        self.app.adopt(self.board.looks)

    @property
    def view(self) -> View[Any]:
        playback = self.playback
        return View(
            playback.game,
            self.state.names,
            self.started.seat,
            self.started.people,
            turn=self.turn,
            beat=playback.beat,
            progress=playback.progress,
            waiting=playback.is_waiting,
            sending=playback.suspense,
            clock=self.app.clock() if self.app.pace and playback.is_moving else 0.0,
            result=playback.result,
            bare=self.app.is_bare,
            sealed=not self.state.ended or self.state.ended.sealed,
            away=self.state.rival_is_away or self.state.is_cut_off or self.state.rival_is_reading,
        )

    # What the table says

    def opened(self) -> None:
        for term in (*words.terms(self.started), *standings.before_a_rematch(self.state)):
            self.playback.story.remark(term, "muted")
        if complaint := self.app.take_complaint():
            self.news.warn(complaint)
        is_a_meeting = isinstance(self.runner.request, HostRequest | JoinRequest)
        is_a_surprise = self.state.is_online and self.runner.has_interrupted
        self._to_read = self._readings.opening(
            is_a_surprise or (is_a_meeting and self.state.matches_begun == 1)
        )
        self._open_what_is_unread()

    def receive(self, event: TableEvent) -> None:
        match event:
            case Stepped():
                self._take_step(event)
            case TurnCame():
                self.playback.then(partial(self.ask, event))
            case MoveSent(action) if self.started.seat is not None:
                self.playback.anticipate(self.started.seat, action, is_mine=True)
            case RivalMoved(seat, action):
                self.playback.anticipate(seat, action)
            case Voided(_, action) if action != "resign":
                self.playback.void()
            case Ended() if not self.state.was_signed_later:
                self._withdraw_tips()
                self.menu.withdraw_the_question()
                self._take_ending(event)
            case TimeUp():
                self._show_question(None)
        if self.runner.drafts.follow(event, self.state.seat) and isinstance(event, Warned):
            event = replace(event, message=f"{event.message} {_LINE_IS_KEPT}")
        self.news.take(event)

    def _withdraw_tips(self) -> None:
        """One that is still open would hide what can be done after the match."""
        for tip in [page for page in self.app.pages if isinstance(page, TipBox)]:
            self.app.withdraw(tip)

    def _take_step(self, step: Stepped) -> None:
        self._show_question(None)
        self.playback.then(self._withdraw_the_ending)
        if step.catching_up:
            self.playback.add_past_step(step, story(self.board.presenter.teller, step))
        else:
            self.playback.add_step(step)

    def _withdraw_the_ending(self) -> None:
        """A step may yet cross a resignation that was not signed."""
        self.endings = None

    def _take_ending(self, ended: Ended) -> None:
        self._show_question(None)
        self.news.notice = ""
        if self._was_cut_short and self.playback.is_waiting:
            self.playback.throw()
        self.playback.add_ending(ended, self.state.caveat)
        if self.started.venue is Venue.WATCHING:
            note = "To watch a rematch, you will need its new ticket."
            self.playback.then(partial(self.playback.story.remark, note, "muted"))
        self.playback.then(partial(self.finish, ended.result))

    def ask(self, turn: TurnCame) -> None:
        """All that came before the question has been shown."""
        if turn is not self.state.turn:
            return
        self._show_question(turn)
        self.board.presenter.ask(self.view.game)
        self.guard.new_question()
        if self.autoplay.is_about_to_play:
            return
        is_at_one_keyboard = len(self.started.people) == len(self.started.names)
        if self.app.clock() - self._last_input > _A_WAIT and not is_at_one_keyboard:
            self.app.sound(Cue.MY_TURN)
        if self._is_on_top and (tip := self._readings.tip(turn.game)):
            self.app.open(tip)
        elif self._is_on_top and not self.news.notice:
            self.news.notice = self._readings.word_on_the_window()

    def _show_question(self, turn: TurnCame | None) -> None:
        self.turn, self._owes_a_clock_start = turn, turn is not None
        self._taps.forget()
        self.autoplay.consider(turn)

    def finish(self, result: Result) -> None:
        """The end has been shown."""
        self.endings = self.make_endings()
        self.standing = " ".join(standings.after_the_match(self.state))
        if self.standing:
            self.playback.story.remark(self.standing, "key")
        self.guard.new_question(_TIME_TO_SEE_THE_SCORE)
        is_a_loss = result.winner is None or status.me(self.started) not in (None, result.winner)
        self.app.sound(Cue.LOSS if is_a_loss else Cue.WIN)

    def make_endings(self) -> OptionRow:
        return OptionRow(self.menu.after_the_match())

    # What happens by itself

    def tick(self) -> None:
        playback, is_remote = self.playback, self.started.venue in (Venue.ONLINE, Venue.WATCHING)
        playback.haste = max(1, playback.steps_behind / _STEPS_BEHIND_AT_EASE) if is_remote else 1
        playback.throwers = self.started.people if self.throws_by_hand and not self._was_cut_short else ()
        if not self._is_held:
            playback.tick()
        if self._is_on_top and (action := self.autoplay.due_action()):
            self.play(action)
        self._tell_the_table()

    def _tell_the_table(self) -> None:
        """My clock runs only once there is something to think about."""
        is_reading = isinstance(self.app.pages[-1], Reading)
        if self.state.is_online and is_reading != self._was_reading:
            self._was_reading = is_reading
            self.runner.table.set_reading(is_reading)
        if self._owes_a_clock_start and not (self._is_on_top and self.autoplay.is_about_to_play):
            self._owes_a_clock_start = False
            self.runner.table.start_clock()

    @property
    def throws_by_hand(self) -> bool:
        """Online, confirming the move is the throw."""
        return not (self.state.is_online or self.autoplay.is_on)

    @property
    def _was_cut_short(self) -> bool:
        return self.state.ended is not None and self.state.ended.result.reason in CUT_SHORT

    @property
    def _is_on_top(self) -> bool:
        return self in self.app.pages[-1:]

    @property
    def _is_held(self) -> bool:
        return isinstance(self.app.pages[-1], Greeting | Welcome)

    def still_for(self) -> float | None:
        pauses = [
            status.still_for(self.state),
            None if self._is_held else self.playback.still_for(),
            self.autoplay.still_for() if self._is_on_top else None,
        ]
        return min((pause for pause in pauses if pause is not None), default=None)

    # What the player does

    def press(self, key: str) -> None:
        is_text = self._stray_text.is_text(key, {key} if self._any_key_will_do else self._letters_in_use)
        was_running = self._interrupt()
        if is_text:
            if key == "enter":
                self._refuse_stray_text()
        elif key in ("escape", "q"):
            self._escape(key)
        elif key == "t" and self.state.is_online:
            self.app.open(ChatLine(self.app, self.runner.drafts, self.playback.story))
        elif action := next((action for action in self.menu.offered() if action.key == key), None):
            self.menu.take(action)
        elif key == "r" and self._keys.may_run_on:
            if not was_running:
                self._run_on()
        elif self._reaches_the_table(key):
            self.handle_key(key)

    def paste(self, text: str) -> None:
        self._stray_text.note_text()

    @property
    def _any_key_will_do(self) -> bool:
        """To skip ahead, or to hold a turn that would play itself."""
        is_skipping = self.playback.is_busy and not self.playback.is_waiting
        return is_skipping or self.autoplay.is_running or self.autoplay.is_about_to_play

    @property
    def _letters_in_use(self) -> set[str]:
        named = " ".join(key.keys for key in (*self.all_keys(), *self.keys()))
        return set(re.findall(r"\b[a-z]\b", named))

    def _refuse_stray_text(self) -> None:
        self.guard.dialog_closed()
        self.news.notice = [(_HOW_TO_CHAT if self.state.is_online else _NO_TYPING_HERE, "warning")]

    def click(self, canvas: Canvas, x: int, y: int) -> None:
        self._stray_text.forget()
        if not any(rect.holds(x, y) for rect in canvas.places["table"]):
            self.play(canvas.click(x, y))
            return
        self._interrupt()
        if self._reaches_the_table("click"):
            self.news.notice = ""
            click = partial(canvas.click, x, y)
            self.play(self._taps.on_board(click, self.view) if self.app.is_bare else click())

    def tap(self, action: str) -> None:
        self._interrupt()
        self._stray_text.forget()
        self.guard.is_spare("tap")
        self.news.notice = ""
        self.play(self._taps.on_button(action, self.view))

    def _confirm(self) -> None:
        """As Enter does, even while a card is being read."""
        if selected := self.board.presenter.selected(self.view):
            self.board.presenter.select(selected)
        self.press("enter")

    def _interrupt(self) -> bool:
        """Any key stops what would have played itself. Gives back whether it was running on."""
        was_running, self._last_input = self.autoplay.is_running, self.app.clock()
        self.autoplay.stop()
        self.tick()
        return was_running

    def _run_on(self) -> None:
        if self.turn and not self.autoplay.routine:
            self.news.notice = "There is something to decide here."
        else:
            self.news.notice = ""
            self.autoplay.run_on()

    def scroll(self, by: int) -> None:
        if by < 0:
            self._show_story()

    def uncovered(self) -> None:
        self.guard.dialog_closed()
        self.autoplay.consider(self.turn)
        self._open_what_is_unread()

    def _open_what_is_unread(self) -> None:
        if self._to_read:
            self.app.open(self._to_read.pop(0))

    def _show_story(self) -> None:
        self.playback.story.open(self.app)

    def _escape(self, key: str) -> None:
        if key == "escape" and self.news.notice:
            self.news.notice = ""
        elif key == "q" and self.endings:
            self.close()
        elif key == "q" or not self.board.presenter.stop_inspecting():
            self._open_menu()

    def _open_menu(self) -> None:
        self.menu.open(self.playback.settled or self.playback.game)

    def _reaches_the_table(self, key: str) -> bool:
        """While a step is played out, a key skips ahead. One that only selects then does its work too."""
        was_busy, is_confirming = self.playback.is_busy, key in CONFIRMING_KEYS
        if self.playback.is_waiting and is_confirming:
            self.playback.throw()
        else:
            self.playback.skip()
        is_spare = self.guard.is_spare(key)
        if is_spare and self.guard.has_held_long:
            self.news.notice = [(_TOO_FAST, "warning")]
        return not is_spare and not (was_busy and is_confirming)

    def handle_key(self, key: str) -> None:
        self.news.notice = ""
        if self.endings and self.endings.press(key):
            return
        if key == "h":
            self.hints.ask(lambda: self.view)
        else:
            self.play(self.board.press(key, self.view))

    def play(self, action: str | None) -> None:
        if self.endings:
            self.endings.take(action)
        elif action and self.turn:
            self._show_question(None)
            self.runner.table.act(action)

    def closed(self) -> None:
        self.hints.cancel()
        super().closed()

    # What the player sees

    @property
    def title(self) -> str:
        is_mine = self.turn or self.playback.is_waiting
        return "Your turn" if is_mine else TITLES[self.started.game.name]

    @property
    def alert(self) -> Text:
        return status.alert(self.state, self.turn is not None)

    def draw(self, window: Region) -> None:
        parts = layout.frame(window)
        self._draw_board(parts.board)
        end = self.draw_header(parts.header, self._lead, is_crowded=bool(self.state.seconds_left))
        status.draw_right_of(end, parts.header, self.state, end_is_shown=bool(self.endings))
        self.draw_story(parts)
        self.draw_footer(parts.footer, "menu")
        if self.endings:
            draw_endings(self.endings, self.standing, parts)
        if self.news.notice:
            draw_notice(self.news.notice, parts)

    def draw_table(self, region: Region) -> None:
        self._draw_board(region)

    def _draw_board(self, region: Region) -> None:
        region.mark("table")
        self.board.draw(region, self.view)

    @property
    def _lead(self) -> Text:
        if self.state.ended and self.endings:
            return status.outcome(self.state, self.state.ended)
        return status.whose_turn(self.state, self.view, self.playback.mover)

    def draw_story(self, parts: Frame) -> None:
        self.playback.story.draw(self.app, parts)

    def keys(self) -> Sequence[KeyHelp]:
        return () if self.endings else self._keys.footer(self.view)

    def all_keys(self) -> Sequence[KeyHelp]:
        return self._keys.help()

    def legend(self) -> Sequence[Symbol]:
        return self.board.legend()

    def outline(self) -> Outline:
        view, keys = self.view, self._keys
        main = keys.main_button(view, self._taps.selected(view), self._confirm, self._interrupt)
        controls = [
            *self._taps.outline(view, self.on_tap),
            *([self.endings.outline()] if self.endings else []),
        ]
        return replace(
            self._outliner.outline(view, controls),
            buttons=[] if self.endings else [*self.key_buttons(keys.beside_the_main_button(view)), main],
            status=[self._lead, status.clocks_and_link(self.state)],
            tools=[*self.key_buttons(keys.chat), Button("Menu", self._open_menu)],
        )

    @property
    def on_tap(self) -> Callable[[str], None] | None:
        """None while the choices may be read and not played."""
        return self.tap
