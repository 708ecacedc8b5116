"""When a match may be claimed from a rival who does not come back, and when a claim has come too soon."""

from collections.abc import Callable

from netplay.events import ClaimChanged
from netplay.protocol.core.session import Part, Session
from netplay.protocol.format.codec import Signed
from netplay.protocol.format.messages import Abandonment, Claim
from netplay.protocol.log.ledger import Foul
from netplay.protocol.match.attendance import GRACE
from netplay.protocol.match.channel import Channel
from netplay.protocol.match.claim_waits import WITH_NO_CLOCK, ClockWait, WeekWait
from netplay.protocol.match.clocks import Clocks
from netplay.protocol.match.seat_state import SeatState
from netplay.protocol.match.turn import Phase, Turn
from netplay.protocol.match.witness import Witness
from netplay.time_control import countdown
from netplay.trouble import Kind

_LOOK_EVERY = 10.0
CLOCK_DRIFT = 0.9
"""The share of a wait that must have passed by my clock, for a claim not to be a foul."""
MOVE_FIRST = "You can claim a match only after your own move, while you wait for your rival."
ALREADY_OVER = "The match is over, so there is nothing to claim."
_NO_CLAIM = {
    Phase.UNSEATED: MOVE_FIRST,
    Phase.CHOOSING: MOVE_FIRST,
    Phase.CONCEDED: "You have given up this match, so you cannot claim it.",
    Phase.OVER: ALREADY_OVER,
}


class Claims(Part):
    def __init__(
        self,
        session: Session,
        channel: Channel,
        seat_state: SeatState,
        turn: Turn,
        clocks: Clocks | None,
        witness: Witness,
        on_alarm: Callable[[], None],
    ) -> None:
        super().__init__(session)
        self._channel, self._ledger, self._clocks = channel, channel.ledger, clocks
        self._turn, self._witness = turn, witness
        self.knows_rivals_claim = False
        self._wait = (
            ClockWait(session, channel, seat_state, clocks)
            if clocks
            else WeekWait(session, channel, seat_state)
        )
        self._number, self._must_begin_again = self._ledger.next_number, False
        self._alarm = self.alarm(on_alarm)
        self._shown = ClaimChanged(None)
        self._signed_at: dict[int, tuple[float, float]] = {}

    @property
    def wins(self) -> bool:
        """Whether a claim would name me the winner."""
        return self._witness.is_there or not self._witness.own_relay_only

    @property
    def _can_hear(self) -> bool:
        return self._witness.is_there or self._witness.own_relay_only

    def rival_heard(self, *, has_returned: bool) -> None:
        self._must_begin_again |= has_returned or not self._clocks

    def advance(self, *, rival_is_reading: bool) -> None:
        awaits_rival = self._turn.awaits_rival
        is_waiting = awaits_rival and self.session.in_view
        counts = self._wait.advance(
            can_hear=is_waiting and self._can_hear,
            is_excused=rival_is_reading and self.session.rival_present,
        )
        begins_again = self._must_begin_again or not awaits_rival or self._number != self._ledger.next_number
        if begins_again:
            self._number, self._must_begin_again = self._ledger.next_number, not awaits_rival
            self._wait.begin_again()
        left = self._wait.left
        if not self._turn.result:
            self._wait.save(at_once=not left)
        until_news = left - GRACE if left > GRACE + 1 else left
        self._alarm.set(min(_LOOK_EVERY, until_news) if is_waiting and left else None)
        self._show_wait(counts, begins_again)

    def on_view_changed(self) -> None:
        if not self.session.in_view:
            self.leave()

    def leave(self) -> None:
        if self._turn.awaits_rival:
            self._wait.save(at_once=True)

    def _show_wait(self, counts: bool, begins_again: bool) -> None:
        left = self._wait.left
        is_in_sight = counts and (not self.session.rival_present or left <= GRACE)
        wait = ClaimChanged(left, self.wins) if is_in_sight or not left else ClaimChanged(None)
        is_same_countdown = wait.seconds and self._shown.seconds and wait.wins == self._shown.wins
        if wait != self._shown and (begins_again or not is_same_countdown):
            self._shown = wait
            self.show(wait)

    def why_not(self) -> str | None:
        """Why I may not claim the match now."""
        if self._turn.is_suspended:
            return "This match has been opened from another copy of your files, so it cannot be claimed here."
        if refusal := _NO_CLAIM.get(self._turn.phase):
            return refusal
        if not self._wait.left:
            return None
        name = self._ledger.name_of(self._channel.rival)
        condition = "has not moved by then" if self._clocks else "is not heard from until then"
        paused = "" if self._can_hear else " One of your relays must be up for that."
        wait = countdown(self._wait.left)
        return f"It is too early to claim. You can in {wait}, if {name} {condition}.{paused}"

    def note_my_signature(self, number: int) -> None:
        """The rival cannot hold that record, and so cannot wait for the next, before now."""
        self._signed_at[number] = (self.session.now, self.session.date())

    def is_news(self, signed: Signed[Abandonment]) -> bool:
        """Whether it is a claim that I have yet to hear, and hold the steps for. Raises Forged."""
        if (
            self.knows_rivals_claim
            or signed == self._ledger.claim
            or signed.message.number > self._ledger.next_number
        ):
            return False
        self._ledger.check_claim(signed)
        return True

    def hear(self, signed: Signed[Abandonment]) -> None:
        """Enters the rival's claim, unless my log has an ending already. Raises Foul."""
        self.knows_rivals_claim = True
        name = self._ledger.name_of(self._channel.rival)
        did = "claimed" if isinstance(signed.message, Claim) else "closed"
        if self._ledger.claim:
            self.warn(Kind.CLAIM, f"{name} has {did} this match too. Each of you has only your own word.")
        elif self._ledger.result:
            self.warn(
                Kind.CLAIM, f"{name} {did} this match before its ending arrived, and never signed that."
            )
        else:
            self._check_the_wait(signed.message)
            self._ledger.admit_claim(signed)

    def _check_the_wait(self, claim: Abandonment) -> None:
        """Raises Foul if the claimant cannot possibly have waited long enough."""
        if not (earlier := [number for number in self._signed_at if number < claim.number]):
            return
        then, date = self._signed_at[max(earlier)]
        # The steady clock stands while a machine sleeps, and the date can be changed, so both must agree.
        elapsed = max(self.session.now - then, abs(self.session.date() - date))
        if elapsed < CLOCK_DRIFT * self._shortest_wait(claim):
            raise Foul(f"claimed the match after waiting for at most {elapsed:.0f} seconds")

    def _shortest_wait(self, claim: Abandonment) -> float:
        if not (self._clocks and (clock := self._ledger.terms.clock)):
            return WITH_NO_CLOCK
        added_since = (self._ledger.next_number - claim.number) * clock.increment_ms / 1000
        return max(0.0, self._clocks.left[self._channel.seat] - added_since) + GRACE
