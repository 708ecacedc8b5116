"""The client's side of MQTT 3.1.1."""

import secrets
from collections.abc import Iterator, Set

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
                    yield packets.read_publish(packet)
                else:
                    self._read_answer(packet)
        except packets.BadPacket as error:
            raise Fault(Cause.NOT_A_RELAY, f"it sent {error}") from None

    def leave(self) -> None:
        self._send(packets.pack(Type.DISCONNECT))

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
