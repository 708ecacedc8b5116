"""Simulated time, and relays that lose, copy, delay and reorder, and that keep mail badly."""

import heapq
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import Protocol

from netplay.protocol.core.effects import Errand, Found, Send


class Objection(Exception):
    """A promise of the protocol was broken."""


@dataclass(frozen=True)
class Weather:
    loss: float = 0.0
    copies: float = 0.0
    delay: tuple[float, float] = (0.1, 0.1)
    partitions: float = 0.0
    """The chance that a message sets off a partition."""
    crashes: float = 0.0
    """The chance of a crash at each write."""
    thinking: float = 0.0
    disk_errors: float = 0.0
    """The chance that a write fails, as on a full disk."""
    pages: float = 0.0
    """The chance that a machine's saves finish later, as a browser's do."""
    absences: float = 0.0
    """The chance that the rival quits as my turn comes."""
    notes: float = 0.0
    """The chance that I chat and quit, after a move made while the rival is away."""
    walks: float = 0.0
    """The chance that I quit, or my machine sleeps, as my own turn comes."""
    glances: float = 0.0
    """The chance that I put the table out of view at a step or a move, or reopen it out of view."""
    restores: float = 0.0
    """The chance that I come back with another copy of my home folder."""
    take_backs: float = 0.0
    """The chance that I ask for one after a step. Three in four are agreed to."""
    keeps_mail: float = 0.0
    """The chance that the relays keep mail at all."""
    mishaps: float = 0.0
    """The chance that `World.unsettle` makes a relay forget, put old mail back, or fill up: each of them."""


CALM = Weather()
STORM = Weather(
    loss=0.3,
    copies=0.1,
    delay=(0.02, 0.9),
    partitions=0.003,
    crashes=0.01,
    thinking=1.0,
    disk_errors=0.005,
    pages=0.3,
    absences=0.02,
    notes=0.5,
    walks=0.02,
    glances=0.05,
    restores=0.15,
    take_backs=0.02,
    keeps_mail=0.6,
    mishaps=0.05,
)
_TIME_FOR_AN_ERRAND = 10.0


class Client(Protocol):
    relays: tuple[str, ...]

    def deliver(self, relay: str, topic: str, payload: bytes) -> None: ...

    def listens_to(self, topic: str) -> bool: ...


class World:
    def __init__(self, seed: int, weather: Weather = CALM) -> None:
        self.random, self.weather = Random(seed), weather
        self.now = 0.0
        self.clients: list[Client] = []
        self.carried: list[tuple[float, str, Send]] = []
        self.blocks: Callable[[str, Send], bool] = lambda relay, send: False
        self.as_time_passes: list[Callable[[float], None]] = []
        self.keeps_mail = weather.keeps_mail > 0 and self.chance(weather.keeps_mail)
        self.kept: dict[str, dict[str, list[bytes]]] = defaultdict(dict)
        """All that each relay has ever kept under each topic. It gives out the last."""
        self.full: set[str] = set()
        self._partition_ends = 0.0
        self._agenda: list[tuple[float, int, Callable[[], object]]] = []
        self._order = count()

    def after(self, delay: float, happening: Callable[[], object]) -> None:
        self.at(self.now + delay, happening)

    def at(self, when: float, happening: Callable[[], object]) -> None:
        heapq.heappush(self._agenda, (when, next(self._order), happening))

    def run(self, seconds: float, until: Callable[[], object] = lambda: False) -> bool:
        """Whether `until` came true in time."""
        deadline = self.now + seconds
        while not until():
            if not self._agenda or self._agenda[0][0] > deadline:
                self._go_to(deadline)
                return False
            when, _, happening = heapq.heappop(self._agenda)
            self._go_to(when)
            happening()
        return True

    def _go_to(self, when: float) -> None:
        if when > self.now:
            for notice in self.as_time_passes:
                notice(when - self.now)
            self.now = when

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def publish(self, send: Send, relays: tuple[str, ...]) -> None:
        if self.chance(self.weather.partitions):
            self._partition_ends = self.now + self.random.uniform(1, 120)
        for relay in [relay for relay in relays if relay in send.via] or relays:
            self.carried.append((self.now, relay, send))
            if self.now >= self._partition_ends and not self.blocks(relay, send):
                self._forward(relay, send)

    def run_errand(self, errand: Errand) -> None:
        """The request may be lost on its way there, or the answer on its way back."""

        def answer(found: Found) -> None:
            is_lost = found is None or self.chance(self.weather.loss / 4)
            delay = _TIME_FOR_AN_ERRAND if is_lost else self.random.uniform(*self.weather.delay)
            self.after(delay, lambda: errand.on_done(None if is_lost else found))

        def arrive() -> None:
            kept = self.kept[errand.relay]
            for slot, payload in errand.writes.items():
                if self.keeps_mail and errand.relay not in self.full:
                    kept.setdefault(slot.topic, []).append(payload)
                if self.keeps_mail:
                    self._forward(errand.relay, Send(slot.topic, payload))
            answer({slot.topic: kept[slot.topic][-1] for slot in errand.reads if slot.topic in kept})

        is_blocked = any(self.blocks(errand.relay, Send(slot.topic, b"")) for slot in errand.reads)
        if is_blocked or self.now < self._partition_ends or self.chance(self.weather.loss / 4):
            answer(None)
        else:
            self.after(self.random.uniform(*self.weather.delay), arrive)

    def forget(self, relay: str) -> None:
        for versions in self.kept[relay].values():
            versions.append(b"")

    def unsettle(self) -> None:
        self.full = {relay for relay in self.kept if self.chance(self.weather.mishaps)}
        all_forget = self.chance(self.weather.mishaps / 2)
        for relay, kept in self.kept.items():
            if all_forget or self.chance(self.weather.mishaps):
                self.forget(relay)
            elif self.chance(self.weather.mishaps):
                for versions in kept.values():
                    versions.append(self.random.choice(versions[-4:]))

    def _forward(self, relay: str, send: Send) -> None:
        for client in self.clients:
            if (
                relay in client.relays
                and client.listens_to(send.topic)
                and not self.chance(self.weather.loss)
            ):
                self._deliver_later(client, relay, send, self.random.uniform(*self.weather.delay))
                if self.chance(self.weather.copies):
                    self._deliver_later(client, relay, send, self.random.uniform(0, 30))

    def _deliver_later(self, client: Client, relay: str, send: Send, delay: float) -> None:
        self.after(delay, lambda: client.deliver(relay, send.topic, send.payload))
