"""What the user asked for, on the command line or through a menu."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Options:
    command: str = "menu"
    game: str | None = None
    code: str | None = None
    ticket: str | None = None
    file: Path | None = None
    """The file that the command works on. For a log, None means the latest."""

    name: str | None = None
    relays: tuple[str, ...] = ()
    config: Path | None = None
    lan: str | None = None
    """The address to serve a relay on; empty for the machine's own."""
    log: Path | None = None
    timeout: float | None = None

    bot: str | None = None
    rival: str | None = None
    seed: int | None = None
    difficulty: str | None = None
    cards: Path | None = None
    rematches: int = 0

    plain: bool = False
    json: bool = False
    ascii: bool = False
    no_sound: bool = False
    no_animation: bool = False
