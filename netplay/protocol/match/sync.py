"""Keeps two logs in step over relays that lose, repeat and reorder.

A status says how many records its sender holds. From that, each side knows what the other lacks, and repeats
it ever more slowly, on all relays. Most steps need no acknowledgement: the joiner repeats its move or link
reveal until the step comes, so the host need not.

Invariants:
- Whatever is missing, one side is repeating something, so the match never stalls while both are there.
- Every message is safe to receive twice, and only a fresh one counts as a sign of life.
- Replies are rate-limited, so replaying old messages cannot make a player flood a relay.
- Out of view, every bundle opens with a status that says so, and nothing is sent unless an answer is owed.
"""

from collections.abc import Callable, Sequence
from enum import Enum, Flag, auto
from typing import Any, NamedTuple

from netplay.events import RivalReading
from netplay.protocol.core.effects import Send
from netplay.protocol.core.session import Part, Session
from netplay.protocol.core.timers import FIRST_REPEAT, RateLimit
from netplay.protocol.format import codec, limits
from netplay.protocol.format.codec import Signed
from netplay.protocol.format.envelope import batch
from netplay.protocol.format.messages import Greeting, Status
from netplay.protocol.match.channel import EVERYWHERE, Channel, run_of
from netplay.protocol.match.chat import Conversation
from netplay.protocol.match.contact import Contact, Touch
from netplay.protocol.match.presence import Presence

_ACK_DELAY = 1.5
_WAIT_FOR_ACK = 2.4
_QUICK_ACK_DELAY = 0.3
_REPEAT_OUT_OF_VIEW = 600.0


class Due(Flag):
    """What the next `flush` must send."""

    NOTHING = 0
    OWED = auto()
    """All that the rival lacks."""
    STATUS = auto()
    GREETING = auto()
    TRAILER = auto()
    """It holds news, and a status carries it if nothing else does."""


class _Standing(Enum):
    ASKING = auto()
    """I lack the rival's greeting, or their echo of a status that matters."""
    BEHIND = auto()
    OWING = auto()
    """The rival lacks a record, a move, a line or my claim."""
    IN_STEP = auto()


class _Repeat(NamedTuple):
    has_status: bool
    asks: bool


# What is repeated beside all that is owed. With None, nothing is.
_REPEATS = {
    _Standing.ASKING: _Repeat(has_status=True, asks=True),
    _Standing.BEHIND: _Repeat(has_status=True, asks=False),
    _Standing.OWING: _Repeat(has_status=False, asks=False),
    _Standing.IN_STEP: None,
}


class Sync(Part):
    def __init__(
        self,
        session: Session,
        channel: Channel,
        chat: Conversation,
        contact: Contact,
        in_flight: Callable[[], list[bytes]],
        rivals_loose_records: Callable[[], list[bytes]],
    ) -> None:
        super().__init__(session)
        self._channel, self._ledger, self._chat, self._contact = channel, channel.ledger, chat, contact
        self._signed, self._rivals_loose_records = in_flight, rivals_loose_records
        self.presence = Presence(session, self._send_idle_status, self._ask)
        self.done = False
        """Both logs are known to be closed, so no record is owed."""
        self.ready: bytes | None = None
        """The joiner's acceptance of the header. While this is set, nothing else is sent."""
        self.i_am_reading = self.rival_is_reading = False
        self._rival_holds, self.rival_status = self._ledger.next_number, _NO_STATUS
        self._rival_will_ask_for = self._held_at_status = self._echo_wanted = 0
        self._outbox: list[bytes] = []
        self._due = Due.NOTHING
        self._farewell: tuple[object, bytes] | None = None
        self._batch_bytes, self._last_batch_start = limits.BUNDLE_BYTES, -1
        self._replies = RateLimit(session, per_second=20, burst=100)
        self._repeat, self._ack = self.repeater(self._on_late), self.alarm(self._send_status)

    @property
    def may_sign(self) -> bool:
        is_vouched = self._contact.touch is Touch.ASKING and self._contact.is_vouched_by_mail
        return self.is_in_step or (is_vouched and not (self.is_behind or self.session.rival_present))

    @property
    def is_in_step(self) -> bool:
        """The rival is not ahead of me, by their own word in this run."""
        return self._contact.touch is Touch.IN_STEP and not self.is_behind

    @property
    def is_behind(self) -> bool:
        return self._rival_holds > self._ledger.next_number and not self._ledger.claim

    @property
    def rival_is_behind(self) -> bool:
        """The rival may lack a record, and would not know to ask for it."""
        return not self.done and max(self._rival_holds, self._rival_will_ask_for) < self._ledger.next_number

    @property
    def rival_is_waiting(self) -> bool:
        """They lack my last record. Even one that they would ask for may be lost, as their status shows."""
        return self.rival_is_behind or self._rival_holds < self._ledger.next_number == self._held_at_status

    def rival_will_ask(self) -> None:
        """My last record answers a message that the rival repeats until it has that record."""
        self._rival_will_ask_for = self._ledger.next_number

    def rival_holds(self, records: int) -> None:
        self._rival_holds = max(self._rival_holds, records)

    @property
    def rival_run(self) -> int:
        return run_of(self.rival_status.counter)

    def is_fresh(self, status: Status) -> bool:
        return status.counter > self.rival_status.counter

    def take_status(self, status: Status) -> None:
        is_new_run = run_of(status.counter) > self.rival_run
        if not self.session.in_view and (is_new_run or self.rival_status is _NO_STATUS):
            self._repeat.clear()  # Their game has just opened, so quick repeats are worth sending again.
        if is_new_run:
            self._rival_will_ask_for = 0
            self._echo_wanted = self._channel.last_count + 1 if self.i_am_reading else self._echo_wanted
        self.rival_status, self._rival_holds = status, status.records
        self._held_at_status = self._ledger.next_number
        self._contact.take_status(status)
        self.soon(Due.OWED | (Due.GREETING if status.asking else Due.NOTHING))
        if self.is_behind:
            self.soon(Due.STATUS)
        if status.records < self._rival_will_ask_for - 1:
            self._rival_will_ask_for = 0
        self._chat.mark_delivered(status.chat)
        self.set_rival_reading(status.reading)
        if status.away:
            self.presence.rival_left()

    def take_letter(self, records: int) -> None:
        """It tells what a status would, until one comes."""
        if self.rival_status is _NO_STATUS:
            self._rival_holds, self._held_at_status = records, self._ledger.next_number
        self.rival_holds(records)

    def take_greeting(self, greeting: Greeting) -> list[Signed[Any]]:
        """What the rival holds of mine, if this puts me back in touch."""
        is_latest = greeting.counter == self.rival_status.counter
        return self._contact.take_greeting(greeting, self.rival_status) if is_latest else []

    def set_reading(self, reading: bool) -> None:
        if reading != self.i_am_reading:
            self.i_am_reading, self._echo_wanted = reading, self._channel.last_count + 1
            self.soon(Due.STATUS)

    def announce_my_view(self) -> None:
        """It is repeated until it is echoed, unless it says that I have left a rival who is not there."""
        must_arrive = self.session.in_view or self.session.rival_present
        self._echo_wanted = self._channel.last_count + 1 if must_arrive else 0
        self.session.relay_choice.widen()
        self._repeat.clear()
        self.soon(Due.STATUS)

    def set_rival_reading(self, reading: bool) -> None:
        if reading != self.rival_is_reading:
            self.rival_is_reading = reading
            self.show(RivalReading(reading))

    def post(self, *items: bytes) -> None:
        """Nothing leaves until `flush`, which ends every input."""
        self._outbox += items

    def post_what_is_in_flight(self) -> None:
        self.post(*self._in_flight())

    def soon(self, due: Due) -> None:
        self._due |= due

    def acknowledge(self, *, is_repeat: bool = False) -> None:
        """The status goes after a pause, in which the next move may make it needless."""
        delay = _QUICK_ACK_DELAY if is_repeat else _ACK_DELAY
        self._ack.due = min(self._ack.due, self.session.now + delay * self.session.slowness)

    def cancel_acknowledgement(self) -> None:
        self._ack.clear()

    def flush(self) -> None:
        """Sends, as one bundle, all that the last input has made due."""
        wants_status = self._due & (Due.STATUS | Due.GREETING)
        may_reply = bool(wants_status or Due.OWED in self._due) and self._replies.allows()
        if self._outbox:
            self.presence.postpone_idle_status()
            self._outbox += [line for line in self._chat.next_to_send if line not in self._outbox]
        items = self._owed() if may_reply and Due.OWED in self._due else self._outbox
        repeat = _REPEATS[self._standing]
        if items and repeat:
            wants_only_an_ack = items == self._outbox == self._ledger.records[-1:] and not self._ledger.result
            self._repeat.start(_WAIT_FOR_ACK if wants_only_an_ack else FIRST_REPEAT)
            self.presence.expect_answer()
        needs_a_carrier = Due.TRAILER in self._due and not items
        if needs_a_carrier or (may_reply and (wants_status or self._more_to_come(items))):
            # Two who are stuck would otherwise ask each other for ever.
            asking = self._standing is _Standing.ASKING and not self._contact.is_stuck
            items = [*self._status(asking=asking, greeting=Due.GREETING in self._due), *items]
            self._ack.clear()
        self._send(items)
        self._outbox, self._due = [], Due.NOTHING
        if not repeat:
            self._repeat.clear()
            self._batch_bytes = limits.BUNDLE_BYTES
        elif not self._repeat.is_set:
            self._repeat.start()
            self._rest_if_unheard()

    def _rest_if_unheard(self) -> None:
        """Nobody waits at either end, and the rival's game will ask as soon as it opens."""
        was_never_heard = self._channel.is_resumed and self.rival_status is _NO_STATUS
        is_unattended = not (self.session.in_view or self.session.rival_present)
        if is_unattended and (was_never_heard or self._repeat.is_idle):
            self._repeat.rest(_REPEAT_OUT_OF_VIEW)

    def status(self, *, asking: bool = False, away: bool = False) -> bytes:
        self._farewell = None  # Its counter would now be too low.
        status = Status(
            self._channel.seat,
            self._channel.count(),
            echo=self.rival_status.counter,
            records=self._ledger.next_number,
            chat=self._chat.seen,
            asking=asking,
            done=self.done,
            away=away or not self.session.in_view,
            reading=self.i_am_reading and self.session.in_view,
        )
        return self._channel.sign(status).raw

    def on_relay_up(self, relay: str) -> None:
        if self.session.in_view:
            self._ask()
        else:
            self._ask(via=(relay,), idle=True)

    def _ask(self, *, via: tuple[str, ...] = EVERYWHERE, idle: bool = False) -> None:
        self._send([*self._status(asking=True), *self._in_flight()], via=via, idle=idle)

    def leave(self) -> None:
        if self.session.in_view and not self.ready:
            self._send([self.status(away=True)], via=EVERYWHERE)

    def farewell(self) -> Send | None:
        """The status of `leave`, with a counter of its own. It has no trailer, as a clock needs a save."""
        if not self.session.in_view or self.ready:
            return None
        envelope, held = self._channel.envelope, (self._ledger.next_number, self._chat.seen, self.done)
        topic = envelope.from_seat[self._channel.seat]
        if not self._farewell or self._farewell[0] != held:
            self._farewell = held, envelope.encrypt(topic, [self.status(away=True)])
        return Send(topic, self._farewell[1], self.session.relay_choice.best)

    def close(self) -> None:
        self.presence.close()
        super().close()

    @property
    def _standing(self) -> _Standing:
        if self._contact.wants_greeting or self.rival_status.echo < self._echo_wanted:
            return _Standing.ASKING
        if self.is_behind:
            return _Standing.BEHIND
        is_unanswered = self._in_flight() or self._chat.waiting or (self._ledger.claim and not self.done)
        return _Standing.OWING if self.rival_is_behind or is_unanswered else _Standing.IN_STEP

    def _status(self, *, asking: bool = False, greeting: bool = False) -> list[bytes]:
        """One that asks always comes with a greeting."""
        if self.ready:
            return []
        status = self.status(asking=asking)
        if not (asking or greeting):
            return [status]
        return [status, self._contact.greeting(self._rival_holds, self._rivals_loose_records())]

    def _in_flight(self) -> list[bytes]:
        """An old copy may hold a move that was never sent, for a step that has been played since."""
        if self.ready:
            return [self.ready]
        return self._signed() if self._contact.touch is Touch.IN_STEP else []

    def _owed(self) -> list[bytes]:
        is_owed = self._contact.is_in_touch and not self.done
        records = batch(self._ledger.records, self._rival_holds, self._batch_bytes) if is_owed else []
        if len(records) > 1 and self._last_batch_start == self._rival_holds:
            # It did not arrive last time, and some relays hang up on large messages.
            self._batch_bytes //= 2
        self._last_batch_start = self._rival_holds
        return records + self._in_flight() + self._chat.next_to_send

    def _more_to_come(self, items: Sequence[bytes]) -> bool:
        return self._contact.is_in_touch and self.rival_is_behind and self._ledger.records[-1] not in items

    def _on_late(self) -> None:
        if not (repeat := _REPEATS[self._standing]):
            return
        self.session.relay_choice.widen()
        items = self._owed()
        if repeat.has_status or not items or self._more_to_come(items):
            items = [*self._status(asking=repeat.asks), *items]
        self._send(items, idle=self._repeat.is_idle)
        self._rest_if_unheard()

    def _send_status(self) -> None:
        self._send([self.status()])

    def _send_idle_status(self) -> None:
        status = self._status(asking=self._standing is _Standing.ASKING)
        self._send([*status, *self._in_flight()], via=EVERYWHERE, idle=True)

    def _send(self, items: list[bytes], *, via: tuple[str, ...] | None = None, idle: bool = False) -> None:
        if not items:
            return
        if not (self.session.in_view or isinstance(codec.unpack_signed(items[0]).message, Status)):
            items = [*self._status(), *items]
        self._channel.send(items, via=via, idle=idle)


_NO_STATUS = Status(0, 0, 0, 0, 0, asking=False, done=False, away=False)
