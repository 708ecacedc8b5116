"""Tries each relay with a real round trip."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass

from netplay.relays.config import RelayList
from netplay.relays.connection import TIME_TO_COME_UP, connect, new_budget
from netplay.relays.faults import Fault
from netplay.relays.logins import keyring
from netplay.relays.relay import Relay


@dataclass(frozen=True, slots=True)
class Finding:
    """Holds either a round trip, in seconds, or a fault."""

    relay: Relay
    round_trip: float | None = None
    fault: Fault | None = None


async def examine(relays: RelayList, timeout: float | None = None) -> AsyncIterator[Finding]:
    """All the relays at once, each reported as soon as it is known."""
    tries = [
        asyncio.create_task(_try(keyring().first_try(relay), timeout or TIME_TO_COME_UP))
        for relay in relays.relays
    ]
    try:
        for finding in asyncio.as_completed(tries):
            yield await finding
    finally:
        for attempt in tries:
            attempt.cancel()
        await asyncio.gather(*tries, return_exceptions=True)


async def _try(relay: Relay, patience: float) -> Finding:
    try:
        async with connect(relay, lambda topic, payload: None, new_budget(relay), patience) as connection:
            connection.listen(frozenset())
            await connection.come_up()
            return Finding(relay, round_trip=connection.round_trip)
    except Fault as fault:
        if keyring().may_mend(relay, fault) and (mended := await keyring().mended(relay)):
            return await _try(mended, patience)
        return Finding(relay, fault=fault)
