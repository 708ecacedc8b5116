"""Where one player stands on the way to the next step.

The phase is never stored. It follows from the ledger and the private file, so a resume restores it.
"""

from collections.abc import Iterable
from enum import Enum, auto
from typing import Any, NamedTuple

from engine import Result
from netplay.protocol.format.codec import Signed
from netplay.protocol.format.messages import ClockReport, Concession, HeldMove, Move, Resignation
from netplay.protocol.log.ledger import conceded
from netplay.protocol.match.seat_state import SeatState


class Phase(Enum):
    UNSEATED = auto()
    """The joiner has sent only `ready`."""
    CHOOSING = auto()
    HELD = auto()
    """I have chosen, and may not sign yet."""
    MOVED = auto()
    """A signed move, mine or the host's, has no step yet."""
    WAITING = auto()
    """The rival has yet to choose, as far as I know."""
    CONCEDED = auto()
    """My concession has no record yet."""
    OVER = auto()


class _Rules(NamedTuple):
    is_in_play: bool
    is_on_my_time: bool
    awaits_rival: bool


_RULES = {
    Phase.UNSEATED: _Rules(is_in_play=False, is_on_my_time=False, awaits_rival=False),
    Phase.CHOOSING: _Rules(is_in_play=True, is_on_my_time=True, awaits_rival=False),
    Phase.HELD: _Rules(is_in_play=True, is_on_my_time=True, awaits_rival=True),
    Phase.MOVED: _Rules(is_in_play=True, is_on_my_time=False, awaits_rival=True),
    Phase.WAITING: _Rules(is_in_play=True, is_on_my_time=False, awaits_rival=True),
    Phase.CONCEDED: _Rules(is_in_play=False, is_on_my_time=False, awaits_rival=False),
    Phase.OVER: _Rules(is_in_play=False, is_on_my_time=False, awaits_rival=False),
}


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
        self.last_held = held.message if held and self._ledger.is_next_by(self._seat, held) else None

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
    def phase(self) -> Phase:
        if self._ledger.result:
            return Phase.OVER
        if self.concession:
            return Phase.CONCEDED
        if not self.is_seated:
            return Phase.UNSEATED
        if self._ledger.actor != self._seat:
            return Phase.MOVED if self.pending else Phase.WAITING
        if self.held:
            return Phase.HELD
        # A log that has lost its tail stands before a move that I have signed.
        has_signed = self.last_move and self.last_move.message.number >= self._ledger.next_number
        return Phase.MOVED if has_signed else Phase.CHOOSING

    @property
    def is_in_play(self) -> bool:
        return _RULES[self.phase].is_in_play

    @property
    def is_on_my_time(self) -> bool:
        return _RULES[self.phase].is_on_my_time and not self.is_suspended

    @property
    def awaits_rival(self) -> bool:
        """Play cannot go on without the rival's move, or their part in mine."""
        return _RULES[self.phase].awaits_rival and not self.is_suspended
