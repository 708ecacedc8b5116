"""Messages that wait on the relays. A mailbox reads some boxes on every relay, and keeps others filled.

Invariants:
- A relay is read before it is written to, and nothing counts until it has been read back.
- Parcels are written in order, so the last one is on a relay only if the others are.
- A parcel that a relay has kept is not written there again, so two devices never fight over a box.
"""

import base64
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from math import inf

from netplay.events import MailChanged
from netplay.protocol.core.effects import Errand, Found, Slot
from netplay.protocol.core.session import Part, Session
from netplay.protocol.format import crypto
from netplay.protocol.format.codec import Malformed

_WAIT_FOR_SLOWER_RELAYS = 3.0
_WAIT_ON_LEAVING = 1.0
_RESTS = (0.2, 5.0, 30.0, 120.0, 600.0, inf)
"""After each failure in a row. The first is short, since a broker may be a moment slow to keep a message."""
_FAILURES_TO_GO_ON_WITHOUT = 2
_MOST_AT_ONCE = 6


@dataclass(frozen=True)
class Box:
    """One slot on each relay, and the cipher for it. Boxes with one secret share a Nostr key."""

    secret: bytes
    name: bytes = b""

    @cached_property
    def slot(self) -> Slot:
        stem = base64.b32encode(crypto.derive(self.secret + self.name, "mail topic", 10)).decode().lower()
        return Slot(f"dd/{stem}m", crypto.derive(self.secret, "mail key"))

    def seal(self, content: bytes, entropy: crypto.Entropy) -> bytes:
        return content and self._cipher.encrypt(content, entropy, self.slot.topic.encode())

    def open(self, payload: bytes) -> bytes | None:
        """Empty for an empty box, and None for what was not sealed for it."""
        return payload and self._cipher.decrypt(payload, self.slot.topic.encode())

    @cached_property
    def _cipher(self) -> crypto.Box:
        return crypto.Box(self.secret, "mail box")


@dataclass
class _Shelf:
    """What one relay is known to keep."""

    contents: dict[Box, bytes | None] = field(default_factory=dict)
    is_busy: bool = False
    failures: int = 0
    rests_until: float = 0.0


class Mailbox(Part):
    stays_to_deliver = True

    def __init__(
        self, session: Session, on_found: Callable[[Box, bytes], None], on_change: Callable[[], None]
    ) -> None:
        """`on_found` may raise Malformed, and be given the same content again. `on_change` follows it."""
        super().__init__(session)
        self._on_found, self._on_change = on_found, on_change
        self._watched: list[Box] = []
        self._parcels: dict[Box, bytes] = {}
        self._written: set[bytes] = set()
        self._shelves = {relay: _Shelf() for relay in sorted(session.relays_up - {session.own_relay})}
        self._has_waited = self._is_in_a_hurry = self._is_urgent = False
        self._shown = MailChanged(None)
        self._patience, self._rest = self.alarm(self._stop_waiting), self.alarm(self._go_on)
        self._hurry = self.alarm(lambda: setattr(self, "_is_in_a_hurry", True))

    @property
    def is_read(self) -> bool:
        """Some relay has said what each watched box holds, and the others have had their time."""
        return self._has_waited and any(map(self._has_answered, self._shelves.values()))

    @property
    def lies_on(self) -> int:
        """How many relays keep every parcel."""
        return sum(self._has_answered(shelf) and not self._missing(shelf) for shelf in self._shelves.values())

    @property
    def is_settled(self) -> bool:
        """Every relay that is up keeps my parcels, or has failed to."""
        return bool(self._shelves) and all(
            shelf.failures >= _FAILURES_TO_GO_ON_WITHOUT or (self.is_read and not self._missing(shelf))
            for shelf in self._shelves.values()
        )

    @property
    def has_mail_to_leave(self) -> bool:
        if not self._watched or (self._is_in_a_hurry and (self.lies_on or not self._is_urgent)):
            return False
        return not self.is_settled if self._shelves else self._is_urgent and self.session.awaits_a_relay

    def mostly_holds(self, box: Box, is_good: Callable[[bytes], bool]) -> bool:
        """On more than half of the relays that are up."""
        good = sum(is_good(shelf.contents.get(box) or b"") for shelf in self._shelves.values())
        return 2 * good > len(self._shelves)

    def watch(self, boxes: Iterable[Box]) -> None:
        """All that are to be read, and listened to, from now on."""
        before, self._watched = self._watched, list(boxes)
        self.handlers = {box.slot.topic: partial(self._on_message, box) for box in self._watched}
        if not set(before).issuperset(self._watched):
            self._has_waited = False
            self._patience.clear()

    def post(self, parcels: Mapping[Box, bytes], *, is_urgent: bool = True) -> None:
        """All that is to lie on the relays, in place of the last. Empty content clears a box."""
        self._is_urgent = is_urgent and bool(parcels)
        if parcels != self._parcels:
            self._parcels = dict(parcels)
            for shelf in self._shelves.values():
                shelf.failures, shelf.rests_until = 0, 0.0

    def advance(self) -> None:
        """Sends whichever errands are due. The owner ends each input with this."""
        for relay, shelf in self._shelves.items():
            if self._watched and not shelf.is_busy and shelf.rests_until <= self.session.now:
                self._send_errand(relay, shelf)
        rests = [shelf.rests_until for shelf in self._shelves.values()]
        self._rest.due = min((until for until in rests if until > self.session.now), default=inf)

    def report(self, *, awaits_rival: bool = False) -> None:
        self.session.mail_lies_on = self.lies_on if self._parcels else 0
        self.session.is_mail_owed = self._is_urgent
        mail = MailChanged(self.session.mail_lies_on, awaits_rival) if self.is_settled else MailChanged(None)
        if mail != self._shown and self._watched:
            self._shown = mail
            self.show(mail)

    def on_relay_up(self, relay: str) -> None:
        if relay != self.session.own_relay:  # It keeps nothing.
            self._shelves[relay] = _Shelf()
            self._go_on()

    def on_relays_changed(self) -> None:
        self._shelves = {name: each for name, each in self._shelves.items() if name in self.session.relays_up}
        self._has_waited &= bool(self._shelves)
        self._go_on()

    def on_view_changed(self) -> None:
        self._on_change()

    def leave(self) -> None:
        self._hurry.set(_WAIT_ON_LEAVING)

    def _has_answered(self, shelf: _Shelf) -> bool:
        return bool(self._watched) and all(box in shelf.contents for box in self._watched)

    def _missing(self, shelf: _Shelf) -> list[Box]:
        return [box for box, content in self._parcels.items() if shelf.contents.get(box) != content]

    def _send_errand(self, relay: str, shelf: _Shelf) -> None:
        writes: dict[Box, bytes] = {}
        boxes = [box for box in dict.fromkeys((*self._watched, *self._parcels)) if box not in shelf.contents]
        if not boxes and self.is_read:
            missing = self._missing(shelf)
            boxes = missing[:-1][:_MOST_AT_ONCE] or missing
            writes = {box: self._parcels[box] for box in boxes}
        if boxes:
            shelf.is_busy = True
            self._written.update(writes.values())
            sealed = {box.slot: box.seal(content, self.session.entropy) for box, content in writes.items()}
            done = partial(self._on_errand_done, shelf, boxes, writes)
            self.session.effects.errands.append(Errand(relay, sealed, [box.slot for box in boxes], done))

    def _on_errand_done(
        self, shelf: _Shelf, boxes: list[Box], writes: dict[Box, bytes], found: Found
    ) -> None:
        if not self.is_open:
            return
        contents = {} if found is None else {box: box.open(found.get(box.slot.topic, b"")) for box in boxes}
        shelf.is_busy = False
        shelf.contents |= contents
        if found is None or not writes.items() <= contents.items():
            shelf.rests_until = self.session.now + _RESTS[min(shelf.failures, len(_RESTS) - 1)]
            shelf.failures += 1
            if found is not None and not self._is_urgent and shelf.failures >= _FAILURES_TO_GO_ON_WITHOUT:
                shelf.rests_until = inf  # It keeps nothing, and nobody waits for this.
        for box, content in contents.items():
            self._hand_on(box, content)
        self._go_on()

    def _on_message(self, box: Box, relay: str, topic: str, payload: bytes) -> None:
        """A relay passes on my own parcel even if it does not keep it."""
        if (content := box.open(payload)) and content not in self._written:
            self._hand_on(box, content)
            self._go_on()

    def _hand_on(self, box: Box, content: bytes | None) -> None:
        with suppress(Malformed):
            if content:
                self._on_found(box, content)

    def _stop_waiting(self) -> None:
        self._has_waited = True
        self._go_on()

    def _go_on(self) -> None:
        if not self._watched:
            return
        answers = [self._has_answered(shelf) for shelf in self._shelves.values()]
        if any(answers) and not self._has_waited:
            self._has_waited = all(answers) and not self.session.awaits_a_relay
            self._patience.set_if_clear(_WAIT_FOR_SLOWER_RELAYS)
        if self._has_waited:
            self._patience.clear()
        self._on_change()
