"""When I was at a match with clocks, and how much of my absence my rival spent waiting for me.

Each player reports how long they have sat waiting for the other to choose a step. Between two of my rival's
reports I was here for some time and away for the rest. They cannot have waited with me here for longer than
I was here, so what they waited beyond that fell in my absence. I take their word only up to the time that I
was away by my own count. A closed game, a crash, a machine that sleeps and a table out of view are all the
same absence.
"""

from collections.abc import Callable

from netplay.protocol.core.session import Session
from netplay.protocol.format.messages import AttendanceNote
from netplay.protocol.match.channel import Channel
from netplay.protocol.match.seat_state import SeatState

GRACE = 30.0
LAP = 2.0
"""The longest that may pass between laps."""
_LATE = 3.0
_SAVE_EVERY_OFF_TURN = 10.0


class Attendance:
    def __init__(
        self,
        session: Session,
        channel: Channel,
        seat_state: SeatState,
        on_return: Callable[[], None],
        *,
        has_moved: bool,
    ) -> None:
        """`has_moved`: my move was saved before I left, so it has not been my turn since."""
        self._session, self._channel, self._on_return = session, channel, on_return
        self._now, self._date, self._paused = session.now, session.date(), session.paused_for
        note = seat_state.last_pending(AttendanceNote)
        saved = [ms / 1000 for ms in note.message[1:]] if note else [self._date, 0, 0, 0, 0, GRACE]
        until, self.waited, self._rival_waited, self._here, self._away, self._grace_left = saved
        self._away += 0.0 if has_moved else max(0.0, self._date - until)
        self._number = note.message.number if note else 0
        self._saved_until = self._now
        self._is_waiting = self._expects_a_lap = False
        self._was_in_view, self._had_moved = session.in_view, has_moved

    def lap(self, *, is_timed: bool, is_waiting: bool, reads_alone: bool, has_moved: bool) -> float:
        """The seconds since the last lap in which I could play. Laps are regular only while `is_timed`."""
        session, date = self._session, self._session.date()
        paused = session.paused_for - self._paused
        steady = max(0.0, session.now - self._now - paused)
        # The steady clock may stand while a machine sleeps, and then only the date shows the gap.
        elapsed = max(steady, date - self._date - paused)
        self._now, self._date, self._paused = session.now, date, session.paused_for
        is_late, self._expects_a_lap = self._expects_a_lap and elapsed > LAP + _LATE, is_timed
        if is_late:
            self._away += elapsed - LAP
            self._here += LAP
            self._saved_until = self._now
            self._on_return()
        if not self._was_in_view:
            self._away += 0.0 if self._had_moved else elapsed + paused
            steady = paused = 0.0
        self._was_in_view, self._had_moved = session.in_view, has_moved
        here = steady if steady <= LAP + _LATE else 0.0
        # Time that costs me nothing, with nobody waiting, must not offset a later wait.
        self._here += paused + (0.0 if reads_alone else here)
        self.waited += here if self._is_waiting else 0.0
        self._is_waiting = is_waiting
        self._follow_the_log()
        return here

    def _follow_the_log(self) -> None:
        if self._number != self._channel.ledger.next_number:
            self._number, self.waited, self._rival_waited = self._channel.ledger.next_number, 0.0, 0.0

    def settle(self, rival_waited: float) -> float:
        """Takes a report that is up to date. Gives the seconds to charge me."""
        self._follow_the_log()
        missed = min(max(0.0, rival_waited - self._rival_waited - self._here), self._away)
        excused = min(missed, self._grace_left)
        self._grace_left -= excused
        was_away, self._rival_waited, self._here, self._away = self._away, rival_waited, 0.0, 0.0
        if was_away:
            self.save(ahead=LAP)
        return missed - excused

    def forget_absence(self) -> None:
        """For one that kept nobody waiting for my choice."""
        self._away = 0.0

    def save_if_due(self, *, is_my_turn: bool) -> None:
        """A note covers the time up to the next, so that a crash never lengthens an absence."""
        covered = self._saved_until - self._now
        if covered < 0.001 or (is_my_turn and covered > LAP + 0.001):
            self.save(ahead=LAP if is_my_turn else _SAVE_EVERY_OFF_TURN)

    @property
    def next_lap_in(self) -> float:
        return min(LAP, self._saved_until - self._now)

    def save(self, *, ahead: float) -> None:
        self._saved_until = self._now + ahead
        mine = (self._here + ahead, self._away, self._grace_left)
        seconds = (max(0.0, self._date + ahead), self.waited, self._rival_waited, *mine)
        self._channel.keep(AttendanceNote(self._number, *(round(each * 1000) for each in seconds)))
