"""What the review has found in my matches, and which puzzles are due. It is kept in `practice.json`."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

import untrusted.json
from cli.words import CUT_SHORT
from cli.words.listing import bot_in
from engine.review.mistakes import find_mistake
from netplay import replay
from netplay.events import Stepped
from netplay.protocol.log.take_back import standing
from netplay.storage.disk import disk
from netplay.storage.home import data_folder
from netplay.storage.matches import Summary, list_matches
from netplay.thinking import Progress, think
from netplay.trouble import Kind, Remedy, Trouble

FILE_NAME, _FORMAT, LARGEST_FILE = "practice.json", 1, 8 * 1024 * 1024
SOLVED = "solved"
"""In place of a date. It sorts after every one."""


class Slip(NamedTuple):
    step: int
    cost: float
    """As a chance of winning."""
    played: str
    better: str


@dataclass
class Notebook:
    slips: dict[str, list[Slip]] = field(default_factory=dict)
    """By match id."""
    due: dict[str, str] = field(default_factory=dict)
    """The date on which each puzzle that I have tried comes back."""

    @classmethod
    def load(cls) -> Self:
        """What cannot be read is worked out again. Raises Trouble for a later format."""
        book = cls()
        with suppress(OSError):
            book.take(disk().read(_path(), LARGEST_FILE))
        return book

    def take(self, content: bytes) -> None:
        """Merges in the content of a file. Raises Trouble."""
        with suppress(ValueError, TypeError):
            match untrusted.json.loads(content):
                case {"format": int(version)} if version > _FORMAT:
                    raise Trouble(Kind.FILE, f"{FILE_NAME} is in a later format.", Remedy.UPGRADE)
                case {"slips": dict(slips), "due": dict(due)}:
                    self.due |= {name: max(str(day), self.due.get(name, "")) for name, day in due.items()}
                    for name, found in slips.items():
                        self.slips[name] = [
                            Slip(int(n), float(cost), str(a), str(b)) for n, cost, a, b in found
                        ]

    def save(self) -> None:
        """If it cannot be written, it lasts for this run."""
        with suppress(OSError):
            disk().make_folder(data_folder())
            disk().replace(_path(), json.dumps({"format": _FORMAT, **vars(self)}).encode())

    async def study(self, match: Summary, progress: Progress) -> list[Slip]:
        """The first time, it takes some seconds."""
        if (name := match.match_id[:12].hex()) not in self.slips:
            if not (mine := [step for step in steps_of(match) if step.seat == match.seat]):
                return []
            self.slips[name] = await think(slips_in, mine, progress=progress)
            self.save()
        return self.slips[name]


def my_matches() -> Iterator[Summary]:
    """Those of mine that are over, but for a shared keyboard or a solitaire given up, the newest first."""
    for match in list_matches():
        is_shared = match.local and len(match.names) > 1 and not bot_in(match)
        is_played_out = match.result and (match.result.reason not in CUT_SHORT or len(match.names) > 1)
        if is_played_out and match.seat is not None and not is_shared:
            yield match


def steps_of(match: Summary) -> list[Stepped]:
    with suppress(Trouble):
        return standing(replay.load(match.log).steps)
    return []


def slips_in(steps: list[Stepped], progress: Progress) -> list[Slip]:
    slips = []
    for done, step in enumerate(steps):
        progress(done, len(steps))
        if step.action and len(step.before.legal()) > 1 and (found := find_mistake(step.before, step.action)):
            slips.append(Slip(step.n, round(found.cost, 4), step.action, found.better))
    return slips


def part_of(progress: Progress, part: int, parts: int) -> Progress:
    return lambda done, total: progress(100 * part + 100 * done // max(1, total), 100 * parts)


def _path() -> Path:
    return data_folder() / FILE_NAME
