"""The two ways to count down to a claim: by the rival's clock, or by the calendar in a match with none."""

from math import ceil

from netplay.protocol.core.session import Session
from netplay.protocol.core.timers import Stopwatch
from netplay.protocol.format.messages import ClaimWait, Silence
from netplay.protocol.match.attendance import GRACE
from netplay.protocol.match.channel import Channel
from netplay.protocol.match.clocks import Clocks
from netplay.protocol.match.seat_state import SeatState

WITH_NO_CLOCK = 7 * 86_400.0
_LONGEST_READING = 600.0
_TIME_TO_BE_HEARD = 5.0
_SAVE_EVERY = 10.0
_SILENCE_SAVED_AHEAD = 600


class ClockWait:
    """The rival's time and the grace. It runs while I sit waiting, and is saved while the rival is away."""

    def __init__(self, session: Session, channel: Channel, seat_state: SeatState, clocks: Clocks) -> None:
        self._session, self._channel, self._clocks = session, channel, clocks
        saved = seat_state.last_pending(ClaimWait)
        self._saved = saved.message if saved and saved.message.number == channel.ledger.next_number else None
        self.left = max(self._saved.left_ms / 1000, _TIME_TO_BE_HEARD) if self._saved else self._whole
        self._waiting, self._reading = Stopwatch(session), Stopwatch(session)
        self._reading_left = _LONGEST_READING

    @property
    def _whole(self) -> float:
        return self._clocks.left[self._channel.rival] + GRACE

    def advance(self, *, can_hear: bool, is_excused: bool) -> bool:
        """Whether it is counting down."""
        self._reading_left -= self._reading.lap(running=is_excused)
        counts = can_hear and not (is_excused and self._reading_left > 0)
        self.left = round(max(0.0, self.left - self._waiting.lap(running=counts)), 3)
        return counts

    def begin_again(self) -> None:
        self.left = self._whole

    def save(self, *, at_once: bool) -> None:
        wait = ClaimWait(self._channel.ledger.next_number, ceil(self.left * 1000))
        saved = self._saved.left_ms if self._saved and self._saved.number == wait.number else None
        has_grown = saved is not None and wait.left_ms > max(saved, _TIME_TO_BE_HEARD * 1000)
        gained = ((self._whole * 1000 if saved is None else saved) - wait.left_ms) / 1000
        if has_grown or (not self._session.rival_present and gained > (0 if at_once else _SAVE_EVERY - 1)):
            self._saved = wait
            self._channel.keep(wait)


class WeekWait:
    """Seven days by the date, open or closed, of which the last few seconds must be spent listening."""

    def __init__(self, session: Session, channel: Channel, seat_state: SeatState) -> None:
        self._session, self._channel = session, channel
        saved = seat_state.last_pending(Silence)
        self._saved = saved.message.since if saved else 0
        self._since = min(self._saved or session.date(), session.date())
        self._listening, self._listened = Stopwatch(session), 0.0

    @property
    def left(self) -> float:
        by_date = self._since + WITH_NO_CLOCK - self._session.date()
        return round(max(0.0, by_date, _TIME_TO_BE_HEARD * self._session.slowness - self._listened), 3)

    def advance(self, *, can_hear: bool, is_excused: bool) -> bool:
        lap = self._listening.lap(running=can_hear)
        self._listened = self._listened + lap if can_hear else 0.0
        return can_hear

    def begin_again(self) -> None:
        self._since = self._session.date()

    def save(self, *, at_once: bool) -> None:
        """In play the saved date runs a little ahead, so that a crash never brings a claim nearer."""
        since = ceil(self._since)
        if since > self._saved or (at_once and since != self._saved):
            self._saved = since if at_once else since + _SILENCE_SAVED_AHEAD
            self._channel.keep(Silence(self._saved))
