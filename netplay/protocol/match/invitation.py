"""The host's signed header for one joiner. The match starts when that joiner's `ready` comes back."""

from collections.abc import Callable

from netplay.protocol.core.session import Part, Session
from netplay.protocol.core.timers import RateLimit
from netplay.protocol.format import codec
from netplay.protocol.format.messages import Ready, SeatTaken
from netplay.protocol.log import header
from netplay.protocol.log.ledger import HOST, JOINER, Forged, Ledger
from netplay.protocol.log.match_keys import MatchKeys
from netplay.protocol.match.seat_state import SeatState


class Invitation(Part):
    def __init__(
        self,
        session: Session,
        terms: header.Terms,
        host: tuple[str, MatchKeys],
        joiner: header.Entrant,
        match_key: bytes,
        on_seated: Callable[[SeatState], None],
    ) -> None:
        super().__init__(session)
        name, keys = host
        entrants = [header.Entrant(name, keys.signer.key, keys.chain.tip), joiner]
        self.header = codec.sign(header.create(terms, entrants, int(session.date())), keys.signer, b"")
        self.withdrawn = self.is_paused = False
        self._seat_state = SeatState(Ledger(self.header), keys, match_key)
        self._envelope = self._seat_state.players_envelope(HOST, session.entropy)
        self._on_seated = on_seated
        self._replies = RateLimit(session, per_second=1, burst=5)
        self.handlers[self._envelope.from_seat[JOINER]] = self._on_bundle

    def _on_bundle(self, relay: str, topic: str, payload: bytes) -> None:
        signed = codec.unpack_signed(self._envelope.decrypt(topic, payload)[0])
        if self.is_paused or not isinstance(signed.message, Ready):
            return
        if self.withdrawn:
            self._say_taken(relay)
            return
        seat_state = self._seat_state
        try:
            seat_state.ledger.countersign(signed)
        except Forged:
            raise codec.Malformed("it is not signed for this match") from None
        self.close()
        self.session.relay_choice.heard_first_on(relay, self.session.now)
        self._on_seated(seat_state)

    def _say_taken(self, relay: str) -> None:
        if self._replies.allows():
            taken = codec.sign(SeatTaken(), self._seat_state.keys.signer, self._seat_state.ledger.match_id)
            topic = self._envelope.from_seat[HOST]
            self.send(topic, self._envelope.encrypt(topic, [taken.raw]), (relay,))
