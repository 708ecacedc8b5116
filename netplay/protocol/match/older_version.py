"""Notices players who are still on protocol 1, in a match that they began before one of us upgraded."""

from netplay.protocol.core.session import Part, Session
from netplay.protocol.format.envelope import Envelope
from netplay.protocol.log import header
from netplay.trouble import Kind, Trouble


class OlderVersion(Part):
    """Protocol 1's players talk under the match key, where later ones say nothing."""

    def __init__(self, session: Session, match_key: bytes, seat: int, them: str) -> None:
        super().__init__(session)
        self._envelope, self._them = Envelope(match_key, session.entropy), them
        self.handlers[self._envelope.from_seat[seat]] = self._on_bundle

    def _on_bundle(self, relay: str, topic: str, payload: bytes) -> None:
        self._envelope.decrypt(topic, payload)
        raise Trouble(Kind.VERSION, header.other_protocol(1, self._them))
