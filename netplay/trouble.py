"""Everything that can go wrong, in one shape: a kind for scripts and a message for people."""

from enum import StrEnum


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


class Trouble(Exception):
    """Raised when play cannot go on. The message names the cause and the next step."""

    def __init__(self, kind: Kind, message: str) -> None:
        super().__init__(message)
        self.kind = kind
        self.message = message
