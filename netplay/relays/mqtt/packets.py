"""The few MQTT 3.1.1 packets that the game needs, all at QoS 0. No I/O."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

LARGEST_PAYLOAD = 32 * 1024
_LARGEST_BODY = LARGEST_PAYLOAD + 1024
_PROTOCOL = b"\x00\x04MQTT\x04"
_CLEAN_SESSION, _HAS_PASSWORD, _HAS_USERNAME = 0x02, 0x40, 0x80
RETAIN, _QOS_BITS = 0x01, 0x06
_MORE = 0x80


class Type(IntEnum):
    CONNECT = 1
    CONNACK = 2
    PUBLISH = 3
    SUBSCRIBE = 8
    SUBACK = 9
    UNSUBSCRIBE = 10
    UNSUBACK = 11
    PINGREQ = 12
    PINGRESP = 13
    DISCONNECT = 14


class BadPacket(ValueError):
    pass


class Packet(NamedTuple):
    type: int
    flags: int
    body: bytes


class PacketReader:
    """Cuts a byte stream into packets. One that is too large is skipped as it passes, never held."""

    def __init__(self) -> None:
        self._held = bytearray()
        self._to_skip = 0

    def feed(self, data: bytes) -> Iterator[Packet]:
        self._held += data
        while self._skip() and (span := _body_span(self._held)):
            start, end = span
            if end - start > _LARGEST_BODY:
                self._to_skip = end
            elif end <= len(self._held):
                yield self._take(start, end)
            else:
                return

    def _skip(self) -> bool:
        """Drops what is to be skipped, and tells whether anything is left."""
        if skipped := min(self._to_skip, len(self._held)):
            del self._held[:skipped]
            self._to_skip -= skipped
        return bool(self._held)

    def _take(self, start: int, end: int) -> Packet:
        packet = Packet(self._held[0] >> 4, self._held[0] & 0x0F, bytes(self._held[start:end]))
        del self._held[:end]
        return packet


def _body_span(data: bytearray) -> tuple[int, int] | None:
    length = 0
    for place, digit in enumerate(data[1:5]):
        length |= (digit & ~_MORE) << (7 * place)
        if digit < _MORE:
            return place + 2, place + 2 + length
    if len(data) >= 5:
        raise BadPacket("a length of more than four bytes")
    return None


def pack(type: Type, body: bytes = b"", flags: int = 0) -> bytes:
    header, length = [type << 4 | flags], len(body)
    while length >= _MORE:
        length, digit = divmod(length, _MORE)
        header.append(digit | _MORE)
    return bytes([*header, length]) + body


def connect(client: str, keep_alive: int, username: str | None, password: str | None) -> bytes:
    flags = _CLEAN_SESSION | (_HAS_USERNAME if username else 0) | (_HAS_PASSWORD if password else 0)
    texts = b"".join(_text(text) for text in (client, username, password) if text)
    return pack(Type.CONNECT, _PROTOCOL + bytes([flags]) + keep_alive.to_bytes(2) + texts)


def subscribe(number: int, topics: Iterable[str]) -> bytes:
    filters = b"".join(_text(topic) + b"\x00" for topic in topics)
    return pack(Type.SUBSCRIBE, number.to_bytes(2) + filters, flags=0x02)


def unsubscribe(number: int, topics: Iterable[str]) -> bytes:
    return pack(Type.UNSUBSCRIBE, number.to_bytes(2) + b"".join(map(_text, topics)), flags=0x02)


def publish(topic: str, payload: bytes, flags: int = 0) -> bytes:
    return pack(Type.PUBLISH, _text(topic) + payload, flags)


def is_our_protocol(connect: Packet) -> bool:
    return connect.body.startswith(_PROTOCOL)


def read_publish(packet: Packet) -> tuple[str, bytes]:
    if packet.flags & _QOS_BITS:
        raise BadPacket("a message above QoS 0")
    topic, end = _read_text(packet.body, 0)
    return topic, packet.body[end:]


def read_topics(packet: Packet) -> list[str]:
    """The topics of a SUBSCRIBE or an UNSUBSCRIBE."""
    topics, place = [], 2
    while place < len(packet.body):
        topic, place = _read_text(packet.body, place)
        topics.append(topic)
        place += packet.type == Type.SUBSCRIBE
    if not topics:
        raise BadPacket("no topic")
    return topics


def _text(text: str) -> bytes:
    encoded = text.encode()
    return len(encoded).to_bytes(2) + encoded


def _read_text(body: bytes, start: int) -> tuple[str, int]:
    end = start + 2 + int.from_bytes(body[start : start + 2])
    if end > len(body):
        raise BadPacket("a topic that is cut short")
    try:
        return body[start + 2 : end].decode(), end
    except UnicodeDecodeError:
        raise BadPacket("a topic that is not UTF-8") from None
