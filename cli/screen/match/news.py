"""What a table says besides its steps: chat, warnings, and remarks on the rival and the clocks."""

from functools import partial

from cli.app.match_state import MatchState
from cli.app.table.notices import Notice, Tone, notice
from cli.screen.app import App
from cli.screen.draw.text import Text, width
from cli.screen.match.playback import Playback
from netplay.events import Chatted, LinkChanged, TableEvent, Undelivered

_INKS = {Tone.NEWS: "key", Tone.GOOD: "good", Tone.WARNING: "warning", Tone.ALARM: "danger"}


class News:
    """Each item goes into the story. One that must not be missed is also the notice."""

    def __init__(self, app: App, state: MatchState, playback: Playback) -> None:
        self._app, self._state, self._playback = app, state, playback
        self.notice: Text = ""
        """It stands in front of the story until the next key."""

    def take(self, event: TableEvent) -> None:
        match event:
            case Chatted(catching_up=True):
                self._playback.then(partial(self._quote, event))  # It waits for the steps that came before.
                self._playback.then(self._mark_what_waits)
            case Chatted():
                self._quote(event)
            case Undelivered() | LinkChanged():
                self._mark_what_waits()
        told = notice(event, self._state)
        if told and told.follows_play:
            self._playback.then(partial(self._show, told))
        elif told and not told.is_status:
            self._show(told)

    def _show(self, told: Notice) -> None:
        if told.tone in (Tone.WARNING, Tone.ALARM):
            self.notice = [(told.text, _INKS[told.tone])]
        if told.tone is not Tone.ALARM:
            self._playback.story.remark(told.text, _INKS[told.tone])
        if told.cue:
            self._app.sound(told.cue)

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

    def warn(self, message: str) -> None:
        self._show(Notice(message, Tone.WARNING))
