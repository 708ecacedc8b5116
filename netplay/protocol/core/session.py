"""One end of the protocol. It takes inputs with the time, and gathers the effects to carry out.

A session holds `Part`s, each a small state machine with its own topics and alarms. None does any I/O.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from typing import TypeAlias, TypeVar

from netplay.events import TableEvent, Warned
from netplay.protocol.core.effects import Effects, Save, Send
from netplay.protocol.core.relay_choice import RelayChoice
from netplay.protocol.core.timers import LAST_REPEAT, Alarm, Deadline, Repeater
from netplay.protocol.format import limits
from netplay.protocol.format.codec import Malformed
from netplay.protocol.format.crypto import Entropy
from netplay.trouble import Kind, Trouble

Handler: TypeAlias = Callable[[str, str, bytes], None]
"""Takes a relay's name, a topic and a payload. May raise Malformed."""

A = TypeVar("A", bound=Alarm)


class Session:
    def __init__(self, entropy: Entropy, date: Callable[[], float], timeout: float | None = None) -> None:
        self.entropy, self.date, self.timeout = entropy, date, timeout
        self.now = 0.0
        self.paused_for = 0.0
        """All the seconds in which a failing disk has held up play. No clock is charged for them."""
        self.relay_choice = RelayChoice()
        self.parts: list[Part] = []
        self.in_view = True
        """Out of view I count as away, while the table goes on receiving and delivering."""
        self.rival_present = False
        self.relays_up: set[str] = set()
        self.own_relay: str | None = None
        """The name of the relay that this machine serves, if it serves one."""
        self.awaits_a_relay = False
        """One is still connecting."""
        self.mail_lies_on, self.is_mail_owed = 0, False
        self.alert_topic: str | None = None
        """Where I ask to be told that a match over days waits for me."""
        self.dropped: Counter[str] = Counter()
        self.effects = Effects()
        self.observers: list[Callable[[TableEvent], None]] = []
        """Each is told of an event as it is shown, and may add effects of its own."""

    @property
    def slowness(self) -> float:
        return self.relay_choice.slowness

    @property
    def topics(self) -> set[str]:
        return {topic for part in self.parts for topic in part.handlers}

    @property
    def due(self) -> float:
        return min((alarm.due for part in self.parts for alarm in part.alarms), default=inf)

    @property
    def has_mail_to_leave(self) -> bool:
        return any(part.has_mail_to_leave for part in self.parts)

    @contextmanager
    def at(self, now: float) -> Iterator[Effects]:
        """Every input happens inside this block, which gathers the effects that it leads to."""
        self.now, self.effects = now, Effects()
        try:
            yield self.effects
        except Trouble as trouble:
            self.effects.stop = trouble
            self.parts.clear()

    def show(self, event: TableEvent) -> None:
        self.effects.shows.append(event)
        for observe in self.observers:
            observe(event)

    def receive(self, relay: str, topic: str, payload: bytes) -> None:
        try:
            if len(payload) > limits.MESSAGE_BYTES:
                raise Malformed("it is too large")
            for handler in [part.handlers[topic] for part in self.parts if topic in part.handlers]:
                handler(relay, topic, payload)
        except Malformed as error:
            self.dropped[str(error)] += 1

    def relay_up(self, relay: str, idle_gap: float) -> None:
        self.relay_choice.add(relay, idle_gap)
        self.relays_up.add(relay)
        self._tell_parts(lambda part: part.on_relay_up(relay))

    def relay_down(self, relay: str) -> None:
        self.relays_up.discard(relay)
        self._tell_parts(lambda part: part.on_relays_changed())

    def await_a_relay(self, awaits: bool) -> None:
        self.awaits_a_relay = awaits
        self._tell_parts(lambda part: part.on_relays_changed())

    def tick(self) -> None:
        for part in list(self.parts):
            for alarm in part.alarms:
                if alarm.due <= self.now and part.is_open:
                    alarm.ring()

    def act(self, number: int, action: str) -> None:
        self._tell_parts(lambda part: part.act(number, action))

    def resign(self, seat: int) -> None:
        self._tell_parts(lambda part: part.resign(seat))

    def take_back(self, seats: tuple[int, ...]) -> None:
        self._tell_parts(lambda part: part.take_back(seats))

    def answer(self, agrees: bool) -> None:
        self._tell_parts(lambda part: part.answer(agrees))

    def note_hint(self) -> None:
        self._tell_parts(lambda part: part.note_hint())

    def end_ticket(self) -> None:
        self._tell_parts(lambda part: part.end_ticket())

    def say(self, text: str) -> None:
        self._tell_parts(lambda part: part.say(text))

    def ask_rematch(self) -> None:
        self._tell_parts(lambda part: part.ask_rematch())

    def set_reading(self, reading: bool) -> None:
        self._tell_parts(lambda part: part.set_reading(reading))

    def set_in_view(self, in_view: bool) -> None:
        if in_view != self.in_view:
            self.in_view = in_view
            for alarm in (alarm for part in self.parts for alarm in part.alarms):
                if isinstance(alarm, Deadline):
                    alarm.restart()
            self._tell_parts(lambda part: part.on_view_changed())

    def start_clock(self, number: int) -> None:
        self._tell_parts(lambda part: part.start_clock(number))

    def claim(self) -> None:
        self._tell_parts(lambda part: part.claim())

    def leave(self) -> None:
        self._tell_parts(lambda part: part.leave())
        self.parts[:] = [part for part in self.parts if part.stays_to_deliver]
        self.set_in_view(False)

    def farewell(self) -> Send | None:
        """What to send for me if I am ended without warning. It is no input, and has no effects."""
        return next(filter(None, (part.farewell() for part in self.parts)), None)

    def _tell_parts(self, call: Callable[["Part"], None]) -> None:
        for part in list(self.parts):
            if part.is_open:
                call(part)


class Part:
    """A small state machine within a session. It hears every input, and ignores those it has no use for."""

    stays_to_deliver = False
    """It goes on after the player has left, for as long as there is mail to leave."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.handlers: dict[str, Handler] = {}
        self.alarms: list[Alarm] = []
        session.parts.append(self)

    @property
    def is_open(self) -> bool:
        return self in self.session.parts

    @property
    def has_mail_to_leave(self) -> bool:
        return False

    def close(self) -> None:
        if self.is_open:
            self.session.parts.remove(self)

    def alarm(self, ring: Callable[[], None]) -> Alarm:
        return self._own(Alarm(self.session, ring))

    def deadline(self, ring: Callable[[], None]) -> Deadline:
        return self._own(Deadline(self.session, ring))

    def repeater(self, ring: Callable[[], None], slowest: float = LAST_REPEAT) -> Repeater:
        return self._own(Repeater(self.session, ring, slowest))

    def _own(self, alarm: A) -> A:
        self.alarms.append(alarm)
        return alarm

    def save(self, save: Save) -> None:
        self.session.effects.saves.append(save)

    def send(self, topic: str, payload: bytes, via: tuple[str, ...] = (), *, idle: bool = False) -> None:
        self.session.effects.sends.append(Send(topic, payload, via, idle))

    def show(self, event: TableEvent) -> None:
        self.session.show(event)

    def warn(self, kind: Kind, message: str) -> None:
        self.show(Warned(kind, message))

    def on_relay_up(self, relay: str) -> None: ...

    def on_relays_changed(self) -> None: ...

    def on_view_changed(self) -> None: ...

    def act(self, number: int, action: str) -> None: ...

    def resign(self, seat: int) -> None: ...

    def take_back(self, seats: tuple[int, ...]) -> None:
        """The last move by any of those seats, which are the ones that a person here plays."""

    def answer(self, agrees: bool) -> None:
        """The rival's wish to take a move back."""

    def note_hint(self) -> None: ...

    def end_ticket(self) -> None: ...

    def say(self, text: str) -> None: ...

    def ask_rematch(self) -> None: ...

    def set_reading(self, reading: bool) -> None: ...

    def start_clock(self, number: int) -> None: ...

    def claim(self) -> None: ...

    def leave(self) -> None: ...

    def farewell(self) -> Send | None:
        return None
