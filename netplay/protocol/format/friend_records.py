"""The records that friends exchange and keep. docs/protocol.md describes them."""

from typing import Annotated, NamedTuple

from netplay.protocol.format.codec import Bytes32, Seat, record

# On two friends' topic of the day, encrypted under their secret. `side` tells the two senders apart.


@record(51, "room open", grows=True)
class RoomOpen(NamedTuple):
    side: Seat
    game: str


@record(52, "room closed")
class RoomClosed(NamedTuple):
    side: Seat


@record(53, "room query")
class RoomQuery(NamedTuple):
    side: Seat


@record(54, "seat request", grows=True)
class SeatRequest(NamedTuple):
    side: Seat
    exchange: Bytes32
    introduction: bytes


@record(55, "seat reply")
class SeatReply(NamedTuple):
    side: Seat
    request: Bytes32
    """The exchange key of the request that this answers."""
    exchange: Bytes32
    encrypted: bytes


# In the box that one friend leaves for the other.


@record(56, "challenge", grows=True)
class Challenge(NamedTuple):
    date: Annotated[int, lambda seconds: 0 <= seconds < 2**34]
    invitation: str
    game: str
    after: Bytes32 | None
    """The id of the match whose rematch it is."""


@record(57, "challenges")
class Challenges(NamedTuple):
    records: tuple[bytes, ...]


# In the file of friends.


@record(60, "identity")
class Identity(NamedTuple):
    seed: Bytes32
    """My lasting X25519 secret."""


@record(61, "friend")
class Friend(NamedTuple):
    secret: Bytes32
    side: Seat
    """Mine: 0 if my lasting key is the lower."""
    name: str


@record(63, "other device")
class OtherDevice(NamedTuple):
    """One more secret that I share with a friend."""

    friend: Bytes32
    secret: Bytes32
    side: Seat


@record(62, "friend match")
class FriendMatch(NamedTuple):
    friend: Bytes32
    """The friend's secret."""
    match_id: Bytes32
    game: str
    date: Annotated[int, lambda seconds: 0 <= seconds < 2**34]
    seat: Seat
    """Mine."""
    winner: Seat | None = None
    scores: tuple[int, ...] = ()
    reason: str | None = None
    """None while the match is unfinished."""
    log: bytes = b""
