"""One player's signing key, counter and topic: signs, encrypts and sends bundles to the rival."""

from collections.abc import Callable, Sequence
from typing import Any

from netplay.protocol.core.effects import SavePending, Send
from netplay.protocol.core.session import Session
from netplay.protocol.format import codec
from netplay.protocol.format.codec import R, Record, Signed
from netplay.protocol.format.messages import Chat, ClockReport
from netplay.protocol.log.ledger import Forged
from netplay.protocol.match.seat_state import SeatState

_COUNTS_PER_RUN = 2**20
_LAST_RUN = 2**43 - 2
EVERYWHERE: tuple[str, ...] = ()


def run_of(counter: int) -> int:
    """A number for one launch of the sender's game at this match. A later launch has a higher one."""
    return counter // _COUNTS_PER_RUN


class Channel:
    def __init__(self, session: Session, seat: int, seat_state: SeatState) -> None:
        self.ledger, self.seat, self.rival = seat_state.ledger, seat, 1 - seat
        self.is_resumed = seat_state.run > 0
        self.envelope = seat_state.players_envelope(seat, session.entropy)
        self.last_count = 0
        # By the date, so that an old copy of the files still counts on from where a newer one left off.
        if self.is_resumed:
            self.count_from_above((int(session.date() * 1000) + seat_state.run) * _COUNTS_PER_RUN)
        counted: list[Signed[Chat | ClockReport]] = seat_state.all_pending(Chat, ClockReport)
        if mine := [each.message.counter for each in counted if each.message.seat == seat]:
            self.count_from_above(max(mine))
        self._session, self._signer = session, seat_state.keys.signer
        self.trailer: Callable[[], list[bytes]] = list
        """Gives the records that end every bundle: my clock, and my claim."""
        self._last_sent: tuple[Sequence[bytes], bytes] = ((), b"")

    def count(self) -> int:
        self.last_count += 1
        return self.last_count

    def count_from_above(self, counter: int) -> None:
        self.last_count = max(self.last_count, min(run_of(counter) + 1, _LAST_RUN) * _COUNTS_PER_RUN)

    def keep(self, note: Record) -> None:
        """Saves a note to myself in the private file."""
        self._session.effects.saves.append(SavePending(self.sign(note).raw))

    def sign(self, message: R) -> Signed[R]:
        """For messages that belong to the match as a whole, and to no one step."""
        return codec.sign(message, self._signer, self.ledger.match_id)

    def expect_from_rival(self, signed: Signed[Any], context: bytes | None = None) -> None:
        if not self.ledger.is_by(self.rival, signed, context or self.ledger.match_id):
            raise Forged

    def send(self, items: Sequence[bytes], *, via: tuple[str, ...] | None = None, idle: bool = False) -> None:
        """It goes on the relay that has been best, unless `via` names others."""
        topic, items = self.envelope.from_seat[self.seat], [*items, *self.trailer()]
        # A repeat keeps its bytes, so that a slow relay's queue can tell that it has it already.
        if items != self._last_sent[0]:
            self._last_sent = (items, self.envelope.encrypt(topic, items))
        via = self._session.relay_choice.best if via is None else via
        self._session.effects.sends.append(Send(topic, self._last_sent[1], via, idle))
