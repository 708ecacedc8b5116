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


@dataclass(frozen=True, slots=True)
class Passage:
    heading: str
    paragraphs: tuple[str, ...]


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
