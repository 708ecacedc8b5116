"""A rematch, agreed under the old keys. Its match key comes from the new ones, so a ticket can be ended."""

from abc import ABC, abstractmethod
from functools import cached_property

from netplay.events import RematchAsked
from netplay.protocol.core.session import Part, Session
from netplay.protocol.format import crypto
from netplay.protocol.format.messages import RematchWelcome, RematchWish
from netplay.protocol.log.ledger import Foul
from netplay.protocol.log.match_keys import MatchKeys
from netplay.protocol.match.channel import EVERYWHERE, Channel
from netplay.trouble import Kind

NONE_AFTER_A_CLAIM = "A claimed match has no rematch. Host a new one to play again."


class Rematch(Part, ABC):
    def __init__(self, session: Session, channel: Channel) -> None:
        super().__init__(session)
        self.channel = channel
        self.wished = self._is_open = self._is_ruled_out = False
        self.keeps_ticket = self._rival_keeps_ticket = True
        self.rival_wish: RematchWish | None = None
        self._repeat = self.repeater(lambda: self._send(EVERYWHERE))

    @cached_property
    def keys(self) -> MatchKeys:
        return MatchKeys.fresh(self.session.entropy)

    @abstractmethod
    def message(self) -> RematchWish | RematchWelcome:
        """The message to send, now that I wish for a rematch."""

    def wish(self) -> RematchWish:
        return RematchWish(self.keys.signer.key, self.keys.chain.tip, self.keeps_ticket)

    @property
    def is_ticket_kept(self) -> bool:
        return self.keeps_ticket and self._rival_keeps_ticket

    def match_key(self, rival_key: bytes) -> bytes:
        if not (secret := self.keys.secret_with(rival_key)):
            raise Foul("offered a rematch under a key that anyone could guess")
        return crypto.derive(secret + self.channel.ledger.match_id, "rematch key", 16)

    def ask_rematch(self) -> None:
        if self._is_ruled_out:
            self.warn(Kind.ILLEGAL, NONE_AFTER_A_CLAIM)
        elif not self.wished:
            self.wished = True
            self.show(RematchAsked(self.channel.seat))
            self._start_sending()

    def rule_out(self) -> None:
        self._is_ruled_out, self.wished = True, False

    def open(self) -> None:
        """Both logs are finished, so a wish can be sent."""
        self._is_open = True
        self._start_sending()

    def hear(self, message: RematchWish | RematchWelcome) -> None:
        self._rival_keeps_ticket &= message.keeps_ticket
        if isinstance(message, RematchWish) and self.rival_wish is None:
            self.match_key(message.key)
            self.rival_wish = message
            self.show(RematchAsked(self.channel.rival))
            self._start_sending()

    def on_view_changed(self) -> None:
        self._repeat.clear()
        self._start_sending()

    def _start_sending(self) -> None:
        if self.wished and self._is_open and self.session.in_view:
            self._repeat.start()
            self._send()

    def _send(self, via: tuple[str, ...] | None = None) -> None:
        self.channel.send([self.channel.sign(self.message()).raw], via=via, idle=self._repeat.is_idle)
