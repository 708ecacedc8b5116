"""What a table says besides its steps: chat, warnings, and remarks on the rival and the clocks."""

from functools import partial

from cli.app.app import App
from cli.app.match_state import MatchState
from cli.app.table.notices import Notice, Tone, notice
from cli.app.table.playback import Playback
from cli.app.table.story import Chapter
from netplay.events import Chatted, LinkChanged, TableEvent, Undelivered


class News:
    """Each item goes into the story. One that must not be missed is also the notice."""

    def __init__(self, app: App, state: MatchState, playback: Playback) -> None:
        self._app, self._state, self._playback = app, state, playback
        self.notice: Chapter | None = None
        """It stands in front of the story until the next input."""

    def flash(self, text: str, tone: Tone = Tone.PLAIN) -> None:
        """Make it the notice, and no part of the story."""
        self.notice = Chapter([text], tone)

    def take(self, event: TableEvent) -> None:
        match event:
            case Chatted(catching_up=True):
                # It takes its place among the steps, which may not have been told yet.
                self._playback.then(partial(self._playback.story.quote, event))
                self._playback.then(self._mark_what_waits)
            case Chatted():
                self._playback.story.quote(event)
            case Undelivered() | LinkChanged():
                self._mark_what_waits()
        told = notice(event, self._state)
        if told and told.follows_play:
            self._playback.then(partial(self.tell, told))
        elif told and not told.is_status:
            self.tell(told)

    def tell(self, told: Notice) -> None:
        chapter = Chapter([told.text], told.tone)
        if told.is_flashed or told.tone in (Tone.WARNING, Tone.ALARM):
            self.notice = chapter
        if told.tone is not Tone.ALARM:
            self._playback.story.remark(chapter)
        if told.cue:
            self._app.sound(told.cue)

    def _mark_what_waits(self) -> None:
        """On a healthy link every line is undelivered for a moment, which is not worth a mark."""
        state, lines = self._state, self._state.undelivered.lines
        if state.seat is not None and (not lines or state.is_out_of_touch or state.days):
            self._playback.story.mark_waiting(state.seat, lines)
