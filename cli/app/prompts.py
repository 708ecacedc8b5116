"""All that the app can put before a player, as data. Each front end shows every kind in its own way.

An act does its work and gives back what to show next. It may raise Trouble, which the front end reports.
"""

import re
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from cli import requests
from netplay.storage.matches import Summary
from netplay.thinking import Progress

if TYPE_CHECKING:
    from netplay.table import Table

Act: TypeAlias = Callable[[], "Next"]
Typing: TypeAlias = Literal["words", "name", "exact", "number", "secret"]
"""What a field is for. An on-screen keyboard must not correct a name or a code."""


def leading_to(shown: "Next") -> Act:
    return lambda: shown


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    act: Act = lambda: None
    letter: str = ""
    """Its shortcut, where there are keys."""


@dataclass(frozen=True, slots=True)
class Entry:
    label: str
    about: str
    act: Act
    value: str = ""
    values: Sequence[Option] = ()
    """Those of a dial, among whose labels is `value`."""
    match: Summary | None = None
    """The stored match that it stands for."""
    more: Sequence[Option] = ()
    """What else can be done with it."""
    is_urged: bool = False
    """It waits for the player."""

    def turn(self, by: int) -> "Next":
        now = [value.label for value in self.values].index(self.value)
        return self.values[(now + by) % len(self.values)].act()


def dial(
    label: str, about: str, names: Mapping[Any, str], now: Any, choose: Callable[[Any], "Next"]
) -> Entry:
    """An entry that steps through some values, each shown by its name."""
    values = [Option(name, partial(choose, value)) for value, name in names.items()]
    entry: Entry = Entry(label, about, lambda: entry.turn(1), names[now], values)
    return entry


@dataclass(eq=False)
class Menu:
    """It stays until the player goes back, and lists its entries afresh after each act."""

    heading: str
    """Empty for the first menu."""
    entries: Callable[[], Sequence[Entry]]
    first: int = 0
    watch: Callable[[Callable[..., None]], Coroutine[Any, Any, None]] | None = None
    """Runs while the menu is in view. It calls back when the entries change, with any sentences of news."""
    kind: Literal["choices", "games", "replays"] = "choices"
    others: Sequence[Option] = ()
    """What can be done with the list as a whole."""
    when_empty: str = ""
    """Without these words, a menu closes once it has no entries."""
    title: str = ""
    """For the window's title bar."""


@dataclass(frozen=True, slots=True)
class Question:
    """The first answer is selected, so it must be the harmless one."""

    heading: str
    text: str
    answers: Sequence[Option]


@dataclass(frozen=True, slots=True)
class Ask:
    """A line to type. If `accept` raises Trouble, it is asked again, with the reason."""

    heading: str
    text: str
    accept: Callable[[str], "Next"]
    suggestion: str = ""
    kind: Typing = "exact"
    limit: int = 1000
    may_be_empty: bool = False
    is_an_invitation: bool = False
    """It may run to several lines. It stays until its match begins, so that a wrong code can be mended."""


@dataclass(frozen=True, slots=True)
class Message:
    heading: str
    text: str
    tone: Literal["title", "good", "warning", "danger"] = "title"
    options: Sequence[Option] = ()
    then: "Next" = None


class Heading(str):
    """A paragraph of a document that heads the next ones."""


class Bar(str):
    """A paragraph of a document with a run of # in it, which a front end may draw as a bar."""

    def parts(self) -> tuple[str, int, str]:
        """The words before the bar, its length, and the words after."""
        bar = re.search(r"(?<=  )#+", self)
        return (self[: bar.start()], len(bar[0]), self[bar.end() :]) if bar else (self, 0, "")


@dataclass(frozen=True, slots=True)
class Document:
    heading: str
    paragraphs: Sequence[str]
    options: Sequence[Option] = ()
    names: Sequence[str] = ()
    """Of the players whom it tells of."""


@dataclass(frozen=True, slots=True)
class FileWanted:
    heading: str
    accept: Callable[[Path], "Next"]


@dataclass(frozen=True, slots=True)
class Job:
    """Slow work, which gives way to what it makes."""

    heading: str
    doing: str
    work: Callable[[Progress], Awaitable["Next"]]


@dataclass(frozen=True, slots=True)
class Sitting:
    """A table that no command could ask for."""

    request: requests.PlayRequest
    table: "Table"


class Tiles:
    """Every tile of the race."""


class Back:
    """Closes the menu whose entry gives it."""


Prompt: TypeAlias = Menu | Question | Ask | Message | Document | FileWanted | Job
Errand: TypeAlias = (
    requests.TableRequest
    | requests.LearnRequest
    | requests.ReplayRequest
    | requests.ReviewRequest
    | requests.RulesRequest
    | requests.DoctorRequest
    | Sitting
    | Tiles
)
"""What a front end has a view of its own for."""
Next: TypeAlias = Prompt | Errand | requests.MenuRequest | requests.ShareRequest | Back | None
