"""What a table tells a front end. Hosted, joined, watched, local and replayed matches all yield these."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TypeAlias

from engine import Data, Event, Game, Result
from netplay.series import Series
from netplay.time_control import TimeControl
from netplay.trouble import Kind


class Venue(StrEnum):
    ONLINE = "online"
    WATCHING = "watching"
    LOCAL = "local"
    PRACTICE = "practice"
    PUZZLE = "puzzle"
    REPLAY = "replay"


class Stage(StrEnum):
    CALLING = "calling"
    PROVING = "proving"
    CONFIRMING = "confirming"
    EARLY = "early"
    """A spectator has found the room, and its match has not begun."""


class Health(StrEnum):
    CONNECTING = "connecting"
    UP = "up"
    RETRYING = "retrying"
    RETIRED = "retired"


@dataclass(frozen=True, slots=True)
class RelayState:
    name: str
    health: Health
    fault: str = ""
    """Why it is not up, in a few words."""
    round_trip: float | None = None
    """Seconds that a message took to come back through it."""


@dataclass(frozen=True, slots=True)
class CodeShown:
    """A relay is listening for joiners. Comes again if the code changes."""

    code: str
    relay_urls: tuple[str, ...] = ()
    """What the friend must pass as `--relay`; empty when the default relays will do."""
    lan_page: str | None = None
    """The web address at which this table serves the page, if it serves a relay."""
    other_relay_urls: tuple[str, ...] = ()
    """The relays besides one that this table serves; empty if they are the default ones."""
    days: int | None = None
    """For each move of a match over days. The code is then its long invitation, which is on a relay."""
    friend: str | None = None
    """Who will find that invitation among their games."""


@dataclass(frozen=True, slots=True)
class JoinAdvanced:
    stage: Stage


@dataclass(frozen=True, slots=True)
class Started:
    """A match starts or resumes. A rematch brings another on the same table."""

    venue: Venue
    game: Game
    """The position before the first step to come."""
    names: tuple[str, ...]
    seat: int | None
    """The seat that the table is seen from; None when watching or replaying."""
    people: tuple[int, ...]
    """The seats for which someone at this keyboard chooses."""
    check: str = ""
    """Three words that both players see alike."""
    log: Path | None = None
    ticket: str | None = None
    against_computer: bool = False
    """No other person plays, so hints are fair."""
    custom_options: bool = False
    """The game is set up in a way that is not the usual one, such as with other cards."""
    clock: TimeControl | None = None
    relay_urls: tuple[str, ...] = ()
    """What a spectator must pass as `--relay`; empty when the default relays will do."""
    lan_page: str | None = None
    """As in CodeShown."""
    other_relay_urls: tuple[str, ...] = ()
    """As in CodeShown."""
    days: int | None = None
    """For each move of a match over days."""
    series: Series | None = None
    daily: str | None = None
    """The date whose deal this is."""


@dataclass(frozen=True, slots=True)
class TakeBack:
    asker: int
    undone: int
    """The first step that no longer counts."""


@dataclass(frozen=True, slots=True)
class Stepped:
    """One action and all that followed it. The two games are the receiver's to read, not to change."""

    n: int
    seat: int | None
    action: str | None
    chance: tuple[str, ...]
    events: tuple[Event, ...]
    before: Game
    after: Game
    state: Data
    hash: str
    catching_up: bool = False
    """It happened before this run began, so it need not be played out."""
    rival_lag: float = 0.0
    """Seconds until the rival should have this step too, at most 2. Only a die's animation may wait so."""
    take_back: TakeBack | None = None
    """It restores an earlier position, and its action is none of the game's."""


@dataclass(frozen=True, slots=True)
class TurnCame:
    """It is my move. Comes once per decision, and again after an illegal action."""

    n: int
    seat: int
    legal: tuple[str, ...]
    game: Game
    clock: tuple[float, ...] | None = None
    """Each seat's seconds left, in a match with clocks."""
    selected: str | None = None
    """What the question opens on, in place of a sound choice."""


@dataclass(frozen=True, slots=True)
class TakeBackAsked:
    """It stands until the next step, or until it is declined."""

    seat: int
    has_seen_chance: bool
    """A die or a card has been shown since that move."""


@dataclass(frozen=True, slots=True)
class TakeBackDeclined:
    seat: int
    """The asker's."""


@dataclass(frozen=True, slots=True)
class TicketChanged:
    ticket: str | None
    """One that a lobby can give out before there is a match. None once I have ended the ticket."""


@dataclass(frozen=True, slots=True)
class Coached:
    """What a table of puzzles says."""

    text: str
    is_last: bool = False
    """The table has nothing more, and is to be left."""


@dataclass(frozen=True, slots=True)
class DealSummed:
    """What the deal of the day comes to. It follows `Ended`."""

    lines: tuple[str, ...]
    """To share. They tell of my first try, and spoil nothing."""
    is_first_try: bool
    streak: int
    hard_bot: Result


@dataclass(frozen=True, slots=True)
class MoveSent:
    """My move, or `resign`, is saved and on its way. It has no step yet."""

    action: str


@dataclass(frozen=True, slots=True)
class RivalMoved:
    """A legal move has arrived ahead of its step. Spectators get this for either player.

    Like `MoveSent`, it is followed by the move's `Stepped` or by `Voided`. Until then, only what
    `Game.anticipate` gives may be shown.
    """

    seat: int
    action: str


@dataclass(frozen=True, slots=True)
class Voided:
    """A move or `resign` that was announced does not count, since something else reached the log first."""

    seat: int
    action: str
    was_overtaken: bool = False
    """The mover had already played that step from another copy of the match. Otherwise the match ended."""


@dataclass(frozen=True, slots=True)
class Undelivered:
    """What I have saved and the rival's game has not confirmed."""

    move: bool = False
    lines: int = 0
    """So many of my latest chat lines."""
    is_held: bool = False
    """The move cannot be signed, and so cannot be left for the rival, until I have word from them."""


@dataclass(frozen=True, slots=True)
class MailChanged:
    relays: int | None
    """On how many my mail lies, by their own word. None while it is being read or left."""
    awaits_rival: bool = False
    """In a match over days: there is nothing more for me to do."""


@dataclass(frozen=True, slots=True)
class ChallengeFound:
    """A friend has invited me to a match over days, and that is saved."""


@dataclass(frozen=True, slots=True)
class Chatted:
    seat: int
    text: str
    waiting: bool = False
    """It is mine, and the rival is away or has yet to get it. `Undelivered` says when it has arrived."""
    catching_up: bool = False
    """It was said before this resume."""


@dataclass(frozen=True, slots=True)
class RivalReading:
    """The rival has opened or closed the welcome or a tip."""

    reading: bool


@dataclass(frozen=True, slots=True)
class ClocksChanged:
    """Each seat's seconds left. Count down the running one from the moment that this arrives."""

    left: tuple[float, ...]
    running: int | None


@dataclass(frozen=True, slots=True)
class TimeLow:
    """My clock has little left. Comes again only if moves have added time since."""

    seconds: float


@dataclass(frozen=True, slots=True)
class TimeUp:
    """My clock has reached zero, so my turn is withdrawn. `Ended` follows."""


@dataclass(frozen=True, slots=True)
class TimeCharged:
    """My rival sat waiting while I was away on my turn, and this much has come off my clock."""

    seconds: float


@dataclass(frozen=True, slots=True)
class SpectatorsChanged:
    count: int


@dataclass(frozen=True, slots=True)
class ClockDoubted:
    """The rival took far longer than their clock says. It proves nothing, and play goes on."""

    seat: int
    seconds: float
    """How much more I observed."""


@dataclass(frozen=True, slots=True)
class ClaimChanged:
    """How long until I may claim the match. Count it down from the moment that this arrives."""

    seconds: float | None
    """0 when I may claim now. None while no claim is in sight, as when the rival is here and has time."""
    wins: bool = True
    """False if it would only close the match, since nobody can tell which of us is cut off."""


@dataclass(frozen=True, slots=True)
class LinkChanged:
    relays: tuple[RelayState, ...]
    rival: bool
    """Whether the rival was heard lately. It means little while no relay is up."""

    @property
    def relays_up(self) -> int:
        return sum(relay.health is Health.UP for relay in self.relays)


@dataclass(frozen=True, slots=True)
class Ended:
    """One that is not sealed comes again if the rival returns and signs. Steps may come in between."""

    result: Result
    hash: str
    sealed: bool = True
    """Every player has signed it. A claim never is."""


@dataclass(frozen=True, slots=True)
class Settled:
    """Nothing more is owed to the log or the rival, so the table can be left. Follows Ended."""


@dataclass(frozen=True, slots=True)
class RematchAsked:
    seat: int


@dataclass(frozen=True, slots=True)
class Warned:
    """Something went wrong, and play goes on."""

    kind: Kind
    message: str


@dataclass(frozen=True, slots=True)
class Tally:
    """My results against a friend. A claim is one player's word, so it is neither a win nor a loss."""

    wins: int = 0
    losses: int = 0
    draws: int = 0
    my_claims: int = 0
    their_claims: int = 0


@dataclass(frozen=True, slots=True)
class FriendInvited:
    """A relay is listening for this friend alone. It comes in place of `CodeShown`."""

    name: str
    my_name: str
    relay_urls: tuple[str, ...] = ()
    """What the friend must pass as `--relay`; empty when the default relays will do."""
    lan_page: str | None = None
    """As in CodeShown."""
    other_relay_urls: tuple[str, ...] = ()
    """As in CodeShown."""


@dataclass(frozen=True, slots=True)
class RivalRecognised:
    """The rival has proved who they are. It comes once in each match, soon after `Started`."""

    name: str
    """What I call them, which may not be what they call themselves."""
    is_new: bool
    tally: Tally = Tally()
    """Before this match."""
    namesake: str | None = None
    """The friend whose name this newcomer uses."""


@dataclass(frozen=True, slots=True)
class RivalUnproven:
    """The rival uses this friend's name, and has shown no key. `RivalRecognised` may still follow."""

    namesake: str


@dataclass(frozen=True, slots=True)
class FriendsWaiting:
    """Comes from `openings.look_for_friends`, whenever a friend opens or closes a room for me."""

    games: Mapping[str, str]
    """The game that each offers, by the friend's name."""


TableEvent: TypeAlias = (
    CodeShown
    | FriendInvited
    | FriendsWaiting
    | RivalRecognised
    | RivalUnproven
    | JoinAdvanced
    | Started
    | Stepped
    | TurnCame
    | TakeBackAsked
    | TakeBackDeclined
    | TicketChanged
    | Coached
    | DealSummed
    | MoveSent
    | RivalMoved
    | Voided
    | Undelivered
    | MailChanged
    | ChallengeFound
    | Chatted
    | RivalReading
    | ClocksChanged
    | TimeLow
    | TimeUp
    | TimeCharged
    | SpectatorsChanged
    | ClockDoubted
    | ClaimChanged
    | LinkChanged
    | Ended
    | Settled
    | RematchAsked
    | Warned
)
