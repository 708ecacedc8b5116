"""The worker's two ways out: messages to and from the window, and calls into js/worker."""

import json
import traceback
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, Protocol


class JsBytes(Protocol):
    def to_bytes(self) -> bytes: ...


class Worker(Protocol):
    """The functions that js/worker/main.js hands to Python."""

    def post(self, text: str, buffers: list[bytes]) -> None: ...
    def signingKey(self, seed: bytes) -> JsBytes: ...
    def sign(self, key: bytes, data: bytes) -> JsBytes: ...
    def verify(self, key: bytes, signature: bytes, data: bytes) -> bool: ...
    def encrypt(self, key: bytes, nonce: bytes, content: bytes, associated: bytes) -> JsBytes: ...
    def decrypt(self, key: bytes, nonce: bytes, encrypted: bytes, associated: bytes) -> JsBytes | None: ...
    def x25519(self, secret: bytes, public: bytes) -> JsBytes | None: ...
    def httpPost(self, url: str, text: str) -> Awaitable[bool]: ...
    def nostrPublic(self, secret: bytes) -> JsBytes: ...
    def nostrSign(self, secret: bytes, digest: bytes, sha256: Callable[[JsBytes], bytes]) -> JsBytes: ...


Receiver = Callable[[str, Iterable[JsBytes]], None]


class Window:
    """A message is a kind, fields that JSON can hold, and any number of byte strings."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._handlers: dict[str, Callable[..., object]] = {}
        self.inputs_heard = 0
        """The number of the player's latest input. The window numbers them, to tell which a picture shows."""

    def send(self, kind: str, /, *buffers: bytes, **fields: Any) -> None:
        self._worker.post(json.dumps({"kind": kind, **fields}, separators=(",", ":")), list(buffers))

    def on(self, kind: str, handler: Callable[..., object]) -> None:
        """The handler gets the byte strings by position, and the fields by name."""
        self._handlers[kind] = handler

    def receive(self, text: str, buffers: Iterable[JsBytes]) -> None:
        fields = json.loads(text)
        self.inputs_heard = fields.pop("said", self.inputs_heard)
        try:
            if handler := self._handlers.get(fields.pop("kind")):
                handler(*(buffer.to_bytes() for buffer in buffers), **fields)
        except Exception as error:
            self.fail(error)

    def fail(self, error: BaseException) -> None:
        """Reports a fault of ours, on which the window ends this worker."""
        self.send("fault", details="".join(traceback.format_exception(error)))
