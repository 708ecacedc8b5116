"""Notices players who are still on protocol 1, in a match that they began before one of us upgraded."""

from collections.abc import Callable
from typing import Any

from netplay.protocol.core.session import Part, Session
from netplay.protocol.format import codec
from netplay.protocol.format.codec import Signed
from netplay.protocol.format.envelope import Envelope
from netplay.protocol.format.messages import Status


class OlderVersion(Part):
    """Protocol 1's players talk under the match key, and their statuses have a field fewer."""

    def __init__(
        self, session: Session, match_key: bytes, seat: int, on_status: Callable[[Signed[Any]], None]
    ) -> None:
        """Any holder of a ticket can write there, so `on_status` must not trust what it cannot verify."""
        super().__init__(session)
        self._envelope, self._on_status = Envelope(match_key, session.entropy), on_status
        self.handlers[self._envelope.from_seat[seat]] = self._on_bundle

    def _on_bundle(self, relay: str, topic: str, payload: bytes) -> None:
        for signed in codec.known_records(self._envelope.decrypt(topic, payload)):
            if isinstance(signed.message, Status) and len(signed.body) < len(codec.pack(signed.message)):
                self._on_status(signed)
