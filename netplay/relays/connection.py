"""One connection to one relay. It is up only while messages come back through it."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence, Set
from contextlib import asynccontextmanager, suppress
from time import perf_counter

from netplay.protocol.core.effects import Found, Slot
from netplay.relays.budget import IdleBudget
from netplay.relays.dialect import Dialect
from netplay.relays.faults import Cause, Fault
from netplay.relays.mqtt.client import SUBPROTOCOL, Mqtt
from netplay.relays.mqtt.packets import LARGEST_PAYLOAD
from netplay.relays.nostr.client import Nostr
from netplay.relays.relay import Relay
from netplay.relays.transport import transport
from netplay.relays.websocket import WebSocket

TIME_TO_COME_UP = 8.0
_PING_AFTER = 22.0
_TIME_TO_ANSWER = 6.0
_TIME_FOR_AN_ERRAND = 10.0
_TIME_TO_ANSWER_ON_WAKING = 2.0
_LONGEST_WITHOUT_SENDING = 90.0
_READS_PER_TURN = 50
_OLD_PROBES_KEPT = 4


def new_budget(relay: Relay) -> IdleBudget:
    return IdleBudget((Nostr if relay.is_nostr else Mqtt).idle_policy, asyncio.get_running_loop().time())


@asynccontextmanager
async def connect(
    relay: Relay, deliver: Callable[[str, bytes], None], budget: IdleBudget, patience: float = TIME_TO_COME_UP
) -> AsyncIterator["Connection"]:
    """Raises Fault. Leaving the block for any other reason first lets the relay read what was sent."""
    deadline = asyncio.get_running_loop().time() + patience
    async with transport().open_socket(relay, [] if relay.is_nostr else [SUBPROTOCOL], deadline) as socket:
        connection = Connection(socket, await _dialect(relay, socket), deliver, budget, deadline)
        try:
            yield connection
        except Fault as fault:
            if fault.cause is Cause.CLOSED and not connection.was_answered and not relay.is_nostr:
                await _ask_why_refused(relay, deadline)
            raise
        finally:
            await connection.close()


async def _ask_why_refused(relay: Relay, deadline: float) -> None:
    """Raises the broker's refusal of a CONNECT sent alone. Mosquitto drops it when more frames follow."""
    with suppress(TimeoutError):
        async with (
            transport().open_socket(relay, [SUBPROTOCOL], deadline) as socket,
            asyncio.timeout_at(deadline),
        ):
            greeting = Mqtt(relay, socket.send)
            list(greeting.read(await socket.receive()))


async def _dialect(relay: Relay, socket: WebSocket) -> Dialect:
    if not relay.is_nostr:
        return Mqtt(relay, socket.send)
    make_key = transport().nostr_key
    return Nostr(await make_key(secrets.token_bytes(32)), make_key, socket.send)


class Connection:
    """Watches its own health. A ping shows that the socket lives, and a probe that the relay delivers.

    A probe is a message to a random topic of our own.
    """

    def __init__(
        self,
        socket: WebSocket,
        dialect: Dialect,
        deliver: Callable[[str, bytes], None],
        budget: IdleBudget,
        deadline: float,
    ) -> None:
        self.idle_policy = dialect.idle_policy
        self.round_trip: float | None = None
        self._socket, self._dialect, self._deliver = socket, dialect, deliver
        self._budget, self._deadline = budget, deadline
        self._now = asyncio.get_running_loop().time
        self._heard_at = self._delivered_at = self._sent_at = self._now()
        # Counted, because on Windows the loop's clock can stand still for 16 ms.
        self._frames = self._reads = 0
        self._probe_topic = f"dd/{secrets.token_hex(8)}"
        self._probes: dict[bytes, float] = {}
        self._topics: Set[str] = frozenset()
        self._farewells: dict[int, tuple[str, bytes]] = {}
        self._answer, self._one_errand = asyncio.Event(), asyncio.Lock()
        self._failed = self._woken = self._is_resting = False
        self._reading = asyncio.create_task(self._read())
        self._reading.add_done_callback(lambda _: self._answer.set())

    @property
    def was_answered(self) -> bool:
        return self._frames > 0

    def listen(self, topics: Set[str]) -> None:
        self._topics = topics
        self._dialect.listen(topics | {self._probe_topic})

    def publish(self, topic: str, payload: bytes, *, idle: bool = False) -> None:
        if not self._socket.backed_up and (not idle or self._budget.admit_idle(self._now())):
            self._sent_at = self._now()
            self._dialect.publish(topic, payload)

    async def exchange(self, writes: Mapping[Slot, bytes], reads: Sequence[Slot]) -> Found:
        """One at a time, since relays limit a client's subscriptions."""
        with suppress(TimeoutError):
            async with self._one_errand, asyncio.timeout(_TIME_FOR_AN_ERRAND):
                return await self._dialect.exchange(writes, reads)
        return None

    def keep_farewell(self, table: int, message: tuple[str, bytes] | None) -> None:
        if message != self._farewells.pop(table, None):
            transport().keep_farewell(self._socket, table, self._dialect.frame(*message) if message else None)
        if message:
            self._farewells[table] = message

    def wake(self) -> None:
        """Pings now, and gives the relay little time, since a socket seldom outlives a sleep."""
        self._woken = True
        if self._is_resting:
            self._answer.set()

    async def come_up(self) -> None:
        await self._probe(self._deadline)

    async def keep_watch(self) -> None:
        """Ends only by raising the Fault that ends the connection."""
        while True:
            probe_at = min(self._delivered_at + self.idle_policy.probe_after, self._probe_to_stay_at())
            ping_at = self._heard_at + _PING_AFTER
            if self._woken:
                await self._ping(_TIME_TO_ANSWER_ON_WAKING)
            elif self._now() >= probe_at and not self._dialect.slowed:
                self._budget.charge(self._now())
                await self._probe(self._now() + _TIME_TO_ANSWER)
            elif self._now() >= ping_at:
                await self._ping(_TIME_TO_ANSWER)
            else:
                self._is_resting = True
                await self._wait(max(min(probe_at, ping_at) - self._now(), 0.1))
                self._is_resting = False

    async def close(self) -> None:
        self._topics = frozenset()
        try:
            self._dialect.leave()
            if not self._failed:
                await self._socket.close()
        finally:
            self._reading.cancel()
            await asyncio.wait([self._reading])
            if not self._reading.cancelled():
                with suppress(Fault):
                    self._reading.result()

    def _probe_to_stay_at(self) -> float:
        """A broker drops a client that only listens."""
        return self._sent_at + max(_LONGEST_WITHOUT_SENDING, self.idle_policy.probe_after)

    async def _probe(self, deadline: float) -> None:
        started, frames = self._now(), self._frames
        for pause in _doubling(self.idle_policy.probe_again, deadline - started):
            self._send_probe()
            await self._wait(pause)
            if not self._probes or (self.round_trip is not None and self._still_serves(started)):
                return
            self._dialect.repeat_greeting()
        raise self._fail(Cause.NO_DELIVERY if self._frames > frames else Cause.TIMEOUT)

    def _still_serves(self, since: float) -> bool:
        return self._delivered_at > since or self._dialect.slowed

    def _send_probe(self) -> None:
        probe = secrets.token_bytes(4)
        self._probes = {**dict(list(self._probes.items())[-_OLD_PROBES_KEPT:]), probe: perf_counter()}
        self.publish(self._probe_topic, probe)

    async def _ping(self, patience: float) -> None:
        frames, self._woken = self._frames, False
        if not self._socket.ping():
            self._dialect.ping()
        await self._wait(patience)
        if self._frames == frames:
            raise self._fail(Cause.TIMEOUT)

    def _fail(self, cause: Cause) -> Fault:
        self._failed = True
        return Fault(cause)

    async def _wait(self, seconds: float) -> None:
        """Cut short by a probe that comes back, or by the Fault that the reader met."""
        self._answer.clear()
        if not self._reading.done():
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._answer.wait()
        if self._reading.done():
            self._failed = True
            self._reading.result()

    async def _read(self) -> None:
        while True:
            await self._read_frame(await self._socket.receive())

    async def _read_frame(self, frame: bytes) -> None:
        self._heard_at = self._now()
        self._frames += 1
        for topic, payload in self._dialect.read(frame):
            self._receive(topic, payload)
            await self._share_the_loop()
        await self._share_the_loop()

    async def _share_the_loop(self) -> None:
        """A socket hands over a backlog without ever yielding, and a flood must not freeze the screen."""
        self._reads += 1
        if self._reads % _READS_PER_TURN == 0:
            await asyncio.sleep(0)

    def _receive(self, topic: str, payload: bytes) -> None:
        self._delivered_at = self._heard_at
        if topic in self._topics and len(payload) <= LARGEST_PAYLOAD:
            self._deliver(topic, payload)
        elif topic == self._probe_topic and payload in self._probes:
            self.round_trip = perf_counter() - self._probes[payload]
            self._probes.clear()
            self._answer.set()


def _doubling(pause: float, total: float) -> Iterator[float]:
    """Pauses that add up to the total, each twice the last."""
    while total > 0:
        yield min(pause, total)
        pause, total = pause * 2, total - pause
