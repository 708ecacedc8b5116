"""The topics of a match, and the encrypted bundles of records that travel on them."""

import base64
from collections.abc import Sequence

from netplay.protocol.format import codec, crypto, limits


class Envelope:
    """The players talk under their own secret, and with spectators under the match key of the ticket."""

    def __init__(self, secret: bytes, entropy: crypto.Entropy) -> None:
        stem = "dd/" + base64.b32encode(crypto.derive(secret, "match topic", 10)).decode().lower()
        self.from_seat = (stem + "h", stem + "j")
        self.from_spectators, self.to_spectators = stem + "w", stem + "s"
        self._box = crypto.Box(secret, "match box")
        self._entropy = entropy

    def encrypt(self, topic: str, items: Sequence[bytes]) -> bytes:
        return self._box.encrypt(codec.dumps(items), self._entropy, topic.encode())

    def decrypt(self, topic: str, payload: bytes) -> tuple[bytes, ...]:
        """Raises Malformed."""
        content = self._box.decrypt(payload, topic.encode())
        if content is None:
            raise codec.Malformed("it is not encrypted for this match")
        items = codec.loads(content)
        if type(items) is not tuple or len(items) > limits.BUNDLE_ITEMS or set(map(type, items)) != {bytes}:
            raise codec.Malformed("it is not a bundle")
        return items


def batch(records: Sequence[bytes], start: int, most_bytes: int) -> list[bytes]:
    """As many records from `start` on as fit, and always one if there is one."""
    taken: list[bytes] = []
    for raw in records[start : start + limits.BUNDLE_ITEMS // 2]:
        most_bytes -= len(raw)
        if taken and most_bytes < 0:
            break
        taken.append(raw)
    return taken
