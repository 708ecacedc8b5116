"""Keeps one relay connected for all the tables that use it, with backoff, until it shuts us out.

A message goes from a `Lease` through here to a `Connection`, and comes back to the `Listener`: the driver.
"""

import asyncio
from collections.abc import Callable, Set
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

from netplay.events import Health, RelayState
from netplay.protocol.core.effects import Errand
from netplay.relays.backoff import Backoff
from netplay.relays.connection import Connection, connect, new_budget
from netplay.relays.faults import Cause, Fault
from netplay.relays.logins import keyring
from netplay.relays.relay import Relay

_HANG_UPS_FORGIVEN_FOR = 2.0
"""A busy relay may hang up on a newcomer and take the next. A table that waits for it should not give up."""


class Listener(Protocol):
    """Called on the event loop. A relay is given by its name."""

    def on_message(self, relay: str, topic: str, payload: bytes) -> None: ...

    def on_relay_up(self, relay: str, idle_gap: float) -> None:
        """Each time that it comes up, already subscribed to every topic."""

    def on_relays_changed(self) -> None: ...


@dataclass(eq=False)
class Subscriber:
    """One table, as one relay knows it."""

    name: str
    """What the table calls the relay."""
    listener: Listener
    is_stranded: Callable[[], bool]
    """Whether the table is in view with no relay up."""
    topics: frozenset[str] = frozenset()


class Supervisor:
    def __init__(self, relay: Relay) -> None:
        self.relay = keyring().first_try(relay)
        self._may_ask = True
        self.health = Health.CONNECTING
        self.fault: Fault | None = None
        self.tried = asyncio.Event()
        self.subscribers: list[Subscriber] = []
        self._topics: Set[str] = frozenset()
        self._connection: Connection | None = None
        self._up_since: float | None = None
        self._first_hang_up: float | None = None
        self._backoff, self._budget = Backoff(), new_budget(relay)
        self._woken = asyncio.Event()
        self._waiting: dict[str, bytes] = {}
        """The latest idle message of each topic that is out of view, the longest waiting first."""
        self._errands: set[asyncio.Task[None]] = set()
        self._spare_timer: asyncio.TimerHandle | None = None

    @property
    def is_up(self) -> bool:
        return self.health is Health.UP

    def state_as(self, name: str) -> RelayState:
        round_trip = self._connection.round_trip if self._connection else None
        return RelayState(name, self.health, str(self.fault or ""), round_trip)

    def add(self, subscriber: Subscriber) -> None:
        """A new table is not turned away for an old fault."""
        self._may_ask = True
        self.try_again()
        self.subscribers.append(subscriber)
        self.subscribe()
        if self._connection and self.is_up:
            subscriber.listener.on_relay_up(subscriber.name, self._connection.idle_policy.idle_gap)

    def remove(self, subscriber: Subscriber) -> None:
        self.subscribers.remove(subscriber)
        self.keep_farewell(subscriber, None)
        if self.subscribers:
            self.subscribe()

    def subscribe(self) -> None:
        before, self._topics = self._topics, {topic for each in self.subscribers for topic in each.topics}
        if self._connection and before != self._topics:
            self._connection.listen(self._topics)

    def publish(self, topic: str, payload: bytes, *, idle: bool) -> None:
        if self._connection:
            self._connection.publish(topic, payload, idle=idle)

    def send_on(self, errand: Errand) -> None:
        """It is never done if the connection ends first."""

        async def run(connection: Connection) -> None:
            errand.on_done(await connection.exchange(errand.writes, errand.reads))

        if self._connection:
            self._errands.add(task := asyncio.create_task(run(self._connection)))
            task.add_done_callback(self._errands.discard)

    def keep_farewell(self, subscriber: Subscriber, message: tuple[str, bytes] | None) -> None:
        if self._connection:
            self._connection.keep_farewell(id(subscriber), message)

    def publish_when_spare(self, topic: str, payload: bytes) -> None:
        self._waiting[topic] = payload
        if not self._spare_timer:
            self._spend_what_is_spare()

    def _spend_what_is_spare(self) -> None:
        loop = asyncio.get_running_loop()
        if self._waiting and self._budget.spare_at <= loop.time():
            self._budget.spend_spare(loop.time())
            topic = next(iter(self._waiting))
            self.publish(topic, self._waiting.pop(topic), idle=False)
        when = self._budget.spare_at
        self._spare_timer = loop.call_at(when, self._spend_what_is_spare) if self._waiting else None

    def wake(self) -> None:
        """Checks the connection now, or tries for one now."""
        self._backoff = Backoff()
        if self._connection:
            self._connection.wake()
        self.try_again()

    def try_again(self) -> None:
        """Cuts a rest short, unless the relay asked us to stay away."""
        if self.health is Health.RETRYING and self.fault and self.fault.cause is not Cause.RATE_LIMIT:
            self._backoff = Backoff()
            self._woken.set()
            self._become(Health.CONNECTING, None)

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
        async with connect(self.relay, self._deliver, self._budget) as connection:
            self._connection = connection
            try:
                connection.listen(self._topics)
                await connection.come_up()
                self._up_since = asyncio.get_running_loop().time()
                self._become(Health.UP, None)
                for each in list(self.subscribers):
                    each.listener.on_relay_up(each.name, connection.idle_policy.idle_gap)
                await connection.keep_watch()
            finally:
                self._connection = None
                self._waiting.clear()
                for errand in self._errands:
                    errand.cancel()

    def _deliver(self, topic: str, payload: bytes) -> None:
        for each in [each for each in self.subscribers if topic in each.topics]:
            each.listener.on_message(each.name, topic, payload)

    async def _rest_after(self, fault: Fault) -> None:
        if fault.cause in (Cause.BLOCKED, Cause.INSTALL):
            self._become(Health.RETIRED, fault)
            return
        was_up_for = asyncio.get_running_loop().time() - self._up_since if self._up_since else 0.0
        self._up_since = None
        self._woken.clear()
        if not self._forgives(fault):
            self._become(Health.RETRYING, fault)
        needed = any(each.is_stranded() for each in self.subscribers)
        with suppress(TimeoutError):
            async with asyncio.timeout(
                self._backoff.after(fault.cause, was_up_for=was_up_for, needed=needed)
            ):
                await self._woken.wait()

    def _forgives(self, fault: Fault) -> bool:
        if self.health is not Health.CONNECTING or fault.cause is not Cause.CLOSED:
            return False
        now = asyncio.get_running_loop().time()
        self._first_hang_up = self._first_hang_up or now
        return now - self._first_hang_up < _HANG_UPS_FORGIVEN_FOR

    def _become(self, health: Health, fault: Fault | None) -> None:
        before = self.state_as("")
        self.health, self.fault, self._first_hang_up = health, fault, None
        self.tried.set()
        if self.state_as("") != before:
            for each in list(self.subscribers):
                each.listener.on_relays_changed()
