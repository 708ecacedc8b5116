"""Rebuilds a player's side of a match from its verified log and its private file."""

from collections.abc import Sequence
from typing import Any

from netplay.protocol.core.session import Part, Session
from netplay.protocol.format.codec import Signed
from netplay.protocol.log.ledger import HOST
from netplay.protocol.log.match_keys import Secrets
from netplay.protocol.log.verify import VerifiedLog
from netplay.protocol.match.host import Host
from netplay.protocol.match.joiner import Joiner
from netplay.protocol.match.seat_state import SeatState
from netplay.protocol.offline.local import LocalMatch


def resume(
    session: Session,
    verified: VerifiedLog,
    secrets: Secrets,
    run: int,
    pending: Sequence[Signed[Any]],
    seed: int | None = None,
) -> Part:
    assert verified.ledger
    all_keys = secrets.all_keys()
    if secrets.match_key is None:
        return LocalMatch(session, verified.ledger, all_keys, seed, verified.steps)
    seat_state = SeatState(
        verified.ledger,
        all_keys[0],
        secrets.match_key,
        secrets.code,
        secrets.is_rematch,
        run,
        pending,
        verified.steps,
    )
    return Host(session, seat_state) if secrets.seat == HOST else Joiner(session, seat_state)
