"""All that a player needs to take up a match, whether it was just paired or read back from disk."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from netplay.events import Stepped
from netplay.protocol.core.effects import CreateFiles
from netplay.protocol.core.mailbox import Box
from netplay.protocol.format import crypto
from netplay.protocol.format.codec import R, Signed
from netplay.protocol.format.crypto import Entropy
from netplay.protocol.format.envelope import Envelope
from netplay.protocol.log.ledger import Ledger
from netplay.protocol.log.match_keys import MatchKeys, secrets_of


class SeatState(NamedTuple):
    ledger: Ledger
    keys: MatchKeys
    match_key: bytes
    code: str | None = None
    """The code that I joined this table with."""
    is_rematch: bool = False
    run: int = 0
    """How many times the match has been resumed here."""
    pending: Sequence[Signed[Any]] = ()
    """All that was saved with `SavePending`, the oldest first."""
    past: Sequence[Stepped] = ()
    has_twin: bool = False
    """Its keys have been in a backup, and so may be on a second device."""

    def all_pending(self, *kinds: type[R]) -> list[Signed[R]]:
        return [signed for signed in self.pending if isinstance(signed.message, kinds)]

    def last_pending(self, *kinds: type[R]) -> Signed[R] | None:
        return next(reversed(self.all_pending(*kinds)), None)

    def players_secret(self, seat: int) -> bytes:
        """It needs one of the two signing keys, so no ticket or invitation gives it."""
        return self.keys.secret_with(self.ledger.header.keys[1 - seat]) + self.match_key

    def players_envelope(self, seat: int, entropy: Entropy) -> Envelope:
        return Envelope(self.players_secret(seat), entropy)

    def letter_boxes(self, seat: int) -> list[Box]:
        """Each seat's."""
        secret = self.players_secret(seat)
        return [Box(crypto.derive(secret, f"letters of seat {each}")) for each in (0, 1)]

    def files(self, seat: int) -> CreateFiles:
        secrets = secrets_of(seat, self.keys)._replace(
            match_key=self.match_key, code=self.code, is_rematch=self.is_rematch
        )
        pending = tuple(signed.raw for signed in self.pending)
        return CreateFiles(self.ledger.offer, tuple(self.ledger.opening), secrets, pending)
