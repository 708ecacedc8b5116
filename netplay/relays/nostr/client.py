"""The client's side of Nostr's NIP-01. A topic is a `t` tag, and content is payloads in base64."""

import asyncio
import re
from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import Any

from netplay.protocol.core.effects import Found, Slot
from netplay.relays.dialect import IdlePolicy, Send
from netplay.relays.faults import Cause, Fault
from netplay.relays.nostr import stored
from netplay.relays.nostr.events import TOO_FAST, compact, parse, signed_event
from netplay.relays.nostr.key import KeyMaker, NostrKey
from netplay.relays.nostr.outbox import Outbox

KIND = 24_419
_SUBSCRIPTION = "d"
_MOST_UNANSWERED = 64
_MOST_IN_A_BATCH = 32
_SMALL = 8
_SHUT_OUT = ("auth-required", "banned", "blocked", "pow", "restricted")
_BAD_TIME = re.compile(
    r"created.at|creation date|timestamp|expired|future|too (old|late|early)", re.IGNORECASE
)


class Nostr:
    idle_policy = IdlePolicy(idle_gap=60, probe_after=150, probe_again=3, most_saved=4)

    def __init__(self, key: NostrKey, make_key: KeyMaker, send: Send) -> None:
        self._key = key
        self._send = send
        self._topics: dict[str, str] = {}
        self._outbox = Outbox()
        self._stored = stored.StoredEvents(make_key, send)
        self._unanswered: dict[str, tuple[str, list[bytes]]] = {}
        self._pause: asyncio.TimerHandle | None = None
        self._just_slowed = False
        self._has_delivered = False

    @property
    def slowed(self) -> bool:
        return self._pause is not None

    def listen(self, topics: Set[str]) -> None:
        # A limit of 0 asks for nothing from the past, without a word about anyone's clock.
        wanted = {"kinds": [KIND, stored.KIND], "#t": sorted(map(_tag, topics)), "limit": 0}
        self._topics = {_tag(topic): topic for topic in topics}
        self._send(compact(["REQ", _SUBSCRIPTION, wanted]))

    def publish(self, topic: str, payload: bytes) -> None:
        self._outbox.add(topic, payload)
        if not self._pause:
            self._flush()

    async def exchange(self, writes: Mapping[Slot, bytes], reads: Sequence[Slot]) -> Found:
        return await self._stored.exchange(writes, reads)

    def frame(self, topic: str, payload: bytes) -> str:
        return compact(["EVENT", self._event(topic, [payload])])

    def ping(self) -> None:
        """A subscription that is made again replaces itself, and is answered with EOSE."""
        self.listen(set(self._topics.values()))

    def repeat_greeting(self) -> None:
        """Nostr has no greeting."""

    def read(self, frame: bytes) -> Iterator[tuple[str, bytes]]:
        match message := parse(frame):
            case _ if self._stored.take(message):
                pass
            case ["EVENT", _, {"tags": list(tags), "content": str(content)}, *_]:
                yield from self._deliveries(tags, content)
            case ["OK", str(event), True, *_]:
                self._accepted(event)
            case ["OK", str(event), False, str(reason), *_]:
                self._refused(event, reason)
            case ["CLOSED", name, str(reason), *_] if not stored.is_a_reading(name):
                raise _fault(reason)
            case ["NOTICE", str(notice), *_] if TOO_FAST.search(notice):
                self._slow_down()

    def leave(self) -> None:
        if self._pause:
            self._pause.cancel()

    def _flush(self) -> None:
        self._pause = None
        while self._outbox and not self._pause:
            self._send_batch(*self._outbox.take_batch())
            if self._outbox.gap:
                self._wait()

    def _event(self, topic: str, batch: list[bytes]) -> dict[str, Any]:
        return signed_event(self._key, KIND, [["t", _tag(topic)]], b",".join(map(b64encode, batch)).decode())

    def _send_batch(self, topic: str, batch: list[bytes]) -> None:
        event = self._event(topic, batch)
        self._unanswered[event["id"]] = topic, batch
        if len(self._unanswered) > _MOST_UNANSWERED:
            del self._unanswered[next(iter(self._unanswered))]
        self._just_slowed = False
        self._send(compact(["EVENT", event]))

    def _wait(self) -> None:
        if self._pause:
            self._pause.cancel()
        self._pause = asyncio.get_running_loop().call_later(self._outbox.gap, self._flush)

    def _slow_down(self) -> None:
        """A whole burst may be refused, and counts once."""
        if not self._just_slowed:
            self._just_slowed = True
            self._outbox.slow_down()
            self._wait()

    def _accepted(self, event: str) -> None:
        if self._unanswered.pop(event, None) and not self._just_slowed:
            self._outbox.speed_up()

    def _refused(self, event: str, reason: str) -> None:
        sent, fault = self._unanswered.pop(event, None), _fault(reason)
        if not sent or reason.startswith(("mute", "duplicate")):
            return
        topic, batch = sent
        is_small = sum(map(len, batch)) <= _SMALL
        if (
            not self._has_delivered
            or fault.cause is Cause.CLOCK
            or (fault.cause is Cause.BLOCKED and is_small)
        ):
            raise fault
        if fault.cause is Cause.RATE_LIMIT:
            self._outbox.put_back(topic, batch)
            self._slow_down()
        elif len(batch) > 1:
            self._outbox.split(topic, batch)
            if not self._pause:
                self._flush()
        elif fault.cause is Cause.BLOCKED:
            # Some relays say "blocked" of one event that is too large. A small one tells which is meant.
            self.publish(f"dd/{self._key.public.hex()[:16]}", b"?")

    def _deliveries(self, tags: list[Any], content: str) -> list[tuple[str, bytes]]:
        """The event's signature is not checked: it would prove nothing, and payloads are encrypted."""
        topics = [topic for tag, topic in self._topics.items() if ["t", tag] in tags]
        self._has_delivered |= bool(topics)
        return [(topic, payload) for topic in topics[:1] for payload in _payloads(content)]


def _tag(topic: str) -> str:
    """A `t` tag must be in lower case (NIP-24)."""
    return topic.lower()


def _payloads(content: str) -> list[bytes]:
    try:
        return [b64decode(part, validate=True) for part in content.split(",", _MOST_IN_A_BATCH - 1)]
    except ValueError:
        return []


def _fault(reason: str) -> Fault:
    if reason.startswith(_SHUT_OUT):
        return Fault(Cause.BLOCKED, reason)
    if TOO_FAST.search(reason):
        return Fault(Cause.RATE_LIMIT, reason)
    return Fault(Cause.CLOCK if _BAD_TIME.search(reason) else Cause.REFUSAL, reason)
