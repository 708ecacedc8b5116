"""What a game must be able to say about itself. All three front ends speak through this."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from engine import Event, Game

G = TypeVar("G", bound=Game)


@dataclass(frozen=True, slots=True)
class Choice:
    action: str
    label: str
    """A few words, fit for a button."""
    detail: str = ""
    """The price and the odds, in whole sentences."""
    danger: str = ""
    """How it can kill or trap me, with the odds; empty when it cannot."""
    odds: float | None = None
    """The chance that its roll succeeds; None when it has no roll to win or lose."""
    phrase: str = ""
    """The choice as a sentence quotes it, with its verb and no odds; empty when the label will do."""
    shared: str = ""
    """The opening of `detail`, where other choices open alike. A list need say it only once."""
    target: str = ""
    """The place that it names, with which the label ends. Typed alone, it is this choice."""


@dataclass(frozen=True, slots=True)
class Passage:
    heading: str
    paragraphs: tuple[str, ...]


_LONGEST_LEAD = 48


def split_lead(paragraph: str) -> tuple[str, str]:
    """A card's name with its colon, which stands out, and the rest. The first is empty if there is none."""
    lead, colon, rest = paragraph.partition(": ")
    is_a_name = colon and len(lead) <= _LONGEST_LEAD and "." not in lead
    return (lead + colon, rest) if is_a_name else ("", paragraph)


@dataclass(frozen=True, slots=True)
class Tip:
    topic: str
    """Names the tip for good, such as "labyrinth.flee", so that a player is given it only once."""
    text: str
    """At most 110 characters."""


class Teller(ABC, Generic[G]):
    """Whole sentences in ASCII, apart from names. Players go by name, so both ends read the same story."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = tuple(names)

    @abstractmethod
    def tell(self, event: Event, game: G) -> str | None:
        """The sentence for an event of the step that led to `game`, or None if it needs none."""

    @abstractmethod
    def question(self, game: G) -> str:
        """What the actor must decide, addressed to them."""

    @abstractmethod
    def choice(self, game: G, action: str) -> Choice:
        """One legal action, as it is offered to the actor."""

    @abstractmethod
    def board(self, game: G) -> list[str]:
        """The whole position, for someone who cannot see it."""

    @abstractmethod
    def look_up(self, game: G, query: str) -> list[str]:
        """The card or space that the query names, or how to ask for one."""

    @abstractmethod
    def score(self, game: G) -> list[str]:
        """Where the points stand, and what they are made of."""

    @abstractmethod
    def ending(self, game: G) -> list[str]:
        """Who won a game that was played to its end, and why."""

    @abstractmethod
    def rules(self, game: G) -> list[Passage]:
        """The rules and every card, from the data that `game` plays by."""

    def welcome(self, game: G) -> list[Passage]:
        """The game on one screen, for a first match: at most 14 rows of 72 columns, headings included."""
        return []

    def tips(self, game: G) -> list[Tip]:
        """What a newcomer should know for the question now asked, the most pressing first."""
        return []

    def routine(self, game: G) -> str | None:
        """The action to run on with; None where something is worth deciding, or there is danger."""
        return None

    def is_a_fight(self, event: Event) -> bool:
        """A replay's "next fight" stops at a step that has such an event."""
        return False

    def opens_a_scene(self, event: Event) -> bool:
        """Whether what follows can be told without what came earlier in the same step."""
        return False

    def recall(self, event: Event, game: G) -> str | None:
        """As `tell`, for a reader who cannot see the table."""
        return self.tell(event, game)

    def rival_needs(self, game: G, seat: int) -> str | None:
        """Once `seat` is out of play and its rival plays on: what the rival still needs to win."""
        return None
