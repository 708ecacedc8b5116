"""What MQTT and Nostr have in common, as one connection sees them."""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from netplay.protocol.core.effects import Found, Slot

Send: TypeAlias = Callable[[bytes | str], None]


@dataclass(frozen=True, slots=True)
class IdlePolicy:
    """How much quiet traffic a kind of relay is given, in seconds."""

    idle_gap: float
    probe_after: float
    """How long it may deliver nothing before a probe asks whether it still can."""
    probe_again: float
    """The wait before a probe is first repeated. Each further wait is twice as long."""
    most_saved: int
    """How many unused messages are saved up for the tables that are out of view. A run starts with them."""


class Dialect(Protocol):
    """A relay's protocol. It writes frames through a `Send`, and is fed those that arrive."""

    idle_policy: IdlePolicy

    @property
    def slowed(self) -> bool:
        """The relay has said "slow down", so what is published may wait."""

    def listen(self, topics: Set[str]) -> None: ...

    def publish(self, topic: str, payload: bytes) -> None: ...

    async def exchange(self, writes: Mapping[Slot, bytes], reads: Sequence[Slot]) -> Found:
        """Asks the relay to keep some messages, and then for those that it keeps. One call at a time."""

    def frame(self, topic: str, payload: bytes) -> bytes | str:
        """One that publishes this whenever it is sent."""

    def ping(self) -> None:
        """Sends something that the relay must answer, for a socket that has no ping of its own."""

    def repeat_greeting(self) -> None:
        """Asks again for whatever the relay may have missed while it was letting us in."""

    def read(self, frame: bytes) -> Iterator[tuple[str, bytes]]:
        """The topics and payloads that a frame delivers. Raises Fault."""

    def leave(self) -> None: ...
