"""One request for each command, made by the command line or by a menu, and carried out by a front end.

`cli.arguments` finds a request by its command's name, and a field by its flag's or operand's.
"""

from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import TypeAlias


@dataclass(frozen=True)
class GameSetup:
    """A game and its options. None leaves an option to the game."""

    game: str = "race"
    _: KW_ONLY
    difficulty: str | None = None
    cards: Path | None = None
    as_written: bool = False
    after: Path | None = None
    """The log of a series' last match, whose terms take the place of all others."""


@dataclass(frozen=True, kw_only=True)
class PlayerRequest:
    """What every request to play a match has."""

    bot: str | None = None
    """The level of a bot that plays my seat."""
    rematches: int = 0


@dataclass(frozen=True, kw_only=True)
class HostRequest(GameSetup, PlayerRequest):
    lan: str | None = None
    """The address to serve a relay on; empty for the machine's own."""
    friend: str | None = None
    """The one friend whom the room is for. It then has no code."""
    clock: str | None = None
    """As MINUTES+SECONDS."""
    days: int | None = None
    """For each move of a match over days."""
    best_of: int | None = None
    log: Path | None = None
    code: str | None = None
    """Reopens a room under the last code that it showed, in place of a fresh one."""


@dataclass(frozen=True)
class JoinRequest(PlayerRequest):
    code: str = ""
    _: KW_ONLY
    invited_to: tuple[str, ...] = ()
    """The relays that the invitation named, which take the place of my usual ones."""
    friend: str | None = None
    """The friend whose room it is, in place of a code."""
    invited_as: str = ""
    """The name that a link gave me, for when I have none of my own."""
    has_agreed: bool = False
    """To the terms of a match over days."""
    log: Path | None = None


@dataclass(frozen=True, kw_only=True)
class PlayRequest(GameSetup, PlayerRequest):
    rival: str | None = None
    """A bot's level, or "human"."""
    seed: int | None = None
    best_of: int | None = None
    log: Path | None = None


@dataclass(frozen=True)
class DailyRequest(PlayerRequest):
    game: str = "labyrinth"
    _: KW_ONLY
    date: str | None = None
    """None means today, by UTC."""
    log: Path | None = None


@dataclass(frozen=True)
class WatchRequest:
    ticket: str = ""
    _: KW_ONLY
    invited_to: tuple[str, ...] = ()


@dataclass(frozen=True)
class LogRequest:
    """What every request about a stored match has."""

    file: Path | None = None
    """None means the latest."""


@dataclass(frozen=True, kw_only=True)
class ResumeRequest(LogRequest, PlayerRequest):
    lan: str | None = None


@dataclass(frozen=True)
class ReplayRequest(LogRequest):
    at_end: bool = False


class ReviewRequest(LogRequest):
    pass


class VerifyRequest(LogRequest):
    pass


@dataclass(frozen=True, kw_only=True)
class ExportRequest(LogRequest):
    html: Path | None = None
    """Where to write a replay page. None prints the story."""


class ShareRequest(LogRequest):
    """Only menus make it. It asks where the replay page should go."""


@dataclass(frozen=True)
class LearnRequest:
    game: str | None = None


@dataclass(frozen=True)
class RulesRequest:
    game: str | None = None
    """None means every game, or the one that the options imply."""
    _: KW_ONLY
    difficulty: str | None = None
    cards: Path | None = None
    as_written: bool = False


@dataclass(frozen=True)
class CardsRequest:
    file: Path | None = None
    """None prints them."""


@dataclass(frozen=True)
class PageRequest:
    file: Path | None = None
    """None means deepdraft.html, in the working folder."""
    _: KW_ONLY
    logins: bool = False


@dataclass(frozen=True)
class MatchesRequest:
    pass


@dataclass(frozen=True, kw_only=True)
class CheckRequest:
    brief: bool = False


@dataclass(frozen=True)
class BackupRequest:
    file: Path


@dataclass(frozen=True)
class RestoreRequest:
    file: Path


@dataclass(frozen=True, kw_only=True)
class FriendsRequest:
    friend: str | None = None
    """The only one to list."""
    rename: tuple[str, str] | None = None
    forget: str | None = None
    merge: tuple[str, str] | None = None


@dataclass(frozen=True)
class DoctorRequest:
    pass


@dataclass(frozen=True, kw_only=True)
class MenuRequest:
    """The menus fill in these two as the player chooses."""

    host: HostRequest = HostRequest()
    play: PlayRequest = PlayRequest()


class PracticeRequest(MenuRequest):
    """It opens on my puzzles, in place of the first menu."""


@dataclass(frozen=True)
class StatsRequest:
    pass


TableRequest: TypeAlias = (
    HostRequest | JoinRequest | PlayRequest | DailyRequest | ResumeRequest | WatchRequest
)
PrintRequest: TypeAlias = (
    VerifyRequest
    | ExportRequest
    | MatchesRequest
    | CheckRequest
    | StatsRequest
    | BackupRequest
    | RestoreRequest
    | FriendsRequest
    | RulesRequest
    | CardsRequest
    | DoctorRequest
    | PageRequest
)
InteractiveRequest: TypeAlias = (
    TableRequest | MenuRequest | LearnRequest | ReplayRequest | ReviewRequest | ShareRequest
)
Request: TypeAlias = InteractiveRequest | PrintRequest


def rematches_wanted(request: Request) -> int:
    return request.rematches if isinstance(request, PlayerRequest) else 0


def is_played_by_a_bot(request: Request) -> bool:
    return isinstance(request, PlayerRequest) and request.bot is not None
