"""Sits down again at a match that was read back from disk."""

from collections.abc import Sequence
from typing import Any

from netplay.protocol.history import History
from netplay.protocol.host import Host
from netplay.protocol.identity import Secrets
from netplay.protocol.joiner import Joiner
from netplay.protocol.ledger import HOST
from netplay.protocol.local import LocalMatch
from netplay.protocol.place import Place
from netplay.protocol.session import Part, Session
from netplay.protocol.wire import Signed


def resume(
    session: Session, history: History, secrets: Secrets, run: int, kept: Sequence[Signed[Any]]
) -> Part:
    assert history.ledger
    identities = secrets.identities()
    if secrets.match_key is None:
        return LocalMatch(session, history.ledger, identities, history.steps)
    place = Place(history.ledger, identities[0], secrets.match_key, run, kept, history.steps)
    return Host(session, place) if secrets.seat == HOST else Joiner(session, place)
