"""Serves spectators, after all else and within a limit."""

from collections import deque
from collections.abc import Callable

from netplay.protocol import limits, wire
from netplay.protocol.envelope import batch
from netplay.protocol.messages import Watch
from netplay.protocol.session import Part, Session
from netplay.protocol.timing import RateLimit
from netplay.protocol.voice import Voice

_BURST = 30
_RECORDS_PER_BATCH = 4


class Gallery(Part):
    def __init__(self, session: Session, voice: Voice, status: Callable[[], bytes]) -> None:
        super().__init__(session)
        self._voice, self._status = voice, status
        self._requests: deque[tuple[str, Watch]] = deque(maxlen=8)
        self._limit = RateLimit(session, per_second=2, burst=_BURST)
        self._serve_soon = self.alarm(self._serve)
        self.handlers[voice.envelope.from_spectators] = self._on_request

    def _on_request(self, relay: str, topic: str, payload: bytes) -> None:
        request = wire.unpack_as(Watch, self._voice.envelope.open(topic, payload)[0])
        # However long the match, one spectator can catch up without a pause.
        self._limit.burst = _BURST + self._voice.ledger.next_number // _RECORDS_PER_BATCH
        if request.seat == self._voice.seat and self._limit.allows():
            self._requests.append((relay, request))
            self._serve_soon.set(0)

    def _serve(self) -> None:
        ledger, envelope = self._voice.ledger, self._voice.envelope
        while self._requests:
            relay, request = self._requests.popleft()
            most_bytes = min(request.most_bytes, limits.BUNDLE_BYTES)
            items = (
                ledger.opening
                if request.records is None
                else batch(ledger.records, request.records, most_bytes)
            )
            sealed = envelope.seal(envelope.to_spectators, [*items, self._status()])
            self.send(envelope.to_spectators, sealed, (relay,))
