"""A broker just large enough for a few games on one network: exact topics, QoS 0, nothing kept. No I/O."""

from netplay.relays.mqtt import packets
from netplay.relays.mqtt.packets import BadPacket, Packet, Type
from netplay.relays.websocket import FrameSender

_MOST_TOPICS = 256
_LONGEST_TOPIC = 128
_ACCEPTED, _WRONG_VERSION = b"\x00\x00", b"\x00\x01"
_GRANTED, _DENIED = 0x00, 0x80


class BrokerClient:
    """One client of the broker. `clients` is all of them, and is shared."""

    def __init__(self, socket: FrameSender, clients: "set[BrokerClient]") -> None:
        self.greeted = False
        self._socket = socket
        self._clients = clients
        self._reader = packets.PacketReader()
        self._topics: set[str] = set()

    def read(self, frame: bytes) -> bool:
        """Answers the packets in a frame. False if the client is to be dropped."""
        try:
            return all(map(self._answer, self._reader.feed(frame))) and not self._socket.backed_up
        except BadPacket:
            return False

    def _answer(self, packet: Packet) -> bool:
        if not self.greeted:
            return packet.type == Type.CONNECT and self._greet(packet)
        match packet.type:
            case Type.PUBLISH:
                self._forward(*packets.read_publish(packet))
            case Type.SUBSCRIBE:
                grants = bytes(map(self._subscribe, packets.read_topics(packet)))
                self._socket.send(packets.pack(Type.SUBACK, packet.body[:2] + grants))
            case Type.UNSUBSCRIBE:
                self._topics.difference_update(packets.read_topics(packet))
                self._socket.send(packets.pack(Type.UNSUBACK, packet.body[:2]))
            case Type.PINGREQ:
                self._socket.send(packets.pack(Type.PINGRESP))
            case _:
                return False
        return True

    def _greet(self, connect: Packet) -> bool:
        self.greeted = packets.is_our_protocol(connect)
        self._socket.send(packets.pack(Type.CONNACK, _ACCEPTED if self.greeted else _WRONG_VERSION))
        return self.greeted

    def _subscribe(self, topic: str) -> int:
        if (
            len(self._topics | {topic}) > _MOST_TOPICS
            or len(topic) > _LONGEST_TOPIC
            or {"#", "+"} & set(topic)
        ):
            return _DENIED
        self._topics.add(topic)
        return _GRANTED

    def _forward(self, topic: str, payload: bytes) -> None:
        message = packets.publish(topic, payload)
        for client in self._clients:
            if topic in client._topics and not client._socket.backed_up:
                client._socket.send(message)
