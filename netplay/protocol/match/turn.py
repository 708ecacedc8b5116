"""Where one player stands on the way to the next step.

It follows from the ledger and from what the private file holds, so a resume restores it.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from engine import Result
from netplay.protocol.format.codec import Signed
from netplay.protocol.format.messages import ClockReport, Concession, HeldMove, Move, Resignation
from netplay.protocol.log.ledger import conceded
from netplay.protocol.match.seat_state import SeatState


class Conceded(NamedTuple):
    signed: Signed[Concession]
    number: int
    """The step that I was to make."""

    def stands(self, steps: int) -> bool:
        """A loss on time is void once that step is in the log, since another copy of mine made it in time."""
        return isinstance(self.signed.message, Resignation) or steps <= self.number


def last_concession(pending: Iterable[Signed[Any]], seat: int) -> Conceded | None:
    found, number = None, 0
    for signed in pending:
        if isinstance(signed.message, ClockReport) and signed.message.seat == seat:
            number = signed.message.number
        elif isinstance(signed.message, Concession):
            found = Conceded(signed, number)
    return found


class Turn:
    def __init__(self, seat: int, seat_state: SeatState) -> None:
        self._seat, self._ledger = seat, seat_state.ledger
        self.is_seated = False
        self.last_move = seat_state.last_pending(Move)
        """The last move that either of us signed and I saved."""
        self.is_suspended = False
        """Another copy of mine has taken over, so no clock runs here and no claim comes nearer."""
        self._conceded = last_concession(seat_state.pending, seat)
        held = seat_state.last_pending(HeldMove)
        self.last_held = held.message if held and self._is_for_this_place(held) else None

    def _is_for_this_place(self, held: Signed[HeldMove]) -> bool:
        number = self._ledger.next_number
        return held.message.number == number and self._ledger.is_by(
            self._seat, held, self._ledger.context(number)
        )

    @property
    def concession(self) -> Signed[Concession] | None:
        return self._conceded.signed if self._conceded and self._conceded.stands(self._ledger.steps) else None

    def concede(self, signed: Signed[Concession] | None) -> None:
        self._conceded = Conceded(signed, self._ledger.next_number) if signed else None

    @property
    def held(self) -> HeldMove | None:
        """What I have chosen, and may not sign yet."""
        held = self.last_held
        is_open = (
            held and held.number == self._ledger.next_number and not (self.pending or self._ledger.result)
        )
        return held if is_open else None

    @property
    def result(self) -> Result | None:
        """The log's, or the one that my concession will give it."""
        return self._ledger.result or (conceded(self.concession.message, 2) if self.concession else None)

    @property
    def pending(self) -> Signed[Move] | None:
        """The signed move that has no step yet."""
        move = self.last_move
        return move if move and move.message.number == self._ledger.next_number else None

    @property
    def is_mine(self) -> bool:
        has_signed = self.last_move and self.last_move.message.number >= self._ledger.next_number
        is_made = has_signed or self.held or self.concession
        return self.is_seated and self._ledger.actor == self._seat and not is_made

    @property
    def is_rivals(self) -> bool:
        """The rival has yet to choose, as far as I know."""
        return self._ledger.actor == 1 - self._seat and not (self.pending or self.concession)

    @property
    def awaits_rival(self) -> bool:
        """Play cannot go on without the rival's move, or their part in mine."""
        return self.is_seated and not (self.result or self.is_mine or self.is_suspended)
