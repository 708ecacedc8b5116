"""Which welcomes and tips this player has been shown, so that each comes only once."""

from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from cli.words import Passage, Teller, Tip
from engine import Game
from netplay.events import Started, Venue
from netplay.storage.disk import append_or_create, disk
from netplay.storage.home import data_folder
from netplay.storage.matches import last_played_first

_LARGEST_FILE = 64 * 1024
_RECENT_MATCHES = 20


class Seen:
    """Topics, kept one to a line. If the file cannot be read or written, they last for this run."""

    def __init__(self) -> None:
        self.topics: set[str] = set()
        with suppress(OSError):
            self.topics.update(disk().read(_path(), _LARGEST_FILE).decode(errors="replace").split())

    def __contains__(self, topic: str) -> bool:
        return topic in self.topics

    def add(self, topic: str) -> None:
        self.topics.add(topic)
        with suppress(OSError):
            disk().make_folder(_path().parent)
            append_or_create(_path(), f"\n{topic}".encode())


class Guide:
    """Decides what a player has yet to read. Tips go only to those whom a welcome found new to the game."""

    def __init__(
        self, seen: Seen, started: Started, teller: Teller[Any], tips_are_on: Callable[[], bool]
    ) -> None:
        self._seen, self._started, self._teller, self._tips_are_on = seen, started, teller, tips_are_on
        self._welcomed = f"{started.game.name}.welcome"

    @property
    def is_wanted(self) -> bool:
        is_a_real_match = bool(self._started.people) and self._started.venue is not Venue.PRACTICE
        return is_a_real_match and self._tips_are_on()

    def welcome(self) -> list[Passage]:
        """Empty for a player who has read it, or has lately finished a match of this game."""
        game = self._started.game
        if not self.is_wanted or self._welcomed in self._seen:
            return []
        mine = islice(last_played_first(), _RECENT_MATCHES)
        return (
            []
            if any(match.game == game.name and match.result for match in mine)
            else self._teller.welcome(game)
        )

    def welcome_was_read(self) -> None:
        self._seen.add(self._welcomed)

    def take_tip(self, game: Game) -> Tip | None:
        """The first that is new, which is then never given again."""
        tips = self._teller.tips(game) if self.is_wanted and self._welcomed in self._seen else []
        if tip := next((tip for tip in tips if tip.topic not in self._seen), None):
            self._seen.add(tip.topic)
        return tip


def _path() -> Path:
    return data_folder() / "seen.txt"
