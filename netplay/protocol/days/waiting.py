"""When a match over days may be claimed, and when a claim has come too soon. It all goes by the date."""

from collections.abc import Callable

from netplay.events import ClaimChanged
from netplay.protocol.core.session import Session
from netplay.protocol.format.codec import Record
from netplay.protocol.format.mail_records import MovedAt, WaitingSince
from netplay.protocol.format.messages import Claim
from netplay.protocol.log.ledger import Foul
from netplay.protocol.match.claims import CLOCK_DRIFT
from netplay.protocol.match.seat_state import SeatState

_DAY = 86_400


class Waiting:
    def __init__(self, session: Session, seat_state: SeatState, keep: Callable[[Record], bytes]) -> None:
        self._session, self._ledger, self._keep = session, seat_state.ledger, keep
        saved = seat_state.last_pending(WaitingSince)
        self._since = saved.message if saved else None
        self._is_of_this_run = False
        self._moves = [note.message for note in seat_state.all_pending(MovedAt)]
        self._allowed = (self._ledger.terms.days or 0) * _DAY
        self._shown: tuple[WaitingSince, bool] | None = None

    @property
    def left(self) -> float | None:
        """None unless I am waiting for the rival's move."""
        if not self._since or self._since.number != self._ledger.next_number or self._ledger.result:
            return None
        return min(self._allowed, max(0.0, self._since.date + self._allowed - self._session.date()))

    def advance(self, *, awaits_a_move: bool, was_mail_lost: bool) -> None:
        """Lost mail begins the wait again, but only once for a move, since the rival can empty a box too."""
        if awaits_a_move and self.left is None:
            self._begin(again=False)
        elif awaits_a_move and was_mail_lost and not self._is_of_this_run:
            assert self._since
            if not self._since.has_begun_again:
                self._begin(again=True)
        left = self.left if awaits_a_move else None
        if (news := (self._since, not left) if self._since and left is not None else None) != self._shown:
            self._shown = news
            self._session.show(ClaimChanged(left))

    def note_my_move(self, moved: MovedAt) -> None:
        self._moves.append(moved)
        self._keep(moved)

    def check(self, claim: Claim) -> None:
        """Raises Foul if the claimant cannot have waited so long since a move of mine."""
        dates = [move.date for move in self._moves if move.number < claim.number]
        if dates and (elapsed := abs(self._session.date() - dates[-1])) < CLOCK_DRIFT * self._allowed:
            raise Foul(f"claimed the match after waiting for at most {elapsed / 3600:.0f} hours")

    def _begin(self, *, again: bool) -> None:
        self._since = WaitingSince(self._ledger.next_number, int(self._session.date()) + 1, again)
        self._is_of_this_run = True
        self._keep(self._since)
