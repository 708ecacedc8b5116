"""How the player last set a game up in the menus. A typed command takes only its own flags."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self, TypeVar

from cli.requests import HostRequest, PlayRequest
from cli.words.days import pace
from netplay.protocol.format.limits import DAYS_A_MOVE
from netplay.storage.disk import disk
from netplay.storage.home import data_folder, located, portable
from netplay.time_control import TimeControl
from netplay.trouble import Trouble

R = TypeVar("R", bound=HostRequest | PlayRequest)

RIVALS = ("easy", "normal", "hard", "random")
SERIES = (1, 3, 5, 7)
_FOR_THIS_RUN = ("deal", "lan")
_LARGEST_FILE = 64 * 1024


@dataclass
class Setup:
    """It is saved as it is chosen. If the file cannot be read or written, it lasts for this run."""

    clock: str | None = None
    cards: Path | None = None
    rival: str = "normal"
    as_written: bool = False
    is_over_days: bool = False
    days: int = 3
    best_of: int = 1
    deal: int | None = None
    """Never saved, or every later solitaire would be the same maze."""
    lan: str | None = None
    """Never saved, since the next launch may be on another network."""

    @classmethod
    def load(cls) -> Self:
        """A value that makes no sense is left as usual."""
        setup = cls()
        for entry in _stored().items():
            match entry:
                case "clock", str(clock):
                    with suppress(Trouble):
                        setup.clock = str(TimeControl.read(clock))
                case "cards", str(cards) if cards and "\0" not in cards:
                    setup.cards = located(cards)
                case "rival", str(rival) if rival in RIVALS:
                    setup.rival = rival
                case "days", int(days) if days in DAYS_A_MOVE:
                    setup.days = int(days)
                case "best_of", int(best_of) if best_of in SERIES:
                    setup.best_of = int(best_of)
                case ("as_written" | "is_over_days") as switch, bool(position):
                    setattr(setup, switch, position)
        return setup

    def choose(self, what: str, value: Any) -> None:
        """Saves this one choice, and leaves the others as the file now has them."""
        setattr(self, what, value)
        if what not in _FOR_THIS_RUN:
            with suppress(OSError):
                stored = _stored() | {what: portable(value) if isinstance(value, Path) else value}
                disk().make_folder(_path().parent)
                disk().replace(_path(), json.dumps(stored).encode())

    def for_two(self, request: R, game: str) -> R:
        """The request for that game, with the cards, and the clock or the days, where they apply."""
        request = replace(request, game=game, cards=self.cards if game == "race" else None, as_written=False)
        request = replace(request, best_of=self.best_of if self.best_of > 1 else None)
        if isinstance(request, HostRequest) and self.is_over_days and not request.code:
            return replace(request, days=self.days, lan=None)
        return replace(request, clock=self.clock) if isinstance(request, HostRequest) else request


def terms_of(request: HostRequest) -> list[str]:
    """A few words on the clock and on the cards, for a lobby."""
    if request.after:
        return ["the next match of your series"]
    clock = f"clock {TimeControl.read(request.clock)}" if request.clock else "no clock"
    clock = pace(request.days) if request.days else clock
    cards = f"cards from {request.cards.name}" if request.cards else "the usual cards"
    series = [f"best of {request.best_of}"] if request.best_of else []
    return [*series, clock, cards] if request.game == "race" else [*series, clock]


def _path() -> Path:
    return data_folder() / "setup.json"


def _stored() -> dict[str, Any]:
    with suppress(OSError, ValueError, RecursionError):
        if isinstance(stored := json.loads(disk().read(_path(), _LARGEST_FILE)), dict):
            return stored
    return {}
