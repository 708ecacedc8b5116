"""Plays steps out as beats, at the pace of the eye. The table never waits for it.

A move is played out as soon as it is known, up to its first die or card. Its step brings the rest:

    anticipate    the certain beats, then suspense: the die tumbles
    add_step      the suspense lasts until the rival is ready too, then the other beats
    void          or else the board goes back, and the story forgets the move
"""

from collections import deque
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from cli.app.app import App
from cli.app.presenter import Beat, Presenter, View
from cli.app.table.notices import Tone
from cli.app.table.story import Story
from cli.sound import Cue
from cli.words import UNSIGNED, ending
from engine import CHANCE, Game, Result
from netplay.events import Ended, Stepped

Item = Beat[Any] | Callable[[], None]

_LONGEST_WAIT_FOR_THE_RIVAL = 2.0
_LONGEST_TUMBLE = 4.0


@dataclass(frozen=True, slots=True)
class _Anticipated:
    seat: int
    action: str
    beats: int
    sent: float | None
    """When it left, if it is mine."""


class Playback:
    def __init__(self, app: App, presenter: Presenter[Any], game: Game) -> None:
        self.story = Story(presenter.teller.names)
        self.game = game
        self.settled: Game | None = None
        """The position after the last step that has been played out in full."""
        self.beat: Beat[Any] | None = None
        self.throwers: Collection[int] = ()
        """The seats whose dice wait for a key."""
        self.is_waiting = False
        """The beat has not begun: it waits for its thrower's key."""
        self.suspense: str | None = None
        """The move that has been shown as far as it is certain."""
        self.result: Result | None = None
        self.mover: int | None = None
        """Whose step, or die, is being played out."""
        self.haste = 1.0
        self.steps_behind = 0
        self._app, self._presenter = app, presenter
        self._last_game = game
        self._anticipated: _Anticipated | None = None
        self._queue: deque[Item] = deque()
        self._began = self._held_until = 0.0

    def anticipate(self, seat: int, action: str, is_mine: bool = False) -> None:
        before, beats = self._last_game, list[Beat[Any]]()
        if self._anticipated or before.actor != seat or action not in before.legal():
            return
        events, after = before.anticipate(action) or ([], before)
        if events:
            beats += self._presenter.beats(Stepped(0, seat, action, (), tuple(events), before, after, {}, ""))
        self._anticipated = _Anticipated(seat, action, len(beats), self._app.clock() if is_mine else None)
        self._queue.extend([partial(self._open, seat), *beats, partial(self._suspend, action, after)])

    def void(self) -> None:
        """The anticipated move, if there is one, does not count."""
        if self._anticipated:
            self._anticipated = None
            self.then(partial(self._go_back, self._last_game))

    def add_step(self, step: Stepped) -> None:
        if step.rival_lag and step.seat is not None and step.action:
            self.anticipate(step.seat, step.action)
        beats, known = self._presenter.beats_of(step), self._anticipated
        if known and (known.seat, known.action) == (step.seat, step.action):
            self._anticipated, rest = None, beats[known.beats :]
            has_a_die = any(beat.cue is Cue.DICE for beat in rest)
            self._add(step, [self._waiting_for_the_rival(step, known), *rest] if has_a_die else rest)
        else:
            self.void()
            mover = step.take_back.asker if step.take_back else step.seat
            self._add(step, [partial(self._open, mover), *beats])

    def add_past_step(self, step: Stepped, lines: Sequence[str]) -> None:
        """It is told, and not played out."""
        self.void()
        self._add(step, [partial(self._open, step.seat), partial(self.story.tell, lines)])

    def _add(self, step: Stepped, items: Sequence[Item]) -> None:
        self._last_game = step.after
        self.steps_behind += 1
        self._queue.extend([*items, partial(self._rest_at, step.after)])

    def _waiting_for_the_rival(self, step: Stepped, known: _Anticipated) -> Callable[[], None]:
        """The rival has the step `rival_lag` after me, and began to play my move one trip after I did."""
        now = self._app.clock()
        trip = 0 if known.sent is None else (now - known.sent) / 2

        def hold() -> None:
            ready = max(now + step.rival_lag, self._began + trip)
            if self._app.pace:
                self._held_until = min(ready, self._app.clock() + _LONGEST_WAIT_FOR_THE_RIVAL)

        return hold

    def add_ending(self, ended: Ended, caveat: str = UNSIGNED) -> None:
        self.void()
        self.then(partial(self._conclude, ended.result))
        self._queue.extend(self._presenter.finale(self._last_game, ended.result))
        self.then(partial(self._tell_ending, ended, caveat))

    def then(self, act: Callable[[], None]) -> None:
        """Do it once all that came before has been shown."""
        self._queue.append(act)

    @property
    def is_busy(self) -> bool:
        return bool(self.beat or self._queue)

    @property
    def is_moving(self) -> bool:
        """A die whose step is long in coming stops tumbling, so that a table that waits costs nothing."""
        if self.is_busy:
            return not self.is_waiting
        is_tumbling = self.suspense is not None and self.game.actor == CHANCE
        is_recent = self._app.clock() - self._began < _LONGEST_TUMBLE
        return is_tumbling and is_recent and self._app.pace > 0

    @property
    def seconds_to_next_beat(self) -> float | None:
        """For a front end that animates a beat by itself. None while nothing is being played out."""
        if self.is_waiting or not self.is_busy:
            return None
        return max(0.0, max(self._began + self._seconds, self._held_until) - self._app.clock())

    @property
    def progress(self) -> float:
        if self.is_waiting:
            return 0.0
        return min(1.0, (self._app.clock() - self._began) / self._seconds) if self._seconds else 1.0

    @property
    def view(self) -> View[Any]:
        """As an onlooker has it."""
        return View(
            self.game,
            self.story.names,
            beat=self.beat,
            progress=self.progress,
            waiting=self.is_waiting,
            sending=self.suspense,
            clock=self._app.clock() if self._app.pace and self.is_moving else 0.0,
            result=self.result,
        )

    def tick(self) -> None:
        cue = None
        while self.is_busy and self.progress >= 1 and self._app.clock() >= self._held_until:
            cue = self._advance() or cue
        self._sound(cue)

    def skip(self) -> None:
        """Go straight on to the next throw of mine, or to the present."""
        while self.is_busy and not self.is_waiting:
            self._advance()
        self._held_until = 0.0

    def throw(self) -> None:
        self._sound(self._begin())

    @property
    def _seconds(self) -> float:
        return self.beat.seconds * self._app.pace / self.haste if self.beat else 0

    def _advance(self) -> Cue | None:
        self.beat = None
        if not self._queue:
            return None
        upcoming = self._queue.popleft()
        if not isinstance(upcoming, Beat):
            upcoming()
            return None
        self.beat, self.game, self.suspense = upcoming, upcoming.game, None
        self.mover = self.mover if upcoming.thrower is None else upcoming.thrower
        self.is_waiting = upcoming.thrower in self.throwers
        return None if self.is_waiting else self._begin()

    def _begin(self) -> Cue | None:
        assert self.beat
        self.is_waiting, self._began = False, self._app.clock()
        self.story.tell(self.beat.lines)
        return self.beat.cue

    def _sound(self, cue: Cue | None) -> None:
        if cue:
            self._app.sound(cue)

    def _open(self, mover: int | None) -> None:
        self.mover = mover
        self.story.begin_step()

    def _suspend(self, action: str, game: Game) -> None:
        self.suspense, self.game, self._began = action, game, self._app.clock()

    def _go_back(self, game: Game) -> None:
        self.suspense, self.game = None, game
        self.story.forget_step()

    def _rest_at(self, game: Game) -> None:
        self.suspense, self.game, self.result = None, game, None
        self.settled = game
        self.steps_behind -= 1

    def _conclude(self, result: Result) -> None:
        self.result, self.mover = result, None
        self.story.begin_step(Tone.VERDICT)

    def _tell_ending(self, ended: Ended, caveat: str) -> None:
        self.game, teller = self._last_game, self._presenter.teller
        self.story.tell(ending(teller, self.game, ended.result, sealed=ended.sealed, caveat=caveat))
