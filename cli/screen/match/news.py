"""What a table says besides its steps: chat, warnings, and remarks on the rival and the clocks."""

from functools import partial

from cli.app.table.match_state import MatchState
from cli.screen.app import App
from cli.screen.draw.text import Text, width
from cli.screen.match.playback import Playback
from cli.sound import Cue
from cli.words import friends
from cli.words import table as words
from netplay.events import (
    Chatted,
    ClockDoubted,
    Ended,
    LinkChanged,
    RematchAsked,
    RivalRecognised,
    RivalUnproven,
    SpectatorsChanged,
    TableEvent,
    TimeCharged,
    TimeLow,
    TimeUp,
    Undelivered,
    Warned,
)


class News:
    """Each item goes into the story. One that must not be missed is also the notice."""

    def __init__(self, app: App, state: MatchState, playback: Playback) -> None:
        self._app, self._state, self._playback = app, state, playback
        self.notice: Text = ""
        """It stands in front of the story until the next key."""

    def take(self, event: TableEvent) -> None:
        story, state = self._playback.story, self._state
        match event:
            case Chatted():
                self._quote(event)
            case Undelivered() | LinkChanged():
                self._mark_what_waits()
            case RivalRecognised() | RivalUnproven():
                self._introduce(event)
            case RematchAsked(seat):
                self._playback.then(partial(story.remark, f"{state.names[seat]} asks for a rematch.", "key"))
            case Ended() if state.was_signed_later:
                self._playback.then(partial(story.remark, words.signed(state.others), "good"))
            case SpectatorsChanged(count):
                story.remark(words.spectators(count), "key")
            case _:
                self._take_warning(event)

    def _take_warning(self, event: TableEvent) -> None:
        state = self._state
        match event:
            case TimeCharged(seconds):
                self.warn(words.time_charged(seconds, state.others))
            case TimeLow(seconds):
                self.notice = [(words.time_low(seconds), "danger")]
                self._app.preferences.sound(Cue.MY_TURN)
            case TimeUp():
                self.notice = [(words.TIME_UP, "danger")]
            case ClockDoubted():
                self.warn(words.clock_doubted(event, state.names))
            case Warned():
                self.warn(event.message)

    def _quote(self, line: Chatted) -> None:
        said = self._playback.story.quote(line.seat, line.text, line.waiting)
        is_long = width(said) > self._app.size[0] - 2
        if is_long and line.seat != self._state.seat and not line.catching_up:
            self.notice = said

    def _mark_what_waits(self) -> None:
        """On a healthy link every line is undelivered for a moment, which is not worth a mark."""
        state = self._state
        if not state.undelivered.lines or state.rival_is_away or state.is_cut_off:
            self._playback.story.mark_waiting(state.seat, state.undelivered.lines)

    def _introduce(self, rival: RivalRecognised | RivalUnproven) -> None:
        who = friends.who(rival, self._state.others)
        if friends.is_a_warning(rival):
            self.warn(who)
        elif self._state.matches_begun == 1:
            self._playback.story.remark(who, "good")

    def warn(self, message: str) -> None:
        self.notice = [(message, "warning")]
        self._playback.story.remark(message, "warning")
