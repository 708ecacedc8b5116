"""Plays steps out as beats, at the pace of the eye. The table never waits for it."""

from collections import deque
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

from cli.screen.app import App
from cli.screen.board import Beat, Board
from cli.screen.match.story import Story
from cli.screen.page import FRAME_SECONDS
from cli.sound import Cue
from cli.words import ending
from engine import Game, Result
from netplay.events import Stepped

Moment = Beat[Any] | Callable[[], None]


class Playback:
    def __init__(self, app: App, board: Board[Any], game: Game, throwers: Collection[int] = ()) -> None:
        self.story = Story(board.teller.names)
        self.game = game
        self.beat: Beat[Any] | None = None
        self.is_waiting = False
        """The beat has not begun: it waits for its thrower's key."""
        self.result: Result | None = None
        self.mover: int | None = None
        """Whose step, or die, is being played out."""
        self.haste = 1.0
        self.steps_behind = 0
        self._app, self._board, self._throwers = app, board, throwers
        self._last_game = game
        self._queue: deque[Moment] = deque()
        self._released = 0
        """So many things at the front of the queue wait for no key."""
        self._began = 0.0

    def add_step(self, step: Stepped) -> None:
        self._add(step, self._board.beats(step))

    def add_past_step(self, step: Stepped, lines: Sequence[str]) -> None:
        """It is told, and not played out."""
        self._add(step, [partial(self.story.tell, lines)])

    def _add(self, step: Stepped, moments: Sequence[Moment]) -> None:
        self._last_game = step.after
        self.steps_behind += 1
        self._queue.extend([partial(self._open, step.seat), *moments, partial(self._rest_at, step.after)])

    def add_ending(self, result: Result) -> None:
        self.then(partial(self._conclude, result))
        self._queue.extend(self._board.finale(self._last_game, result))
        self.then(partial(self._tell_ending, result))

    def then(self, act: Callable[[], None]) -> None:
        """Do it once all that came before has been shown."""
        self._queue.append(act)

    @property
    def is_busy(self) -> bool:
        return bool(self.beat or self._queue)

    @property
    def progress(self) -> float:
        if self.is_waiting:
            return 0.0
        return min(1.0, (self._app.clock() - self._began) / self._seconds) if self._seconds else 1.0

    def still_for(self) -> float | None:
        return FRAME_SECONDS if self.is_busy and not self.is_waiting else None

    def tick(self) -> None:
        cue = None
        while self.is_busy and self.progress >= 1:
            cue = self._advance() or cue
        self._sound(cue)

    def skip(self) -> None:
        """Go straight on to the next throw of mine, or to the present."""
        while self.is_busy and not self.is_waiting:
            self._advance()

    def throw(self) -> None:
        self._sound(self._begin())

    def release(self) -> None:
        """Let all the dice so far roll by themselves."""
        self._released = len(self._queue)
        if self.is_waiting:
            self.throw()

    @property
    def _seconds(self) -> float:
        return self.beat.seconds * self._app.preferences.pace / self.haste if self.beat else 0

    def _advance(self) -> Cue | None:
        self.beat = None
        if not self._queue:
            return None
        upcoming, is_released = self._queue.popleft(), self._released > 0
        self._released -= is_released
        if not isinstance(upcoming, Beat):
            upcoming()
            return None
        self.beat, self.game = upcoming, upcoming.game
        self.mover = self.mover if upcoming.thrower is None else upcoming.thrower
        self.is_waiting = upcoming.thrower in self._throwers and not is_released
        return None if self.is_waiting else self._begin()

    def _begin(self) -> Cue | None:
        assert self.beat
        self.is_waiting, self._began = False, self._app.clock()
        self.story.tell(self.beat.lines)
        return self.beat.cue

    def _sound(self, cue: Cue | None) -> None:
        if cue:
            self._app.preferences.sound(cue)

    def _open(self, mover: int | None) -> None:
        self.mover = mover
        self.story.turn_the_page()

    def _rest_at(self, game: Game) -> None:
        self.game = game
        self.steps_behind -= 1

    def _conclude(self, result: Result) -> None:
        self.result = result
        self._open(None)

    def _tell_ending(self, result: Result) -> None:
        self.game = self._last_game
        self.story.tell(ending(self._board.teller, self.game, result), "strong")
