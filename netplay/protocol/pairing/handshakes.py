"""The host's side of the SPAKE2 handshake, for one code. Each offer allows one guess."""

from collections.abc import Callable
from dataclasses import dataclass

from netplay.protocol.core.session import Part, Session
from netplay.protocol.core.timers import RateLimit
from netplay.protocol.format import codec, limits
from netplay.protocol.format.codec import Malformed, Record
from netplay.protocol.format.messages import (
    WRONG_CODE,
    CodeAccepted,
    HandshakeOffer,
    Hello,
    Introduction,
    Refusal,
    Reply,
    Request,
    Upgrade,
)
from netplay.protocol.log import header
from netplay.protocol.pairing import code
from netplay.protocol.pairing.spake import Spake
from netplay.trouble import Kind

_CLOSING_TIME = 60.0


@dataclass
class _Handshake:
    spake: Spake
    request: Request | None = None
    answer: Record | None = None
    acceptance: Reply | None = None


class HostHandshakes(Part):
    def __init__(
        self,
        session: Session,
        secret_code: str,
        on_proof: Callable[[Introduction], Record],
        on_wrong_guess: Callable[[], None],
    ) -> None:
        super().__init__(session)
        self.code = secret_code
        self._on_proof, self._on_wrong_guess = on_proof, on_wrong_guess
        self._handshakes: dict[bytes, _Handshake] = {}
        self._closed_because: str | None = None
        self._versions_seen: set[int] = set()
        self._offers = RateLimit(session, per_second=5, burst=20)
        self._answers = RateLimit(session, per_second=20, burst=60)
        self._my_topic, their_topic = code.lobby_topics(secret_code)
        self.handlers[their_topic] = self._on_message

    def shut(self, reason: str) -> None:
        """Take no more guesses, and say why for a minute."""
        self._closed_because = reason
        self.alarm(self.close).set(_CLOSING_TIME)

    def _on_message(self, relay: str, topic: str, payload: bytes) -> None:
        message = _read(payload)
        answers = (
            [self._answer_hello(message)] if isinstance(message, Hello) else self._answer_request(message)
        )
        for answer in answers:
            if answer is not None and self._answers.allows():
                self.send(self._my_topic, codec.pack(answer), (relay,))

    def _answer_hello(self, hello: Hello) -> Record | None:
        if hello.version != limits.PROTOCOL_VERSION:
            self._report_version(hello.version)
            return Upgrade(limits.PROTOCOL_VERSION, hello.nonce)
        if hello.nonce not in self._handshakes:
            if self._closed_because:
                return Refusal(hello.nonce, self._closed_because)
            if not self._offers.allows():
                return None
            self._open_handshake(hello.nonce)
        return HandshakeOffer(hello.nonce, self._handshakes[hello.nonce].spake.message)

    def _open_handshake(self, nonce: bytes) -> None:
        if len(self._handshakes) >= limits.OPEN_HANDSHAKES:
            del self._handshakes[next(iter(self._handshakes))]
        self._handshakes[nonce] = _Handshake(Spake(self.code, nonce, self.session.entropy, hosting=True))

    def _answer_request(self, request: Request) -> list[Record | None]:
        handshake = next((h for h in self._handshakes.values() if h.spake.message == request.offer), None)
        if handshake is None:
            return []
        if handshake.request is not None:
            is_repeat = request == handshake.request
            return (
                [handshake.acceptance, handshake.answer]
                if is_repeat
                else [Refusal(request.offer, WRONG_CODE)]
            )
        if self._closed_because:
            return [Refusal(request.offer, self._closed_because)]
        self._check_guess(handshake, request)
        return [handshake.answer]

    def _check_guess(self, handshake: _Handshake, request: Request) -> None:
        handshake.request, boxes = request, handshake.spake.finish(request.spake)
        try:
            introduction = codec.unpack_as(
                Introduction, (boxes and boxes[0].decrypt(request.encrypted)) or b""
            )
        except Malformed:
            handshake.answer = Refusal(request.offer, WRONG_CODE)
            self._on_wrong_guess()
            return
        assert boxes
        welcome = codec.pack(self._on_proof(introduction))
        handshake.answer, handshake.acceptance = (
            Reply(request.offer, boxes[1].encrypt(content, self.session.entropy))
            for content in (welcome, codec.pack(CodeAccepted(len(welcome))))
        )

    def _report_version(self, version: int) -> None:
        if version not in self._versions_seen and len(self._versions_seen) < 3 and not self._closed_because:
            self._versions_seen.add(version)
            self.warn(Kind.VERSION, header.other_protocol(version, "The joiner"))


def _read(payload: bytes) -> Hello | Request:
    """A hello of any version begins the same way, whatever follows."""
    match codec.loads(payload):
        case (0, int(version), bytes(nonce), *_) if len(nonce) == 16 and version >= 0:
            return Hello(version, nonce)
    return codec.unpack_as(Request, payload)
