"""The client's side of MQTT 3.1.1."""

import asyncio
import secrets
from collections.abc import Iterator, Mapping, Sequence, Set

from netplay.protocol.core.effects import Found, Slot
from netplay.relays.dialect import IdlePolicy, Send
from netplay.relays.faults import Cause, Fault
from netplay.relays.mqtt import packets
from netplay.relays.mqtt.packets import Packet, Type
from netplay.relays.relay import Relay

SUBPROTOCOL = "mqtt"
_KEEP_ALIVE = 120
_SUBSCRIPTION_FAILED = 0x80
_REFUSALS = {
    1: (Cause.NOT_A_RELAY, "it does not speak MQTT 3.1.1"),
    2: (Cause.REFUSAL, "client id rejected"),
    3: (Cause.REFUSAL, "broker unavailable"),
    4: (Cause.LOGIN, "bad username or password"),
    5: (Cause.LOGIN, "not authorised"),
}


class Mqtt:
    idle_policy = IdlePolicy(idle_gap=10, probe_after=22, probe_again=0.5, most_saved=24)
    slowed = False

    def __init__(self, relay: Relay, send: Send) -> None:
        self._send = send
        self._reader = packets.PacketReader()
        self._topics: Set[str] = frozenset()
        self._number = 0
        self._retained: dict[str, bytes] = {}
        self._marker, self._marker_is_back = "", asyncio.Event()
        self._accepted = self._subscribed = False
        # A broker evicts a client whose id is used again. We need not wait for its CONNACK (3.1.4).
        send(packets.connect(secrets.token_hex(11), _KEEP_ALIVE, relay.username, relay.password))

    def listen(self, topics: Set[str]) -> None:
        if added := topics - self._topics:
            self._send(packets.subscribe(self._next_number(), added))
        if dropped := self._topics - topics:
            self._send(packets.unsubscribe(self._next_number(), dropped))
        self._topics = topics

    def publish(self, topic: str, payload: bytes) -> None:
        self._send(packets.publish(topic, payload))

    async def exchange(self, writes: Mapping[Slot, bytes], reads: Sequence[Slot]) -> Found:
        """Each SUBSCRIBE brings what is retained (3.8.4). Nothing marks its end, so we send a marker."""
        self._retained, self._marker = {}, f"dd/{secrets.token_hex(8)}"
        self._marker_is_back.clear()
        topics = {slot.topic for slot in reads} | {self._marker}
        for slot, payload in writes.items():
            self._send(packets.publish(slot.topic, payload, packets.RETAIN))
        self._send(packets.subscribe(self._next_number(), topics))
        self.publish(self._marker, b"?")
        try:
            await self._marker_is_back.wait()
        finally:
            self._send(packets.unsubscribe(self._next_number(), topics - self._topics))
        return self._retained

    def frame(self, topic: str, payload: bytes) -> bytes:
        return packets.publish(topic, payload)

    def ping(self) -> None:
        self._send(packets.pack(Type.PINGREQ))

    def repeat_greeting(self) -> None:
        if self._accepted and not self._subscribed:
            self._send(packets.subscribe(self._next_number(), self._topics))

    def read(self, frame: bytes) -> Iterator[tuple[str, bytes]]:
        try:
            for packet in self._reader.feed(frame):
                if packet.type == Type.PUBLISH and self._accepted:
                    yield self._read_message(packet)
                else:
                    self._read_answer(packet)
        except packets.BadPacket as error:
            raise Fault(Cause.NOT_A_RELAY, f"it sent {error}") from None

    def leave(self) -> None:
        self._send(packets.pack(Type.DISCONNECT))

    def _read_message(self, packet: Packet) -> tuple[str, bytes]:
        topic, payload = packets.read_publish(packet)
        if topic == self._marker:
            self._marker_is_back.set()
        elif self._marker and packet.flags & packets.RETAIN and not self._marker_is_back.is_set():
            self._retained[topic] = payload
        return topic, payload

    def _read_answer(self, packet: Packet) -> None:
        if not self._accepted:
            _check_accepted(packet)
            self._accepted = True
        elif packet.type == Type.SUBACK:
            if _SUBSCRIPTION_FAILED in packet.body[2:]:
                raise Fault(Cause.LOGIN, "not allowed to subscribe")
            self._subscribed = True

    def _next_number(self) -> int:
        self._number = self._number % 0xFFFF + 1
        return self._number


def _check_accepted(packet: Packet) -> None:
    if packet.type != Type.CONNACK or len(packet.body) < 2:
        raise packets.BadPacket("something other than MQTT")
    if code := packet.body[1]:
        raise Fault(*_REFUSALS.get(code, (Cause.REFUSAL, f"code {code}")))
