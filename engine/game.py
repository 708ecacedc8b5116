"""The one face that every game shows to the protocol, the bots and outside programs."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Final, Self, TypeAlias

from engine.deal import Deal

CHANCE: Final = -1
"""The actor that throws dice and turns cards. Its outcomes are handed in like any other action."""

Data: TypeAlias = dict[str, Any]
"""Plain data: maps with text keys, lists, text, whole numbers, booleans and None."""

Event: TypeAlias = object
"""Something that happened. Each game lists its own kinds, as small typed records."""


class IllegalAction(ValueError):
    """An action that the rules do not allow now. The message says why, in the players' words."""


class UnreadableAction(IllegalAction):
    """Words that are no action at any time. The message gives examples, which need not be legal now."""


class BadOptions(ValueError):
    """A game that does not exist, or options that it cannot be played with."""


def checked_seat(first: object) -> int:
    """For the option `first`, by which a game for two is told who begins."""
    if type(first) is not int or first not in (0, 1):
        raise BadOptions("The option first is a seat: 0 or 1.")
    return first


@dataclass(frozen=True, slots=True)
class Result:
    winner: int | None
    scores: tuple[int, ...]
    reason: str


class Game(ABC):
    """A position, and the rules that lead on from it."""

    __slots__ = ()

    name: ClassVar[str]
    seats: ClassVar[int]
    rules_version: ClassVar[int]
    earlier_rules: ClassVar["type[Game] | None"] = None
    """The class that plays the version before this one, so that its logs still open and resume."""
    option_names: ClassVar[tuple[str, ...]] = ()

    actor: int | None
    """A seat, CHANCE, or None once the game is over."""

    result: Result | None

    @property
    @abstractmethod
    def options(self) -> Data:
        """All that `engine.set_up(type(game), game.options)` needs to set up this game again."""

    @property
    def as_written(self) -> bool:
        """Whether it is played without a ruling that goes beyond its original text."""
        return bool(self.options.get("as_written"))

    @abstractmethod
    def legal(self) -> Sequence[str]:
        """The actor's action words; for CHANCE, the equally likely outcomes in a fixed order."""

    @abstractmethod
    def apply(self, action: str) -> list[Event]:
        """Play the action and all that follows by itself, or raise IllegalAction and change nothing."""

    @abstractmethod
    def state(self) -> Data:
        """The whole position as fresh plain data, equal for equal positions."""

    @abstractmethod
    def copy(self) -> Self:
        """An independent game in the same position."""

    def dealt(self, deal: Deal) -> str:
        """What chance does now in a fixed deal. A game should tie each outcome to its occasion."""
        return deal.throw("chance", self.legal())

    def unfold(self, actions: Iterable[str]) -> list[tuple[Event, Self]]:
        """Each event that the actions would bring, and the table just then: to draw, not to play on.

        By default an event comes with the position after its whole action. A game can be more exact.
        """
        future, positions = self.copy(), []
        for action in actions:
            events = future.apply(action)
            positions += [(event, future.copy()) for event in events]
        return positions

    def anticipate(self, action: str) -> tuple[list[Event], Self] | None:
        """What is certain to follow from a legal action: the events up to the first die or card, and the
        position there. None if the action would end the game, since an ending is never shown early."""
        future = self.copy()
        events = future.apply(action)
        return None if future.result else (events, future)
