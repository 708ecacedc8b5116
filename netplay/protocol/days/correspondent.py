"""What each stage of a match over days has: a mailbox, and one `advance` that ends every input."""

import re
from abc import ABC, abstractmethod

from netplay.protocol.core.mailbox import Box, Mailbox
from netplay.protocol.core.session import Part, Session
from netplay.protocol.format import crypto, limits
from netplay.trouble import Kind, Trouble

NOT_KEPT = "None of your relays keeps mail, which a match over days needs."


def invitation_boxes(secret: bytes) -> tuple[Box, Box]:
    """The host's posting, and the acceptance."""
    return Box(crypto.derive(secret, "posting")), Box(crypto.derive(secret, "acceptance"))


class Correspondent(Part, ABC):
    stays_to_deliver = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.mailbox = Mailbox(session, self.on_found, self.advance)
        self._give_up = self.deadline(self._on_timeout)

    @abstractmethod
    def on_found(self, box: Box, content: bytes) -> None:
        """Raises Malformed."""

    @abstractmethod
    def advance(self) -> None: ...

    def close(self) -> None:
        self.mailbox.close()
        super().close()

    @property
    def is_refused(self) -> bool:
        """Relays are up, and none will keep my mail."""
        return self.mailbox.is_settled and not self.mailbox.lies_on

    def send_mail(self, *, awaits_rival: bool, is_my_turn: bool = False) -> None:
        self.mailbox.advance()
        self.mailbox.report(awaits_rival=awaits_rival)
        if is_my_turn:
            self._give_up.clear()
        else:
            self._give_up.set_if_clear(self.session.timeout)

    def alert(self, topic: str | None) -> None:
        """The topic is the rival's word, and goes into an address."""
        if topic and re.fullmatch(limits.ALERT_TOPIC, topic):
            self.session.effects.alerts.append(topic)

    def _on_timeout(self) -> None:
        raise Trouble(Kind.TIMEOUT, f"No word came from your rival for {self.session.timeout:g} seconds.")
