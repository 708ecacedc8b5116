"""A seat at a match, fresh from pairing or read back from disk."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from netplay.events import Stepped
from netplay.protocol.identity import Identity
from netplay.protocol.ledger import Ledger
from netplay.protocol.wire import R, Signed


class Place(NamedTuple):
    ledger: Ledger
    identity: Identity
    match_key: bytes
    run: int = 0
    """How many times the match has been resumed here."""
    kept: Sequence[Signed[Any]] = ()
    past: Sequence[Stepped] = ()

    def last_kept(self, kind: type[R]) -> Signed[R] | None:
        return next((kept for kept in reversed(self.kept) if isinstance(kept.message, kind)), None)
