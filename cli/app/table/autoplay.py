"""Plays the turns that decide nothing, each after a beat."""

from cli.app.app import App
from cli.app.match_state import MatchState
from netplay.events import TurnCame, Venue

_BEAT = 0.6
_SHORTEST_BEAT = 0.3
"""Even with animation off, there is time to see the turn and to stop it."""


class Autoplay:
    """A turn with one harmless choice plays itself. While `is_running`, so does any routine turn."""

    def __init__(self, app: App, state: MatchState, is_allowed: bool) -> None:
        self._app, self._state, self._is_allowed = app, state, is_allowed
        self.is_running = False
        self.routine: str | None = None
        """The open question's routine answer, if it has one."""
        self._due: float | None = None

    @property
    def is_on(self) -> bool:
        return self._is_allowed and self._app.settings.autoplay and self._state.venue is not Venue.PUZZLE

    @property
    def is_about_to_play(self) -> bool:
        return self._due is not None

    @property
    def can_be_stopped(self) -> bool:
        return self.is_running or self.is_about_to_play

    def consider(self, turn: TurnCame | None) -> None:
        """The question has changed. None means that there is none."""
        self.routine = (
            self._state.teller.routine(turn.game) if turn and self.is_on and not self._state.wishes else None
        )
        self._due = None
        if turn and not self.routine:
            self.is_running = False
        elif turn and (self.is_running or len(turn.legal) == 1):
            self._due = self._app.clock() + max(_SHORTEST_BEAT, _BEAT * self._app.pace)

    def run_on(self) -> None:
        """From the open question if it is routine, and else from the next."""
        self.is_running = True
        self._due = self._app.clock() if self.routine else None

    def stop(self) -> None:
        self.is_running, self._due = False, None

    @property
    def seconds_to_wait(self) -> float | None:
        return None if self._due is None else max(0, self._due - self._app.clock())
