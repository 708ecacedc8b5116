"""The keys that sign Nostr events. Relays demand a signature, but the game relies on none."""

from collections.abc import Awaitable, Callable
from typing import Protocol, TypeAlias

from netplay.relays.faults import Cause, Fault


class NostrKey(Protocol):
    @property
    def public(self) -> bytes:
        """The x-only public key, of 32 bytes."""

    def sign(self, digest: bytes) -> bytes:
        """The BIP-340 signature, of 64 bytes."""


KeyMaker: TypeAlias = Callable[[bytes], Awaitable[NostrKey]]


class SdkKey:
    """A key from nostr-sdk. The first one loads the library, which is slow: make it off the event loop."""

    def __init__(self, secret: bytes) -> None:
        try:
            from nostr_sdk import Keys
        except (ImportError, OSError) as error:
            raise Fault(Cause.INSTALL, str(error)) from None
        self._keys = Keys.parse(secret.hex())
        self.public = bytes.fromhex(self._keys.public_key().to_hex())

    def sign(self, digest: bytes) -> bytes:
        return bytes.fromhex(self._keys.sign_schnorr(digest))
