"""Answers a ticket that is for a lobby, or for a match that is over, with the ticket of the next match."""

from collections.abc import Iterable

from netplay.events import Started, TableEvent, TicketChanged
from netplay.protocol.core.session import Part, Session
from netplay.protocol.core.timers import RateLimit
from netplay.protocol.format import codec, crypto
from netplay.protocol.format.envelope import Envelope
from netplay.protocol.format.messages import Header, NextTicket, Watch
from netplay.protocol.log import header
from netplay.protocol.log.ticket import Ticket

_MOST_STANDING = 32
"""Each costs a subscription. A ticket that is older leads nowhere."""


class Signpost(Part):
    def __init__(
        self, session: Session, match_key: bytes, pinned: bytes, signer: crypto.Signer, seat: int
    ) -> None:
        """`pinned` is the signed header that the ticket pins, which has the signer's key."""
        for old in [part for part in session.parts if isinstance(part, Signpost)][:-_MOST_STANDING]:
            old.close()
        super().__init__(session)
        self._envelope, self._pinned = Envelope(match_key, session.entropy), pinned
        self._signer, self._seat = signer, seat
        self._match_id = header.match_id(codec.unpack_signed(pinned).message)
        self.ticket: str | None = None
        self._asked_on: set[str] = set()
        self._replies = RateLimit(session, per_second=2, burst=20)
        self.handlers[self._envelope.from_spectators] = self._on_request

    def point(self, ticket: str, relays: Iterable[str] = ()) -> None:
        self.ticket = ticket
        if waiting := tuple(sorted(self._asked_on.union(relays))):
            self._answer(waiting)

    def end_ticket(self) -> None:
        self.ticket = ""

    def _on_request(self, relay: str, topic: str, payload: bytes) -> None:
        request = codec.unpack_as(Watch, self._envelope.decrypt(topic, payload)[0])
        if not request.leaving and self._replies.allows():
            self._asked_on.add(relay)
            self._answer((relay,))

    def _answer(self, via: tuple[str, ...]) -> None:
        topic = self._envelope.to_spectators
        answer = codec.sign(NextTicket(self._seat, self.ticket), self._signer, self._match_id)
        self.send(topic, self._envelope.encrypt(topic, [self._pinned, answer.raw]), via)


def offer_a_ticket(session: Session) -> None:
    """For a lobby. It pins a header that holds nothing but a key."""
    signer, match_key = crypto.Signer(session.entropy(32)), session.entropy(16)
    blank = Header(1, "", 0, b"", (), (signer.key,), (), 0, False)
    post = Signpost(session, match_key, codec.sign(blank, signer, b"").raw, signer, 0)

    def on_shown(event: TableEvent) -> None:
        if isinstance(event, Started) and event.ticket and post.ticket is None:
            post.point(event.ticket)

    session.observers.append(on_shown)
    session.show(TicketChanged(Ticket.of(match_key, header.match_id(blank)).text))
