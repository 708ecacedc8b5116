"""What the protocol asks of the world: first save, then send, then show."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from netplay.events import Started, TableEvent
from netplay.protocol.format.friend_records import Challenge, Friend, FriendMatch
from netplay.protocol.format.messages import Header
from netplay.protocol.log.match_keys import Secrets
from netplay.trouble import Trouble


class CreateFiles(NamedTuple):
    """Create a private file and a log. Later saves go to these."""

    header: Header
    opening: tuple[bytes, ...]
    secrets: Secrets
    pending: tuple[bytes, ...] = ()


class AppendToLog(NamedTuple):
    """Add records to the log."""

    records: tuple[bytes, ...]


class ReplaceLog(NamedTuple):
    """Write the log afresh, since the match has gone on from another copy of it."""

    records: tuple[bytes, ...]


class SavePending(NamedTuple):
    """Add a signed message to the private file, such as a move that has no step yet."""

    raw: bytes


class SaveEvidence(NamedTuple):
    """Put a cheat's signed messages beside the log."""

    records: tuple[bytes, ...]


class CountGuesses(NamedTuple):
    """Remember how many guesses at a code this machine has allowed."""

    code: str
    guesses: int


class RememberFriend(NamedTuple):
    """Add or update a match in the file of friends. Play goes on even if this fails."""

    match: FriendMatch
    friend: Friend
    is_new: bool
    was: Friend | None = None
    """The same friend, as I knew them under an earlier identity of mine."""


class KeepChallenge(NamedTuple):
    """Note a friend's challenge, unless it has been answered."""

    friend: Friend
    challenge: Challenge


class MarkHelped(NamedTuple):
    """Note that a game on one machine has had a hint or a take-back."""

    match_id: bytes


class DropChallenge(NamedTuple):
    """Note that an invitation has been answered."""

    invitation: str


@dataclass(frozen=True)
class DeletePrivateFile:
    """Delete the private file: nothing more can be asked of me."""


@dataclass(frozen=True)
class DeleteFiles:
    """Delete both files: the match never began."""


Save: TypeAlias = (
    CreateFiles
    | AppendToLog
    | ReplaceLog
    | SavePending
    | SaveEvidence
    | CountGuesses
    | RememberFriend
    | KeepChallenge
    | DropChallenge
    | MarkHelped
    | DeletePrivateFile
    | DeleteFiles
)


class Send(NamedTuple):
    topic: str
    payload: bytes
    via: tuple[str, ...] = ()
    """The relays to use; all of them if empty."""
    idle: bool = False
    """It may be dropped to keep within a relay's idle budget."""


class Slot(NamedTuple):
    """Where a relay keeps one message, until another takes its place."""

    topic: str
    key: bytes
    """The secret key under which Nostr keeps it."""


Found: TypeAlias = Mapping[str, bytes] | None
"""What a relay keeps, by topic. None if it gave no answer."""


class Errand(NamedTuple):
    """Write to one relay's slots, and then read some. An empty payload clears its slot."""

    relay: str
    writes: Mapping[Slot, bytes]
    reads: Sequence[Slot]
    on_done: Callable[[Found], None]


@dataclass
class Effects:
    saves: list[Save] = field(default_factory=list)
    sends: list[Send] = field(default_factory=list)
    errands: list[Errand] = field(default_factory=list)
    alerts: list[str] = field(default_factory=list)
    """The ntfy topics to tell that it is their move."""
    shows: list[TableEvent] = field(default_factory=list)
    stop: Trouble | None = None

    def append_to_log(self, record: bytes) -> None:
        """Records that follow one another share a write, and so the wait for the disk."""
        if self.saves and isinstance(last := self.saves[-1], AppendToLog):
            self.saves[-1] = AppendToLog((*last.records, record))
        else:
            self.saves.append(AppendToLog((record,)))

    @property
    def show_first(self) -> bool:
        """The one exception to the order: no dice link may leave before the match is shown as started."""
        return any(isinstance(event, Started) for event in self.shows)
