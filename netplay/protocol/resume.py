"""Rebuilds a player's side of a match from its verified log and its private file."""

from collections.abc import Sequence
from typing import Any

from netplay.protocol.core.session import Part, Session
from netplay.protocol.days.correspondence import Correspondence
from netplay.protocol.days.seating import Inviter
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
    *,
    has_twin: bool = False,
) -> Part:
    ledger, all_keys = verified.ledger or verified.offer, secrets.all_keys()
    assert ledger
    if secrets.match_key is None:
        return LocalMatch(session, ledger, all_keys, seed, verified.steps)
    seat_state = SeatState(
        ledger,
        all_keys[0],
        secrets.match_key,
        secrets.code,
        secrets.is_rematch,
        run,
        pending,
        verified.steps,
        has_twin,
    )
    if verified.offer:
        return Inviter(session, seat_state)
    if ledger.terms.days:
        return Correspondence(session, secrets.seat, seat_state)
    return Host(session, seat_state) if secrets.seat == HOST else Joiner(session, seat_state)
