"""A player's secrets for one match: the signing key and the dice chain."""

from functools import cached_property
from typing import NamedTuple, Self

from netplay.protocol.format import crypto
from netplay.protocol.format.codec import Bytes16, Bytes32, Seat, record
from netplay.protocol.format.crypto import Entropy, Signer
from netplay.protocol.log.dice import Chain


class MatchKeys:
    """A signing key and a dice chain, made for one match."""

    def __init__(self, key_seed: bytes, chain_secret: bytes) -> None:
        self.key_seed, self.chain_secret = key_seed, chain_secret
        self.signer = Signer(key_seed)
        self.chain = Chain(chain_secret)

    @classmethod
    def fresh(cls, entropy: Entropy) -> Self:
        return cls(entropy(32), entropy(32))

    @cached_property
    def exchange(self) -> crypto.Exchange:
        return crypto.Exchange.of_signer(self.key_seed)

    def secret_with(self, rival_key: bytes) -> bytes:
        """Known only to me and the holder of that signing key. Empty for a key that can sign nothing."""
        return self.exchange.secret_with(crypto.exchange_key(rival_key)) or b""


@record(40, "secrets", grows=True)
class Secrets(NamedTuple):
    seat: Seat
    key_seeds: tuple[Bytes32, ...]
    """Mine alone, or every seat's in a match on one machine."""
    chain_secrets: tuple[Bytes32, ...]
    match_key: Bytes16 | None
    code: str | None
    """The code that I joined this table with."""
    is_rematch: bool = False

    def all_keys(self) -> list[MatchKeys]:
        return list(map(MatchKeys, self.key_seeds, self.chain_secrets))


def secrets_of(seat: int, *held: MatchKeys) -> Secrets:
    """Those of a match on one machine."""
    key_seeds = tuple(keys.key_seed for keys in held)
    return Secrets(seat, key_seeds, tuple(keys.chain_secret for keys in held), None, None)
