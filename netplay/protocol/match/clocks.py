"""The clocks of a match. Each player times itself, and signs how much it has used.

Mine runs from `start_clock` until I move, and stands while I read and while a failed save has paused play.
`Attendance` says what an absence costs. Time that I have used is saved before it is reported, so a resume
never refills a clock. A report travels in every bundle, and is not in the log.
"""

from collections.abc import Callable, Sequence
from math import inf

from netplay.events import ClockDoubted, ClocksChanged, TimeCharged, TimeLow
from netplay.protocol.core.effects import SaveEvidence, SavePending
from netplay.protocol.core.session import Part, Session
from netplay.protocol.core.timers import RateLimit
from netplay.protocol.format.codec import Signed
from netplay.protocol.format.messages import ClockReport
from netplay.protocol.log.ledger import Foul, Ledger
from netplay.protocol.match.attendance import Attendance
from netplay.protocol.match.channel import Channel, run_of
from netplay.protocol.match.seat_state import SeatState
from netplay.protocol.match.sync import Due, Sync
from netplay.protocol.match.turn import Phase, Turn

_LOW_SECONDS, _LOW_SHARE = 30.0, 0.25

# What I observe of the rival includes the relay's delay and their animations.
_SLACK_A_TURN = 5.0
_FAR_APART = 45.0
# A rival who is there sends a status sooner, so a longer silence is the link's doing.
_LONGEST_SILENCE = 20.0


def seconds_left(ledger: Ledger, reports: Sequence[ClockReport]) -> tuple[float, ...]:
    return tuple(max(0, ledger.allowance_ms(report.seat) - report.used_ms) / 1000 for report in reports)


def unused_clocks() -> list[ClockReport]:
    return [ClockReport(seat, 0, 0, 0, running=False) for seat in (0, 1)]


class Clocks(Part):
    def __init__(
        self,
        session: Session,
        channel: Channel,
        seat_state: SeatState,
        turn: Turn,
        sync: Sync,
        advance: Callable[[], None],
        on_return: Callable[[], None],
    ) -> None:
        super().__init__(session)
        self._channel, self._ledger, self._turn, self._sync = channel, channel.ledger, turn, sync
        self._advance, self._on_return, self._turn_asked = advance, on_return, -1
        self._reports = unused_clocks()
        self.signed_reports: dict[int, bytes] = {}
        for signed in seat_state.all_pending(ClockReport):
            self._take(signed)
        self._resumed_at = self._mine
        self._used, self._is_running = self._mine.used_ms / 1000, False
        self._attendance = Attendance(
            session, channel, seat_state, on_return, has_moved=turn.held is not None
        )
        self._rivals_wait = (0, 0, 0)
        """The counter, step and milliseconds of the latest word of it."""
        self._held_by_rival = unused_clocks()[channel.seat]
        self.was_overtaken = False
        """Another copy of my files has played my turn, so what I used on it here was never used."""
        self._alarm = self.alarm(advance)
        assert self._ledger.terms.clock
        self._low = min(_LOW_SECONDS, _LOW_SHARE * self._ledger.terms.clock.base_ms / 1000)
        self._has_warned = False
        self._saves_for_rival = RateLimit(session, per_second=1, burst=20)
        self._shown: ClocksChanged | None = None
        self._doubt = _Doubt(session, channel.rival, self._theirs.used_ms)

    @property
    def left(self) -> tuple[float, ...]:
        return seconds_left(self._ledger, self._reports)

    @property
    def is_up(self) -> bool:
        return self._is_my_turn and not (self.left[self._channel.seat] or self._sync.is_behind)

    @property
    def _is_my_turn(self) -> bool:
        """A log that has lost its tail offers a turn that I have had, and lacks the time that it added."""
        return self._turn.is_on_my_time and self._resumed_at.number <= self._ledger.next_number

    @property
    def _mine(self) -> ClockReport:
        return self._reports[self._channel.seat]

    @property
    def _theirs(self) -> ClockReport:
        return self._reports[self._channel.rival]

    def start_clock(self, number: int) -> None:
        self._turn_asked = number
        self._advance()

    def stop_mine(self) -> None:
        self._turn_asked = -1

    def charge(self) -> bool:
        """Charges me for the time so far, and runs on or stops. Whether it has just started or stopped."""
        was_running, is_timed = self._is_running, self._turn.is_in_play and self.session.in_view
        is_alone = self._sync.i_am_reading and not self.session.rival_present
        lap = self._attendance.lap(
            is_timed=is_timed,
            is_waiting=self._turn.phase is Phase.WAITING,
            reads_alone=is_alone,
            has_moved=self._turn.held is not None,
        )
        self._use(lap if was_running else 0.0)
        is_asked = self.session.in_view and self._turn_asked == self._ledger.next_number
        running = self._is_running = self._is_my_turn and is_asked and not self._sync.i_am_reading
        if is_timed:
            self._attendance.save_if_due(is_my_turn=is_asked)
        self._report()
        left = self.left[self._channel.seat]
        self._warn_if_low(left, running)
        until_news = (left - self._low if left > self._low else left) if running and left else inf
        self._alarm.set(max(0.001, min(self._attendance.next_lap_in, until_news)) if is_timed else None)
        return running != was_running

    @property
    def waited_ms(self) -> int:
        return round(self._attendance.waited * 1000)

    def hear_of_a_wait(self, counter: int, number: int, waited_ms: int) -> None:
        self._rivals_wait = max(self._rivals_wait, (counter, number, waited_ms))

    def catch_up(self, *, has_moved: bool) -> None:
        """I am in step again. `has_moved`: the rival has been waiting for a move that I had made already."""
        if self.was_overtaken:
            self._used = self._held_by_rival.used_ms / 1000
        if self.was_overtaken or has_moved:
            self._attendance.forget_absence()
        self.was_overtaken = False
        self.charge_for_absence()

    def forget_absence(self) -> None:
        """Another copy of my files had a part in a step, so this one cannot tell how long I was away."""
        self._attendance.forget_absence()

    def charge_for_absence(self) -> None:
        """Call it whenever the rival's report is up to date. An absence is charged only once it is over."""
        if not (self.session.in_view or self._turn.held):
            return
        _, number, waited_ms = self._rivals_wait
        waited = waited_ms / 1000 if number == self._ledger.next_number else 0.0
        if not self._turn.result and (seconds := self._attendance.settle(waited)):
            before = self._used
            self._use(seconds)
            self.show(TimeCharged(round(self._used - before, 3)))
            self._sync.soon(Due.TRAILER)

    def take_up(self, signed: Signed[ClockReport]) -> None:
        """My own report, as the rival holds it. If it goes further than my files, they are an old copy."""
        report = signed.message
        if not self._ledger.is_by(self._channel.seat, signed, self._ledger.match_id):
            return
        self._held_by_rival = report
        is_of_this_run = run_of(report.counter) == run_of(self._channel.last_count)
        if report.used_ms > self._resumed_at.used_ms and not is_of_this_run:
            self._resumed_at, self._used = report, max(self._used, report.used_ms / 1000)
            self._attendance.forget_absence()

    def leave(self) -> None:
        self.stop_mine()
        self._note_my_leaving()

    def follow_the_view(self) -> None:
        if not self.session.in_view:
            self._note_my_leaving()
        elif self._turn.is_in_play:
            self._on_return()

    def _note_my_leaving(self) -> None:
        self.charge()
        if self._turn.is_in_play:
            self._attendance.save(ahead=0)

    def _use(self, seconds: float) -> None:
        allowance = self._ledger.allowance_ms(self._channel.seat) / 1000
        self._used = max(self._used, min(self._used + seconds, allowance))

    def report_to_send(self) -> list[bytes]:
        self.charge()
        raw = self.signed_reports.get(self._channel.seat)
        return [raw] if raw else []

    def _report(self) -> None:
        last = self._mine
        now = last._replace(
            used_ms=round(self._used * 1000),
            running=self._is_running,
            waited_ms=round(self._attendance.waited * 1000),
        )
        if now != last:
            number = max(last.number, self._resumed_at.number, self._ledger.next_number)
            signed = self._channel.sign(now._replace(counter=self._channel.count(), number=number))
            if now.used_ms != last.used_ms:
                self.save(SavePending(signed.raw))
            self._take(signed)

    def _warn_if_low(self, left: float, running: bool) -> None:
        if running and 0 < left <= self._low and not self._has_warned:
            self._has_warned = True
            self.show(TimeLow(left))
        elif left > 1.5 * self._low:
            self._has_warned = False

    def hear(self, signed: Signed[ClockReport]) -> None:
        """Raises Forged or Foul."""
        report, last = signed.message, self._theirs
        if report.counter <= last.counter:
            return
        self._channel.expect_from_rival(signed)
        self.hear_of_a_wait(report.counter, report.number, report.waited_ms)
        if report.used_ms < last.used_ms:
            if run_of(report.counter) != run_of(last.counter):
                return  # It comes from an old copy of their files, which my greeting will put right.
            self.save(SaveEvidence((self.signed_reports[report.seat],)))
            raise Foul("turned their clock back")
        is_judged = report.number <= self._ledger.next_number
        if is_judged and report.used_ms > self._ledger.allowance_ms(report.seat):
            raise Foul("played on after their time had run out")
        if report.used_ms != last.used_ms and self._saves_for_rival.allows():
            self.save(SavePending(signed.raw))
        self._take(signed)

    def _take(self, signed: Signed[ClockReport]) -> None:
        self._reports[signed.message.seat] = signed.message
        self.signed_reports[signed.message.seat] = signed.raw

    def observe_rival(self) -> None:
        """After each fresh bundle. It goes by what I can tell for myself, and not by their `running`."""
        sync, run = self._sync, self._sync.rival_run
        # One who asks for a greeting may have chosen long since, and be holding the move.
        is_excused = sync.rival_is_behind or sync.rival_is_reading or sync.rival_status.asking
        is_thinking = self._rival_is_choosing and not is_excused
        self._doubt.observe(
            self._theirs.used_ms, (run, self._ledger.next_number) if is_thinking else None, run
        )

    @property
    def _rival_is_choosing(self) -> bool:
        return self._turn.phase is Phase.WAITING and self.session.rival_present

    def show_changes(self) -> bool:
        """Whether there were any."""
        running = self._channel.seat if self._is_running else None
        if (
            self._rival_is_choosing
            and self._theirs.running
            and self._theirs.number == self._ledger.next_number
        ):
            running = self._channel.rival
        shown, self._shown = self._shown, ClocksChanged(self.left, running)
        if shown != self._shown:
            self.show(self._shown)
        return shown != self._shown


class _Doubt:
    """Adds up how much longer the rival was seen to think than their clock says."""

    def __init__(self, session: Session, seat: int, used_ms: int) -> None:
        self._session, self._seat, self._used_ms = session, seat, used_ms
        self._turn: tuple[int, int] | None = None
        self._heard_at, self._excess, self._worth_telling = session.now, 0.0, _FAR_APART

    def observe(self, used_ms: int, turn: tuple[int, int] | None, run: int) -> None:
        silence = self._session.now - self._heard_at
        if self._turn and self._turn[0] == run and silence <= _LONGEST_SILENCE * self._session.slowness:
            self._excess += silence
        self._excess -= (used_ms - self._used_ms) / 1000
        if self._turn and turn != self._turn:
            self._excess -= _SLACK_A_TURN
        self._excess = max(0.0, self._excess)
        self._turn, self._used_ms, self._heard_at = turn, used_ms, self._session.now
        if self._excess > self._worth_telling:
            self._worth_telling = 2 * self._excess
            self._session.show(ClockDoubted(self._seat, round(self._excess)))
