"""Everything that can go wrong, in one shape: a kind for scripts, a cause for people, and its remedies."""

from enum import Enum, StrEnum, auto
from pathlib import Path


class Kind(StrEnum):
    USAGE = "usage"
    CONFIG = "config"
    FILE = "file"
    BUSY = "busy"
    DISK = "disk"
    ILLEGAL = "illegal"
    NO_RELAY = "no-relay"
    NO_ROOM = "no-room"
    WRONG_CODE = "wrong-code"
    WRONG_GUESS = "wrong-guess"
    TAKEN = "taken"
    VERSION = "version"
    TIMEOUT = "timeout"
    CHEAT = "cheat"
    FORGERY = "forgery"
    SLOW_DOWN = "slow-down"
    CLAIM = "claim"
    COPY = "copy"
    BAD_LOG = "bad-log"
    BUG = "bug"


class Remedy(Enum):
    """A next step that is a command in one front end and a menu's entry in another, so each words it."""

    PLAY = auto()
    PLAY_DUEL = auto()
    LIST_MATCHES = auto()
    REPLAY = auto()
    REPLAY_THE_START = auto()
    RESUME_MOVED_LOG = auto()
    RESUME_RIVALS_COPY = auto()
    RESUME_ANY_COPY = auto()
    WRITE_CARDS = auto()
    BUILD_PAGE = auto()
    UPGRADE = auto()
    CHECK_RELAYS = auto()
    SERVE_A_RELAY = auto()
    LOG_IN = auto()
    COPY_RELAY_LIST = auto()
    EDIT_RELAY_LIST = auto()
    NAME_OTHER_RELAYS = auto()


class Trouble(Exception):
    """Raised when play cannot go on.

    The message gives the cause, and any next step that is the same in every front end. `file` is the one
    that a remedy acts on.
    """

    def __init__(self, kind: Kind, message: str, *remedies: Remedy, file: Path | None = None) -> None:
        super().__init__(message)
        self.kind, self.message, self.remedies, self.file = kind, message, remedies, file


def cannot_write(path: Path, error: OSError, choose_another: str = "name") -> Trouble:
    return Trouble(Kind.FILE, f"Cannot write {path}: {error.strerror}. Choose another {choose_another}.")
