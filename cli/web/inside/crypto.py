"""The page's cryptographic primitives and Nostr keys, over js/worker/crypto.js."""

import sys
from collections.abc import Callable
from hashlib import sha256
from types import SimpleNamespace
from typing import Any

from cli.web.inside.window import JsBytes, Worker
from netplay.protocol.format.crypto import hkdf


class SodiumPrimitives:
    """Implements `crypto.Primitives`."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker

    def signer(self, seed: bytes) -> tuple[bytes, Callable[[bytes], bytes]]:
        key = self._worker.signingKey(seed).to_bytes()  # The seed, and then the public key.
        return key[len(seed) :], lambda data: self._worker.sign(key, data).to_bytes()

    def verify(self, key: bytes, signature: bytes, data: bytes) -> bool:
        return self._worker.verify(key, signature, data)

    def encrypt(self, key: bytes, nonce: bytes, content: bytes, associated: bytes) -> bytes:
        return self._worker.encrypt(key, nonce, content, associated).to_bytes()

    def decrypt(self, key: bytes, nonce: bytes, encrypted: bytes, associated: bytes) -> bytes | None:
        return _bytes_or_none(self._worker.decrypt(key, nonce, encrypted, associated))

    def x25519(self, secret: bytes, public: bytes) -> bytes | None:
        return _bytes_or_none(self._worker.x25519(secret, public))


class NobleKey:
    """Implements `NostrKey`."""

    def __init__(self, worker: Worker, secret: bytes) -> None:
        self._worker, self._secret = worker, secret
        self.public = worker.nostrPublic(self._secret).to_bytes()

    def sign(self, digest: bytes) -> bytes:
        signature = self._worker.nostrSign(
            self._secret, digest, lambda data: sha256(data.to_bytes()).digest()
        )
        return signature.to_bytes()


def lend_spake2_our_hkdf() -> None:
    """spake2 imports `cryptography`, which the page lacks, for HKDF-SHA256 alone."""

    def kdf(algorithm: object, length: int, salt: bytes, info: bytes) -> object:
        return SimpleNamespace(derive=lambda secret: hkdf(secret, info, length, salt))

    stand_ins: dict[str, Any] = {
        "cryptography.hazmat.primitives": SimpleNamespace(hashes=SimpleNamespace(SHA256=object)),
        "cryptography.hazmat.primitives.kdf": SimpleNamespace(hkdf=SimpleNamespace(HKDF=kdf)),
    }
    sys.modules.update(stand_ins)


def _bytes_or_none(result: JsBytes | None) -> bytes | None:
    return None if result is None else result.to_bytes()
