"""All the relays as one: listens on every one, and sends on those that are asked for."""

import asyncio
from collections.abc import Collection, Set
from contextlib import suppress
from time import time
from typing import Self

from netplay.events import RelayState
from netplay.relays.config import RelayList
from netplay.relays.supervisor import Listener, Supervisor
from netplay.relays.transport import transport
from netplay.trouble import Kind, Remedy, Trouble

__all__ = ["Listener", "Pool"]

_HEAD_START = 0.5
_CLOCK_CHECK = 3.0
_SLEPT_AFTER = 15.0


class Pool:
    """Entering returns at once, and connects in the background. Leaving flushes, and takes under a second."""

    def __init__(self, relays: RelayList, listener: Listener) -> None:
        self._relays = relays
        self._supervisors: list[Supervisor] = []
        self._supervisors += [Supervisor(relay, listener, self._supervisors) for relay in relays.relays]
        self._running: list[asyncio.Task[None]] = []

    async def __aenter__(self) -> Self:
        self._running = [asyncio.create_task(self._run(each)) for each in self._supervisors]
        self._running.append(asyncio.create_task(self._wake_after_sleep()))
        transport().on_wake.add(self.wake)
        return self

    async def __aexit__(self, *_: object) -> None:
        transport().on_wake.discard(self.wake)
        for task in self._running:
            task.cancel()
        for outcome in await asyncio.gather(*self._running, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome

    @property
    def states(self) -> tuple[RelayState, ...]:
        return tuple(each.state for each in self._supervisors)

    @property
    def all_failed(self) -> bool:
        return all(each.fault for each in self._supervisors)

    def listen(self, topics: Set[str]) -> None:
        """The whole set that is wanted now."""
        for each in self._supervisors:
            each.listen(frozenset(topics))

    def publish(self, topic: str, payload: bytes, *, via: Collection[str] = (), idle: bool = False) -> None:
        """Sends on the relays named in `via`, or on all if none of those is up. Never waits or raises.

        Nothing is kept for a relay that is down, and an idle message is dropped where it is over budget.
        """
        up = [each for each in self._supervisors if each.is_up]
        for each in [each for each in up if each.relay.name in via] or up:
            each.publish(topic, payload, idle=idle)

    def wake(self) -> None:
        """Checks every connection now, and tries again for those that are down."""
        for each in self._supervisors:
            each.wake()

    def no_relay_trouble(self) -> Trouble:
        causes = [f"  {each.relay.name}: {each.fault or 'no answer yet'}" for each in self._supervisors]
        message = "\n".join(["No relay could be reached.", *causes])
        remedies = (self._relays.remedy, Remedy.CHECK_RELAYS, Remedy.SERVE_A_RELAY)
        return Trouble(Kind.NO_RELAY, message, *remedies, file=self._relays.source)

    async def _wake_after_sleep(self) -> None:
        """The event loop's clock may stand still under a closed lid, so only the date shows the gap."""
        while True:
            before = time()
            await asyncio.sleep(_CLOCK_CHECK)
            if time() - before > _SLEPT_AFTER:
                self.wake()

    async def _run(self, supervisor: Supervisor) -> None:
        if supervisor.relay.is_nostr:
            await self._give_mqtt_a_head_start()
        await supervisor.run()

    async def _give_mqtt_a_head_start(self) -> None:
        """Loading Nostr's library would slow the relays that are likely to come up first."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_HEAD_START):
                for each in self._supervisors:
                    if not each.relay.is_nostr:
                        await each.tried.wait()
