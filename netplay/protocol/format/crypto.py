"""Hashes, signatures, encryption and key exchange, each use under a label of its own.

The curves and the cipher come from the platform's library, through the `primitives` seam. Whatever two
libraries might judge differently is decided here, so that every platform accepts the same logs.
"""

import hmac
from collections.abc import Callable
from hashlib import sha256, sha512
from typing import Protocol, Self, TypeAlias

from netplay.seam import Seam

Entropy: TypeAlias = Callable[[int], bytes]
"""Gives that many unguessable bytes."""

_NONCE_BYTES, _TAG_BYTES, _KEY_BYTES, _SIGNATURE_BYTES = 12, 16, 32, 64
_X25519_BASE = (9).to_bytes(_KEY_BYTES, "little")

# Ed25519's field, the order of its base point, and the y coordinates of its eight points of small order.
_FIELD = 2**255 - 19
_ORDER = 2**252 + 27742317777372353535851937790883648493
_ORDER_8_Y = 0x05FC536D880238B13933C6D305ACDFD5F098EFF289F4C345B027B2C28F95E826
_SMALL_ORDER_YS = {0, 1, _FIELD - 1, _ORDER_8_Y, _FIELD - _ORDER_8_Y}


class Primitives(Protocol):
    """What a platform's library must supply. Every argument has been checked for length."""

    def signer(self, seed: bytes) -> tuple[bytes, Callable[[bytes], bytes]]:
        """The Ed25519 public key for a 32-byte seed, and a function that signs under it."""

    def verify(self, key: bytes, signature: bytes, data: bytes) -> bool:
        """Ed25519's equation without the cofactor: [S]B = R + [k]A."""

    def encrypt(self, key: bytes, nonce: bytes, content: bytes, associated: bytes) -> bytes:
        """ChaCha20-Poly1305 as in RFC 8439, with the tag last."""

    def decrypt(self, key: bytes, nonce: bytes, encrypted: bytes, associated: bytes) -> bytes | None:
        """None if the tag is wrong."""

    def x25519(self, secret: bytes, public: bytes) -> bytes | None:
        """None if the result would be all zeros."""


def _native() -> Primitives:
    from netplay.protocol.format.native_crypto import NativePrimitives

    return NativePrimitives()


primitives: Seam[Primitives] = Seam(_native)


def domain(label: str) -> bytes:
    return b"deepdraft " + label.encode() + b"\0"


def digest(label: str, *parts: bytes) -> bytes:
    """Only the last part may vary in length."""
    return sha256(domain(label) + b"".join(parts)).digest()


def hkdf(secret: bytes, info: bytes, length: int, salt: bytes = b"") -> bytes:
    """HKDF-SHA256 (RFC 5869) over the standard library's HMAC, which every platform has."""
    key, block, output = hmac.digest(salt, secret, sha256), b"", b""
    while len(output) < length:
        block = hmac.digest(key, block + info + bytes([len(output) // 32 + 1]), sha256)
        output += block
    return output[:length]


def derive(secret: bytes, label: str, length: int = 32) -> bytes:
    return hkdf(secret, domain(label), length)


class Signer:
    """An Ed25519 key pair."""

    def __init__(self, seed: bytes) -> None:
        self.key, self._sign = primitives().signer(seed)

    def sign(self, data: bytes) -> bytes:
        return self._sign(data)


def is_signed(key: bytes, signature: bytes, data: bytes) -> bool:
    """The key and R must be canonical and not of small order, and S below the group's order."""
    return (
        (len(key), len(signature)) == (_KEY_BYTES, _SIGNATURE_BYTES)
        and _is_acceptable_point(key)
        and _is_acceptable_point(signature[:_KEY_BYTES])
        and int.from_bytes(signature[_KEY_BYTES:], "little") < _ORDER
        and primitives().verify(key, signature, data)
    )


def _is_acceptable_point(encoded: bytes) -> bool:
    y = int.from_bytes(encoded, "little") % 2**255
    return y < _FIELD and y not in _SMALL_ORDER_YS


class Box:
    """Encrypts and decrypts for those who hold one secret. Each message is bound to its `address`."""

    def __init__(self, secret: bytes, label: str) -> None:
        self._key = derive(secret, label)

    def encrypt(self, content: bytes, entropy: Entropy, address: bytes = b"") -> bytes:
        nonce = entropy(_NONCE_BYTES)
        return nonce + primitives().encrypt(self._key, nonce, content, address)

    def decrypt(self, encrypted: bytes, address: bytes = b"") -> bytes | None:
        if len(encrypted) < _NONCE_BYTES + _TAG_BYTES:
            return None
        return primitives().decrypt(self._key, encrypted[:_NONCE_BYTES], encrypted[_NONCE_BYTES:], address)


def exchange_key(signing_key: bytes) -> bytes:
    """An Ed25519 public key as an X25519 one, by the map between the curves in RFC 7748."""
    y = int.from_bytes(signing_key, "little") % 2**255
    return ((1 + y) * pow(1 - y, _FIELD - 2, _FIELD) % _FIELD).to_bytes(_KEY_BYTES, "little")


class Exchange:
    """My half of an X25519 key exchange."""

    def __init__(self, seed: bytes) -> None:
        self._seed = seed
        public = self.secret_with(_X25519_BASE)
        assert public
        self.public = public

    @classmethod
    def of_signer(cls, seed: bytes) -> Self:
        """The same key pair as `Signer(seed)`, so that others can find its public half by `exchange_key`."""
        return cls(sha512(seed).digest()[:_KEY_BYTES])

    def secret_with(self, public: bytes) -> bytes | None:
        return primitives().x25519(self._seed, public) if len(public) == _KEY_BYTES else None
