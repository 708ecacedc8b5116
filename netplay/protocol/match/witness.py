"""Whether a relay can show that the silence is my rival's, and not my own.

A relay that the host serves cannot: it is up for the host whatever happens, and goes when the host goes.
"""

from netplay.protocol.core.session import Session
from netplay.protocol.format.messages import Greeting, OwnRelayOnly
from netplay.protocol.log.ledger import JOINER
from netplay.protocol.match.channel import Channel
from netplay.protocol.match.seat_state import SeatState


class Witness:
    def __init__(self, session: Session, channel: Channel, seat_state: SeatState) -> None:
        self._session, self._channel = session, channel
        saved = seat_state.last_pending(OwnRelayOnly)
        self.own_relay_only = saved.message.holds if saved else session.own_relay is not None
        """The players have met through no relay but the host's own."""

    @property
    def is_there(self) -> bool:
        """A relay is up through which my rival could reach me, and which is not mine."""
        is_lone_server = self.own_relay_only and self._session.own_relay is not None
        return bool(self._session.relays_up - {self._session.own_relay}) and not is_lone_server

    def rival_heard_on(self, relay: str) -> None:
        if self._session.own_relay not in (None, relay):
            self._note(own_relay_only=False)

    def take_greeting(self, greeting: Greeting) -> None:
        if self._channel.seat == JOINER:
            self._note(own_relay_only=greeting.own_relay_only)

    def _note(self, *, own_relay_only: bool) -> None:
        if own_relay_only != self.own_relay_only:
            self.own_relay_only = own_relay_only
            self._channel.keep(OwnRelayOnly(own_relay_only))
