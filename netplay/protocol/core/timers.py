"""Alarms, back-off, stopwatches and rate limits, on the time that is handed in."""

from collections.abc import Callable
from math import inf
from typing import Protocol

FIRST_REPEAT = 1.2
LAST_REPEAT = 30.0
_IDLE_AFTER = 8.0
# A browser may wake a hidden page only once a minute. A longer gap means that the machine slept.
_LONGEST_LAP = 75.0


class TimeSource(Protocol):
    now: float
    paused_for: float
    in_view: bool

    @property
    def slowness(self) -> float:
        """How many times slower than MQTT the relays in use are."""


class Alarm:
    def __init__(self, time: TimeSource, ring: Callable[[], None]) -> None:
        self._time, self._ring = time, ring
        self.due = inf

    @property
    def is_set(self) -> bool:
        return self.due != inf

    def set(self, delay: float | None) -> None:
        self.due = inf if delay is None else self._time.now + delay

    def set_if_clear(self, delay: float | None) -> None:
        if not self.is_set:
            self.set(delay)

    def clear(self) -> None:
        self.due = inf

    def ring(self) -> None:
        self.clear()
        self._ring()


class Deadline(Alarm):
    """For giving up. It never rings while the table is out of view, and starts afresh on its return."""

    _delay: float | None = None

    def set(self, delay: float | None) -> None:
        self._delay = delay
        super().set(delay)

    def restart(self) -> None:
        if self.is_set:
            self.set(self._delay)

    def ring(self) -> None:
        if self._time.in_view:
            super().ring()
        else:
            self.restart()


class Repeater(Alarm):
    """Rings again and again, ever more slowly, until it is cleared."""

    def __init__(self, time: TimeSource, ring: Callable[[], None], slowest: float = LAST_REPEAT) -> None:
        super().__init__(time, ring)
        self._slowest = slowest
        self._gap = FIRST_REPEAT

    @property
    def is_idle(self) -> bool:
        """So long without an answer that a repeat counts as idle traffic."""
        return self._gap > _IDLE_AFTER

    def start(self, first_delay: float = FIRST_REPEAT) -> None:
        self._gap = FIRST_REPEAT
        self.set(first_delay * self._time.slowness)

    def rest(self, seconds: float) -> None:
        """Goes to its slowest, and rings next after that long."""
        self._gap = self._slowest
        self.set(seconds)

    def ring(self) -> None:
        self._gap = min(self._gap * 1.5, self._slowest)
        self.set(self._gap * self._time.slowness)
        self._ring()


class Stopwatch:
    """Measures time in laps, which its owner must take every few seconds. Sleep and pauses do not count."""

    def __init__(self, time: TimeSource) -> None:
        self._time = time
        self._since: float | None = None

    @property
    def is_running(self) -> bool:
        return self._since is not None

    def lap(self, *, running: bool) -> float:
        """The seconds that it has run since the last lap. It then runs on, or stands."""
        now = self._time.now - self._time.paused_for
        seconds = 0.0 if self._since is None else max(0.0, now - self._since)
        self._since = now if running else None
        return seconds if seconds <= _LONGEST_LAP else 0.0


class RateLimit:
    def __init__(self, time: TimeSource, per_second: float, burst: float) -> None:
        self._time, self._per_second, self.burst = time, per_second, burst
        self._debt, self._as_of = 0.0, time.now

    def allows(self) -> bool:
        self._debt = max(0.0, self._debt - (self._time.now - self._as_of) * self._per_second)
        self._as_of = self._time.now
        if self._debt + 1 > self.burst:
            return False
        self._debt += 1
        return True
