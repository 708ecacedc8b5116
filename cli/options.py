"""The options that hold for a whole run, whichever commands the menus go on to open."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, kw_only=True)
class Options:
    name: str | None = None
    relays: tuple[str, ...] = ()
    config: Path | None = None
    timeout: float | None = None
    remember_friends: bool = True
    """False once it has been turned off in this run, even if that could not be saved."""

    plain: bool = False
    json: bool = False
    ascii: bool = False
    no_sound: bool = False
    no_animation: bool = False
