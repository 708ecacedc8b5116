"""Keeps one relay connected for the length of a game, with backoff, until the relay shuts us out.

A message goes from the `Pool` through here to a `Connection`, and comes back to the `Listener`: the driver.
"""

import asyncio
from collections.abc import Set
from contextlib import suppress
from functools import partial
from typing import Protocol

from netplay.events import Health, RelayState
from netplay.relays.backoff import Backoff
from netplay.relays.connection import Connection, connect
from netplay.relays.faults import Cause, Fault
from netplay.relays.logins import keyring
from netplay.relays.relay import Relay


class Listener(Protocol):
    """Called on the event loop. A relay is given by its name."""

    def on_message(self, relay: str, topic: str, payload: bytes) -> None: ...

    def on_relay_up(self, relay: str, idle_gap: float) -> None:
        """Each time that it comes up, already subscribed to every topic."""

    def on_relays_changed(self) -> None: ...


class Supervisor:
    def __init__(self, relay: Relay, listener: Listener, siblings: "list[Supervisor]") -> None:
        self.relay = keyring().first_try(relay)
        self._may_ask = True
        self.health = Health.CONNECTING
        self.fault: Fault | None = None
        self.tried = asyncio.Event()
        self._listener = listener
        self._siblings = siblings
        self._topics: Set[str] = frozenset()
        self._connection: Connection | None = None
        self._up_since: float | None = None
        self._backoff = Backoff()
        self._woken = asyncio.Event()

    @property
    def is_up(self) -> bool:
        return self.health is Health.UP

    @property
    def state(self) -> RelayState:
        round_trip = self._connection.round_trip if self._connection else None
        return RelayState(self.relay.name, self.health, str(self.fault or ""), round_trip)

    def listen(self, topics: Set[str]) -> None:
        changed, self._topics = topics != self._topics, topics
        if self._connection and changed:
            self._connection.listen(topics)

    def publish(self, topic: str, payload: bytes, *, idle: bool) -> None:
        if self._connection:
            self._connection.publish(topic, payload, idle=idle)

    def wake(self) -> None:
        """Checks the connection now, or tries for one now, unless the relay asked us to stay away."""
        self._backoff = Backoff()
        if self._connection:
            self._connection.wake()
        elif self.fault and self.fault.cause is not Cause.RATE_LIMIT:
            self._woken.set()

    async def run(self) -> None:
        while self.health is not Health.RETIRED:
            try:
                await self._serve()
            except Fault as fault:
                if not await self._gets_a_login(fault):
                    await self._rest_after(fault)

    async def _gets_a_login(self, fault: Fault) -> bool:
        """While the player is being asked, the relay has not failed. One who declines is not asked again."""
        if not (self._may_ask and keyring().may_mend(self.relay, fault)):
            return False
        self._become(Health.CONNECTING, None)
        mended = await keyring().mended(self.relay)
        self.relay, self._may_ask = mended or self.relay, mended is not None
        return self._may_ask

    async def _serve(self) -> None:
        async with connect(self.relay, partial(self._listener.on_message, self.relay.name)) as connection:
            self._connection = connection
            try:
                connection.listen(self._topics)
                await connection.come_up()
                self._up_since = asyncio.get_running_loop().time()
                self._become(Health.UP, None)
                self._listener.on_relay_up(self.relay.name, connection.idle_policy.idle_gap)
                await connection.keep_watch()
            finally:
                self._connection = None

    async def _rest_after(self, fault: Fault) -> None:
        if fault.cause in (Cause.BLOCKED, Cause.INSTALL):
            self._become(Health.RETIRED, fault)
            return
        was_up_for = asyncio.get_running_loop().time() - self._up_since if self._up_since else 0.0
        self._up_since = None
        self._become(Health.RETRYING, fault)
        needed = not any(each.is_up for each in self._siblings)
        self._woken.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(
                self._backoff.after(fault.cause, was_up_for=was_up_for, needed=needed)
            ):
                await self._woken.wait()

    def _become(self, health: Health, fault: Fault | None) -> None:
        before = self.state
        self.health, self.fault = health, fault
        self.tried.set()
        if self.state != before:
            self._listener.on_relays_changed()
