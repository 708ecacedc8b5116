"""One connection to each relay that any table needs, and each table's lease on its own relays."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Collection, Iterable, Set
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from time import time
from typing import Self
from urllib.parse import urlsplit

from netplay.events import RelayState
from netplay.protocol.core.effects import Errand, Send
from netplay.relays import ntfy
from netplay.relays.config import RelayList
from netplay.relays.faults import LocalFault
from netplay.relays.relay import Relay
from netplay.relays.supervisor import Listener, Subscriber, Supervisor
from netplay.relays.transport import PageBuilder, transport
from netplay.trouble import Kind, Remedy, Trouble

_HEAD_START = 0.5
_CLOCK_CHECK = 3.0
_SLEPT_AFTER = 15.0


class Pool:
    """It connects to a relay when the first lease names it, and hangs up when the last has ended."""

    def __init__(self) -> None:
        self._supervisors: dict[Relay, Supervisor] = {}
        """By address and login, since tables may have different names for one relay."""
        self._running: dict[Supervisor, asyncio.Task[None]] = {}
        self._sleep_watch: asyncio.Task[None] | None = None
        self._servers: dict[str, tuple[str, AsyncExitStack]] = {}
        self._tables_served: Counter[str] = Counter()
        self._serving = asyncio.Lock()

    def lease(self, relays: RelayList, listener: Listener) -> "Lease":
        return Lease(self, relays, listener)

    @asynccontextmanager
    async def serve(self, address: str, page: PageBuilder | None) -> AsyncIterator[str]:
        """As `Transport.serve_lan`, but tables that name one address and port share its server."""
        async with self._serving:
            if address not in self._servers:
                stack = AsyncExitStack()
                url = await stack.enter_async_context(transport().serve_lan(address, page))
                address = urlsplit(url).netloc
                self._servers[address] = url, stack
        url, stack = self._servers[address]
        self._tables_served[address] += 1
        try:
            yield url
        finally:
            async with self._serving:
                self._tables_served[address] -= 1
                if not self._tables_served[address]:
                    del self._servers[address]
                    await stack.aclose()

    async def close(self) -> None:
        """Hangs up on every relay, even one that a table still holds."""
        await self.hang_up(list(self._running))

    def wake(self) -> None:
        """Checks every connection now, and tries again for those that are down."""
        for each in self._running:
            each.wake()

    def connect(self, relays: Collection[Relay]) -> list[Supervisor]:
        if not self._sleep_watch:
            self._sleep_watch = asyncio.create_task(self._wake_after_sleep())
            transport().on_wake.add(self.wake)
        found: list[Supervisor] = []
        for relay in relays:
            if (key := replace(relay, name="")) not in self._supervisors:
                new = self._supervisors[key] = Supervisor(relay)
                self._running[new] = asyncio.create_task(_run(new, found))
            found.append(self._supervisors[key])
        return found

    async def hang_up(self, supervisors: Iterable[Supervisor]) -> None:
        tasks = [self._running.pop(each) for each in supervisors if each in self._running]
        self._supervisors = {key: each for key, each in self._supervisors.items() if each in self._running}
        if self._sleep_watch and not self._running:
            transport().on_wake.discard(self.wake)
            tasks.append(self._sleep_watch)
            self._sleep_watch = None
        for task in tasks:
            task.cancel()
        for outcome in await asyncio.gather(*tasks, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome

    async def _wake_after_sleep(self) -> None:
        """The event loop's clock may stand still under a closed lid, so only the date shows the gap."""
        while True:
            before = time()
            await asyncio.sleep(_CLOCK_CHECK)
            if time() - before > _SLEPT_AFTER:
                self.wake()


async def _run(supervisor: Supervisor, siblings: Iterable[Supervisor]) -> None:
    """MQTT gets a head start: loading Nostr's library would slow the relays likely to come up first."""
    if supervisor.relay.is_nostr:
        with suppress(TimeoutError):
            async with asyncio.timeout(_HEAD_START):
                for each in siblings:
                    if not each.relay.is_nostr:
                        await each.tried.wait()
    await supervisor.run()


class Lease:
    """One table's relays as one: it listens on every one, and sends on those that are asked for.

    Entering returns at once, and connects in the background. Leaving flushes, and waits for any alert.
    """

    def __init__(self, pool: Pool, relays: RelayList, listener: Listener) -> None:
        self._pool, self._relays, self._in_view = pool, relays, True
        self._subscribers = [Subscriber(relay.name, listener, self._is_stranded) for relay in relays.relays]
        self._held: dict[Subscriber, Supervisor] = {}
        self._alerts: list[asyncio.Task[bool]] = []

    async def __aenter__(self) -> Self:
        self._held = dict(zip(self._subscribers, self._pool.connect(self._relays.relays), strict=True))
        for subscriber, supervisor in self._held.items():
            supervisor.add(subscriber)
        return self

    async def __aexit__(self, *_: object) -> None:
        for subscriber, supervisor in self._held.items():
            supervisor.remove(subscriber)
        await self._pool.hang_up(each for each in self._held.values() if not each.subscribers)
        await asyncio.gather(*self._alerts)

    @property
    def states(self) -> tuple[RelayState, ...]:
        return tuple(each.state_as(me.name) for me, each in self._held.items())

    @property
    def all_failed(self) -> bool:
        return all(each.fault for each in self._held.values())

    def prioritise(self, *, in_view: bool) -> None:
        """A table in view has first call on the idle budget, and its lost relays are tried sooner."""
        self._in_view = in_view
        if self._is_stranded():
            for each in self._held.values():
                each.try_again()

    def listen(self, topics: Set[str]) -> None:
        """The whole set that is wanted now."""
        for subscriber in self._subscribers:
            subscriber.topics = frozenset(topics)
        for each in self._held.values():
            each.subscribe()

    def publish(self, topic: str, payload: bytes, *, via: Collection[str] = (), idle: bool = False) -> None:
        """Sends on the relays named in `via`, or on all if none of those is up. Never waits or raises.

        Nothing is kept for a relay that is down. An idle message is dropped where it is over budget, and
        one from a table that is out of view waits until there is some to spare.
        """
        for each in self._chosen(via):
            if idle and not self._in_view:
                each.publish_when_spare(topic, payload)
            else:
                each.publish(topic, payload, idle=idle)

    def send_on(self, errand: Errand) -> None:
        next(each for me, each in self._held.items() if me.name == errand.relay).send_on(errand)

    def alert(self, topic: str) -> None:
        if server := self._relays.ntfy:
            self._alerts.append(asyncio.create_task(ntfy.alert(server, topic)))

    def keep_farewell(self, send: Send | None) -> None:
        """Leaves a message to be published if the program is ended without warning, in place of the last."""
        chosen = self._chosen(send.via) if send else []
        for me, each in self._held.items():
            each.keep_farewell(me, (send.topic, send.payload) if send and each in chosen else None)

    def _chosen(self, via: Collection[str]) -> list[Supervisor]:
        up = {me.name: each for me, each in self._held.items() if each.is_up}
        return [up[name] for name in via if name in up] or list(up.values())

    def no_relay_trouble(self) -> Trouble:
        causes = [f"  {state.name}: {state.fault or 'no answer yet'}" for state in self.states]
        # Checking the relays would not give this advice, as it leaves out those that a link named.
        advice = {
            str(each.fault.advice) for each in self._held.values() if isinstance(each.fault, LocalFault)
        }
        message = "\n".join(["No relay could be reached.", *causes, *sorted(advice)])
        remedies = (self._relays.remedy, Remedy.CHECK_RELAYS, Remedy.SERVE_A_RELAY)
        return Trouble(Kind.NO_RELAY, message, *remedies, file=self._relays.source)

    def _is_stranded(self) -> bool:
        return self._in_view and not any(each.is_up for each in self._held.values())
