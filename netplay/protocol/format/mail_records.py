"""What waits in a mailbox, and a player's own notes on a match over days. docs/protocol.md describes them."""

from typing import Annotated, NamedTuple, TypeAlias

from netplay.protocol.format.codec import Bytes32, Count, Counter, Seat, record

PAGE_NAME_BYTES = 12
PageName: TypeAlias = Annotated[bytes, lambda value: len(value) == PAGE_NAME_BYTES]


# In a mailbox. All but a page are signed.


@record(70, "live letter", grows=True)
class LiveLetter(NamedTuple):
    seat: Seat
    counter: Counter
    is_at_table: bool
    """We are playing, so this tells nothing, and my earlier letters are out of date."""
    is_sure: bool = False
    """I knew my copy of the match to be the latest."""
    held: Count = 0
    head: bytes = b""
    """The log's running hash after the records that I hold."""
    records: tuple[bytes, ...] = ()
    """The last of those."""
    loose: tuple[bytes, ...] = ()
    """What has no place in the log: a move, a link reveal, a concession, chat and a claim."""
    chat: Counter = 0
    done: bool = False


@record(71, "letter", grows=True)
class Letter(NamedTuple):
    """All that one player of a match over days has to say. Equal standings give equal bytes."""

    seat: Seat
    held: Count
    pages: tuple[PageName, ...]
    records: tuple[bytes, ...]
    """Those after the last full page."""
    loose: tuple[bytes, ...]
    """Chat, a resignation and a claim."""
    heard: tuple[Counter, ...]
    """The counters of your latest lines that I hold."""
    is_sure: bool
    done: bool
    has_twin: bool
    """One of us has the match on a second device, which may need the whole log from the relays."""
    card: bytes | None
    alert: str | None
    """The ntfy topic on which I want to be told."""


@record(72, "page")
class Page(NamedTuple):
    records: tuple[bytes, ...]


@record(73, "posting", grows=True)
class Posting(NamedTuple):
    """What an invitation leads to."""

    header: bytes
    acceptance: bytes | None
    """The one that took the seat."""
    alert: str | None


@record(74, "line")
class Line(NamedTuple):
    """Chat in a match over days."""

    seat: Seat
    counter: Counter
    place: Count
    """The step that it came before."""
    text: str


# In the private file only.


@record(75, "viewed")
class Viewed(NamedTuple):
    """How many steps and lines have been before my eyes."""

    steps: Count
    lines: Count


@record(76, "line delivered")
class LineDelivered(NamedTuple):
    counter: Counter


@record(77, "waiting since")
class WaitingSince(NamedTuple):
    number: Count
    date: Count
    has_begun_again: bool


@record(78, "moved at")
class MovedAt(NamedTuple):
    number: Count
    date: Count


@record(79, "challenged")
class Challenged(NamedTuple):
    """A friend, or one of their devices, whom my invitation is for."""

    secret: Bytes32
    side: Seat
    name: str
    after: Bytes32 | None
