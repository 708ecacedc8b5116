"""Every record that crosses a relay. docs/protocol.md describes them; a tag never changes its meaning."""

from typing import Annotated, NamedTuple, TypeAlias

from netplay.protocol.format.codec import Bytes16, Bytes32, Count, Counter, Seat, Signature, record

# spake2 ignores trailing bytes, so the length is checked here.
Spake: TypeAlias = Annotated[bytes, lambda value: len(value) == 33]

# In the lobby, in the open.


@record(0, "hello")
class Hello(NamedTuple):
    version: Count
    nonce: Bytes16


@record(1, "upgrade")
class Upgrade(NamedTuple):
    version: Count
    nonce: Bytes16


@record(2, "offer")
class HandshakeOffer(NamedTuple):
    nonce: Bytes16
    spake: Spake


@record(3, "request")
class Request(NamedTuple):
    offer: Spake
    spake: Spake
    encrypted: bytes


@record(4, "reply")
class Reply(NamedTuple):
    offer: Spake
    encrypted: bytes


@record(5, "refusal")
class Refusal(NamedTuple):
    about: bytes
    """The nonce of a hello, or the offer that a request took."""
    reason: str


WRONG_CODE, TAKEN, RETIRED = "no", "taken", "retired"

# In the lobby, encrypted under the key that the code gave.


@record(6, "introduction", grows=True)
class Introduction(NamedTuple):
    name: str
    key: Bytes32
    tip: Bytes32
    games: tuple[str, ...]
    rules_versions: tuple[Count, ...]


@record(7, "welcome", grows=True)
class MatchWelcome(NamedTuple):
    header: bytes
    match_key: Bytes16
    protocol: Count = 1


@record(8, "other rules")
class OtherRules(NamedTuple):
    game: str
    rules_version: Count


@record(31, "code accepted")
class CodeAccepted(NamedTuple):
    """A small answer to a repeated request, in case a relay refuses the welcome for its size."""

    welcome_bytes: Count


# In the log, and on the match's topics. All are signed.


@record(10, "header")
class Header(NamedTuple):
    log_format: Count
    game: str
    rules_version: Count
    options: bytes
    names: tuple[str, ...]
    keys: tuple[Bytes32, ...]
    tips: tuple[Bytes32, ...]
    date: Annotated[int, lambda seconds: 0 <= seconds < 2**34]
    local: bool


@record(11, "ready")
class Ready(NamedTuple):
    """The joiner's signature of the header."""


@record(18, "acceptance")
class Acceptance(NamedTuple):
    """In place of `Ready`, in a match over days, whose header was written before the joiner was known."""

    name: str
    key: Bytes32
    tip: Bytes32
    seed: Bytes32
    """Link 0 of my chain, for the host's first visit."""


@record(12, "step")
class StepRecord(NamedTuple):
    number: Count
    seat: Seat
    action: str | None
    links: tuple[Bytes32, ...]
    countersignature: Signature | None
    """The joiner's signature of its move, or of its link reveal for the host's."""
    outcomes: tuple[str, ...]
    diff: bytes | None
    """None for a step that is too large to send, which ends the match undecided."""
    state_hash: Bytes32


@record(13, "placing")
class ResignationRecord(NamedTuple):
    """A resignation, given its place in the log by the host."""

    number: Count
    seat: Seat
    signature: Signature


@record(14, "seal")
class FinalSignature(NamedTuple):
    """One player's signature of the result. A log with every player's is sealed."""

    number: Count
    seat: Seat
    winner: Seat | None
    scores: tuple[int, ...]
    reason: str


@record(15, "loss on time record")
class LossOnTimeRecord(NamedTuple):
    """A loss on time, given its place in the log by the host."""

    number: Count
    seat: Seat
    signature: Signature


@record(16, "claim")
class Claim(NamedTuple):
    """One player's word that the other abandoned the match. It is a log's last record."""

    number: Count
    """How many numbered records the claimant held."""
    seat: Seat


@record(17, "closure")
class Closure(NamedTuple):
    """A claim that names no winner, since the only relay was the host's own and either may be cut off."""

    number: Count
    seat: Seat


# On the match's topics only. All are signed.


@record(20, "move")
class Move(NamedTuple):
    number: Count
    seat: Seat
    action: str | None
    link: Bytes32 | None


@record(21, "answer")
class LinkReveal(NamedTuple):
    """The joiner's dice link for a move of the host's."""

    number: Count
    link: Bytes32


@record(22, "resignation")
class Resignation(NamedTuple):
    seat: Seat


@record(23, "status", grows=True)
class Status(NamedTuple):
    seat: Seat
    counter: Counter
    echo: Counter
    """The highest counter that I have seen from you."""
    records: Count
    """How many numbered records of the log I hold."""
    chat: Counter
    """The counter of your last chat line that I have seen."""
    asking: bool
    done: bool
    away: bool
    """I am closing the match, or have it out of view."""
    reading: bool = False
    """I have the welcome or a tip open."""


@record(33, "greeting", grows=True)
class Greeting(NamedTuple):
    """What the rival needs once in a run. It follows a status that asks, and one that answers."""

    seat: Seat
    counter: Counter
    """That of the status which it follows."""
    shared: Count
    """How many records we should both hold."""
    head: Bytes32
    """The log's running hash after those."""
    yours: tuple[bytes, ...]
    """What you signed, and I hold outside the log: your move that has no step, and your clock."""
    features: tuple[str, ...]
    """The optional parts of the protocol that I take part in."""
    card: bytes | None
    """My lasting key and the proof that I hold it, if I remember friends."""
    own_relay_only: bool
    """From the host: I have heard you through no relay but the one that I serve."""
    waited_ms: Count
    """As in my clock report, which I hold back until I am in step."""


@record(24, "chat", grows=True)
class Chat(NamedTuple):
    seat: Seat
    counter: Counter
    text: str


@record(25, "seat taken")
class SeatTaken(NamedTuple):
    pass


@record(26, "rematch wish", grows=True)
class RematchWish(NamedTuple):
    key: Bytes32
    tip: Bytes32
    keeps_ticket: bool = False


@record(27, "rematch welcome", grows=True)
class RematchWelcome(NamedTuple):
    header: bytes
    keeps_ticket: bool = False


@record(34, "take-back")
class TakeBackWord(NamedTuple):
    """A player's wish to take a move back, or the answer to it. It is signed for one place."""

    number: Count
    asker: Seat
    agrees: bool


@record(35, "next ticket")
class NextTicket(NamedTuple):
    seat: Seat
    ticket: str | None
    """None before the match has begun, and empty if the ticket has been ended."""


@record(36, "ticket ended")
class TicketEnded(NamedTuple):
    """Only in the private file."""


@record(29, "loss on time")
class LossOnTime(NamedTuple):
    seat: Seat


@record(32, "clock", grows=True)
class ClockReport(NamedTuple):
    seat: Seat
    counter: Counter
    number: Count
    """The step that was next as I signed this."""
    used_ms: Count
    """All my thinking time so far."""
    running: bool
    waited_ms: Count = 0
    """How long I have sat waiting for you to choose that step."""


Concession: TypeAlias = Resignation | LossOnTime
"""A player's own word that they have lost."""
Abandonment: TypeAlias = Claim | Closure
"""One player's word that the match cannot go on."""
ConcessionRecord: TypeAlias = ResignationRecord | LossOnTimeRecord
NumberedRecord: TypeAlias = StepRecord | ConcessionRecord | FinalSignature


# In the private file only. They are signed like the messages that are kept beside them.


@record(44, "held move")
class HeldMove(NamedTuple):
    """What I chose while I could not yet know that this copy of the match is the latest."""

    number: Count
    action: str


@record(45, "chat delivered")
class ChatDelivered(NamedTuple):
    counter: Counter


@record(46, "claim wait")
class ClaimWait(NamedTuple):
    """With clocks: how much longer I must wait for that step before I may claim the match."""

    number: Count
    left_ms: Count


@record(47, "silence")
class Silence(NamedTuple):
    """With no clocks: the date from which I have waited for the rival with no word."""

    since: Count


@record(48, "attendance")
class AttendanceNote(NamedTuple):
    """What `Attendance` needs to go on after a resume. Times are in milliseconds."""

    number: Count
    """The step that the two waits are for."""
    until: Count
    """The date by which I will have saved another, if I am still here."""
    waited: Count
    rival_waited: Count
    here: Count
    away: Count
    grace_left: Count


@record(49, "own relay")
class OwnRelayOnly(NamedTuple):
    holds: bool


@record(50, "chat place")
class ChatPlace(NamedTuple):
    """The lines of chat that are saved after this came before that step."""

    number: Count


# From a spectator: encrypted, but not signed.


@record(30, "watch", grows=True)
class Watch(NamedTuple):
    seat: Seat
    """The player who is asked."""
    records: Count | None
    """None until I have the header."""
    most_bytes: Count
    spectator: Bytes16 | None = None
    """Drawn at random, so that the players can count us. Protocol 1 had none."""
    leaving: bool = False
