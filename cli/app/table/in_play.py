"""A match as it is watched and played on a board: which question is in view, and what happens by itself."""

import asyncio
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import Any, Protocol

from cli.app.app import App
from cli.app.open_table import OpenTable
from cli.app.presenter import Presenter, View
from cli.app.table import standings
from cli.app.table.autoplay import Autoplay
from cli.app.table.news import News
from cli.app.table.notices import Notice, Tone
from cli.app.table.playback import Playback
from cli.app.table.story import Chapter
from cli.sound import Cue
from cli.words import CUT_SHORT, story
from cli.words import table as words
from cli.words.hint import hint_for
from engine import Result
from netplay.events import (
    DealSummed,
    Ended,
    MoveSent,
    RivalMoved,
    Stepped,
    TableEvent,
    TakeBackAsked,
    TimeUp,
    TurnCame,
    Venue,
    Voided,
    Warned,
)

_STEPS_BEHIND_AT_EASE = 3
_A_WAIT = 2.0
"""After so many seconds without any input, my turn is worth a sound."""


class Attention(Enum):
    TABLE = auto()
    ELSEWHERE = auto()
    """Something is open over the table, so no turn plays itself."""
    TIP = auto()
    """Besides, the rival is told that I am reading."""
    WELCOME = auto()
    """Besides, no step is played out."""


class Viewer(Protocol):
    """The front end's side of a match in play."""

    @property
    def attention(self) -> Attention: ...

    def asked(self, turn: TurnCame) -> None:
        """A question has come into view, or is put again."""

    def finished(self) -> None:
        """The end has been shown."""


class MatchInPlay:
    """`state` is as new as the last event. `playback`, `turn` and `is_finished` go at the pace of the eye.

    It must `follow` each event, and `tick` as time passes while it `is_moving` or has `seconds_to_wait`.
    """

    is_assisted = True
    """There may be hints, and turns that play themselves."""

    def __init__(self, app: App, opened: OpenTable, presenter: Presenter[Any], viewer: Viewer) -> None:
        self.state = state = opened.state
        assert state.started
        self.started, self.presenter = state.started, presenter
        self._app, self._table, self._drafts, self._viewer = app, opened.table, opened.drafts, viewer
        self.playback = Playback(app, presenter, self.started.game)
        self.story, self.news = self.playback.story, News(app, state, self.playback)
        self.autoplay = Autoplay(app, state, self.is_assisted)
        self.has_hints = self.is_assisted and self.started.against_computer
        self.turn: TurnCame | None = None
        self.is_finished = self._was_reading = self._owes_a_clock_start = False
        self.standing = ""
        """What the result adds up to, once it is finished."""
        self._hinting: asyncio.Task[None] | None = None
        self._last_input = app.clock()
        for line in state.earlier_chat:
            self.story.quote(replace(line, waiting=False))
        score = standings.before_a_rematch(state)
        for term in (*words.terms(self.started), *score):
            self.story.remark(Chapter([term], Tone.ASIDE))
        if self.started.series and not state.step:
            self.news.flash(" ".join(score), Tone.NEWS)
        if complaint := app.take_complaint():
            self.news.tell(Notice(complaint, Tone.WARNING))

    @property
    def view(self) -> View[Any]:
        state = self.state
        return replace(
            self.playback.view,
            seat=self.started.seat,
            people=self.started.people,
            turn=self.turn,
            sealed=not state.ended or state.ended.sealed or bool(state.days and not state.is_abandoned),
            away=state.is_out_of_touch or state.rival_is_reading or bool(state.days),
        )

    # What the table says

    def follow(self, event: TableEvent) -> None:  # noqa: C901
        """`state` has followed it already."""
        match event:
            case Stepped():
                self._take_step(event)
            case TurnCame():
                self.playback.then(partial(self._reach, event))
                self.tick()
            case MoveSent(action) if self.started.seat is not None:
                self.playback.anticipate(self.started.seat, action, is_mine=True)
            case RivalMoved(seat, action):
                self.playback.anticipate(seat, action)
            case Voided(_, action) if action != "resign":
                self.playback.void()
            case Ended() if not self.state.was_signed_later:
                self._take_ending(event)
            case TakeBackAsked():
                self.playback.then(self.autoplay.stop)
            case DealSummed(lines):
                self.playback.then(partial(setattr, self, "standing", " ".join(lines[1:])))
            case TimeUp():
                self._show_question(None)
        if self._drafts.follow(event, self.state.seat) and isinstance(event, Warned):
            event = replace(event, message=f"{event.message} The chat line has kept it.")
        self.news.take(event)

    def _take_step(self, step: Stepped) -> None:
        self._show_question(None)
        if step.take_back and not step.catching_up:
            self.autoplay.stop()
            self.news.flash(" ".join(story(self.state.teller, step)), Tone.NEWS)
        self.playback.then(self._withdraw_the_ending)
        if step.catching_up:
            self.playback.add_past_step(step, story(self.state.teller, step))
        else:
            self.playback.add_step(step)

    def _withdraw_the_ending(self) -> None:
        """A step may yet cross a resignation that was not signed."""
        self.is_finished = False

    def _take_ending(self, ended: Ended) -> None:
        self._show_question(None)
        self.news.notice = None
        if self._was_cut_short and self.playback.is_waiting:
            self.playback.throw()
        self.playback.add_ending(ended, self.state.caveat)
        self.playback.then(partial(self._finish, ended.result))

    def _finish(self, result: Result) -> None:
        if not self.state.ended:
            return  # A step has crossed it already.
        self.is_finished, self.standing = True, " ".join(standings.after_the_match(self.state))
        if self.started.venue is Venue.WATCHING:
            self.story.remark(Chapter([words.WATCHING_A_REMATCH], Tone.ASIDE))
        if self.standing:
            self.story.remark(Chapter([self.standing], Tone.NEWS))
        self._app.sound(Cue.WIN if result.winner in (self.started.people or (0, 1)) else Cue.LOSS)
        self._viewer.finished()

    def _reach(self, turn: TurnCame) -> None:
        """All that came before the question has been shown."""
        if turn is not self.state.turn:
            return
        self._show_question(turn)
        is_at_one_keyboard = len(self.started.people) == len(self.started.names)
        has_waited = self._app.clock() - self._last_input > _A_WAIT
        if has_waited and not (is_at_one_keyboard or self.autoplay.is_about_to_play):
            self._app.sound(Cue.MY_TURN)
        self._ask(turn)
        self._tell_the_table()

    def _ask(self, turn: TurnCame) -> None:
        self.presenter.ask(turn.game)
        if turn.selected:
            self.presenter.select(turn.selected)
        self._viewer.asked(turn)

    def _show_question(self, turn: TurnCame | None) -> None:
        self.turn, self._owes_a_clock_start = turn, turn is not None
        self.autoplay.consider(turn)

    def _tell_the_table(self) -> None:
        """My clock starts when a question is in view that will not answer itself."""
        is_reading = self._viewer.attention in (Attention.TIP, Attention.WELCOME)
        if self.state.is_online and is_reading != self._was_reading:
            self._was_reading = is_reading
            self._table.set_reading(is_reading)
        if self._owes_a_clock_start and self.seconds_to_wait is None:
            self._owes_a_clock_start = False
            self._table.start_clock()

    # What happens by itself

    @property
    def is_moving(self) -> bool:
        return self.playback.is_moving and self._viewer.attention is not Attention.WELCOME

    @property
    def seconds_to_wait(self) -> float | None:
        """Until the open question answers itself; None if it will not."""
        return self.autoplay.seconds_to_wait if self._viewer.attention is Attention.TABLE else None

    def still_for(self, seconds_to_a_frame: float | None) -> float | None:
        """Until the picture changes by itself. The front end says how soon that is while something moves."""
        pauses = (
            self.state.seconds_to_a_tick,
            seconds_to_a_frame if self.is_moving else None,
            self.seconds_to_wait,
        )
        return min((pause for pause in pauses if pause is not None), default=None)

    def tick(self) -> None:
        playback, is_remote = self.playback, self.started.venue in (Venue.ONLINE, Venue.WATCHING)
        is_remote &= not self.started.days  # Nobody waits while a visit is played out.
        playback.haste = max(1, playback.steps_behind / _STEPS_BEHIND_AT_EASE) if is_remote else 1
        playback.throwers = self.started.people if self._throws_by_hand and not self._was_cut_short else ()
        if self._viewer.attention is not Attention.WELCOME:
            playback.tick()
        if self.autoplay.routine and self.seconds_to_wait == 0:
            self.play(self.autoplay.routine)
        self._tell_the_table()

    @property
    def _throws_by_hand(self) -> bool:
        """Online, confirming the move is the throw."""
        return not (self.state.is_online or self.autoplay.is_on)

    @property
    def _was_cut_short(self) -> bool:
        return self.state.ended is not None and self.state.ended.result.reason in CUT_SHORT

    # What the player does

    def interrupt(self) -> bool:
        """Any input stops what would have played itself. Gives back whether it was running on."""
        was_running, self._last_input = self.autoplay.is_running, self._app.clock()
        self.autoplay.stop()
        self.tick()
        return was_running

    def play(self, action: str) -> None:
        if self.turn:
            self._show_question(None)
            self._table.act(action)

    @property
    def may_show_a_tip(self) -> bool:
        """A tip would hide a rival's wish, or a puzzle's question."""
        is_asked_more = self.state.rivals_wish or self.started.venue is Venue.PUZZLE
        return self._viewer.attention is Attention.TABLE and not (
            self.autoplay.is_about_to_play or is_asked_more
        )

    @property
    def may_run_on(self) -> bool:
        return self.autoplay.is_on and bool(self.started.people) and not self.state.ended

    def run_on(self) -> None:
        if self.turn and not self.autoplay.routine:
            self.news.flash("There is something to decide here.")
        else:
            self.news.notice = None
            self.autoplay.run_on()

    @property
    def may_hint(self) -> bool:
        return bool(self.turn and self.has_hints and (not self._hinting or self._hinting.done()))

    def hint(self) -> None:
        if self.turn and self.may_hint:
            self._table.note_hint()
            self.news.flash("Thinking...", Tone.ASIDE)
            self._hinting = self._app.spawn(self._give_a_hint(self.turn))

    async def _give_a_hint(self, turn: TurnCame) -> None:
        advice = await hint_for(turn.game, self.state.teller)
        if self.turn is turn:
            self.presenter.select(advice.action)
            self.news.flash(advice.reason, Tone.HINT)

    def close(self) -> None:
        if self._hinting:
            self._hinting.cancel()
