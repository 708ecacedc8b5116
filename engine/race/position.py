"""All that lies on the table, and what is still to happen this turn."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, Final, Literal, Self, TypeAlias, final

from engine.game import CHANCE, Event, Result
from engine.race.cards import CardSet, Effect, Effects, Tile
from engine.race.player import DRAFTING, Player

D8: Final = 8

Decision: TypeAlias = Literal["draft", "moon", "turn", "treasure", "offer", "before", "after", "miss"]
Draw: TypeAlias = Literal["first", "tile", "spell", "die", "foresee"]
RollKind: TypeAlias = Literal["fight", "test", "curse"]


@dataclass(frozen=True, slots=True)
class Question:
    """A decision or a chance event, and the rule that takes its answer."""

    name: Decision | Draw
    answer: Callable[["Position", str], None]


@final
@dataclass(frozen=True, slots=True)
class Task:
    """A part of a rule that has to wait until the effects before it have resolved."""

    name: str
    run: Callable[["Position"], None]


@dataclass(slots=True)
class Roll(ABC):
    """A fight, a test or a curse that is under way."""

    kind: ClassVar[RollKind]

    effect: Effect
    sides: int = D8
    face: int = 0
    """0 until the die is thrown."""
    bonus: int = 0

    @property
    def total(self) -> int:
        return self.face + self.bonus

    @abstractmethod
    def target(self, player: Player) -> int | None:
        """The number to meet or beat. A curse die has none."""

    @abstractmethod
    def is_as_hoped(self, player: Player) -> bool:
        """Whether the roll ends here, with no prompt."""

    @abstractmethod
    def settle(self, race: "Position", choice: str | None) -> None:
        """End the roll, by the player's choice or, if it went as hoped, with none."""

    def is_moot(self, player: Player) -> bool:
        return False

    def spells_before(self, race: "Position") -> tuple[str, ...]:
        return ()

    @abstractmethod
    def ask_after(self, race: "Position") -> None:
        """Ask what to do about a roll that did not go as hoped."""

    def copy(self) -> Self:
        return type(self)(self.effect, self.sides, self.face, self.bonus)


class Position:
    __slots__ = (
        "actor", "agenda", "book", "cards", "casts", "choices", "deck", "effects_run", "events", "first",
        "first_out", "is_extra_turn", "market", "player", "players", "question", "result", "rival", "rolls",
        "subject", "witness",
    )  # fmt: skip

    def __init__(self, cards: CardSet) -> None:
        self.cards = cards
        self.deck = tuple(cards.tiles)
        self.book = tuple(cards.book)
        self.market: list[Tile] = []
        self.players = (Player(0, [], (cards.starter,)), Player(1, [], (cards.starter,)))
        self.player, self.rival = self.players
        self.first: int | None = None
        self.first_out: int | None = None
        self.result: Result | None = None
        self.is_extra_turn = False
        """Only to say why the player acts. No rule reads it, so it is no part of the state."""

        self.actor: int | None = None
        self.question: Question | None = None
        self.choices: tuple[str, ...] = ()
        self.subject: Effect | None = None
        """The offer or the foreseeing that the question is about."""
        self.agenda: list[Effect | Task] = []
        """What is still to happen this turn; the last comes first."""
        self.rolls: list[Roll] = []
        """The roll under way comes last. A spell can start one inside another."""
        self.events: list[Event] = []
        """Each is added once the table shows it."""
        self.witness: list[Event] | None = None
        """If set, it takes the events of every action, in place of a new list for each."""
        self.effects_run = 0
        """Since the last decision."""
        self.casts = 0

    @property
    def asking(self) -> Decision | Draw | None:
        """None once the game is over."""
        return self.question.name if self.question else None

    @property
    def roll(self) -> Roll | None:
        return self.rolls[-1] if self.rolls else None

    @property
    def track_is_live(self) -> bool:
        return self.player.position == DRAFTING or self.rival.position == DRAFTING

    def ask(self, question: Question, choices: tuple[str, ...]) -> None:
        """A decision with one legal action resolves itself, except `move`."""
        if len(choices) == 1 and choices[0] != "move":
            question.answer(self, choices[0])
        else:
            self.actor, self.question, self.choices = self.player.seat, question, choices
            self.effects_run = 0

    def leave_to_chance(self, question: Question, outcomes: tuple[str, ...]) -> None:
        self.actor, self.question, self.choices = CHANCE, question, outcomes

    def take_subject(self) -> Effect:
        subject, self.subject = self.subject, None
        assert subject is not None
        return subject

    def run_next(self, effects: Effects) -> None:
        self.agenda += effects[::-1]

    def finish(self, result: Result) -> None:
        self.result = result
        self.actor, self.question, self.choices = None, None, ()
        self.agenda.clear()
        self.effects_run = 0

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.cards, twin.deck, twin.book, twin.market = self.cards, self.deck, self.book, self.market.copy()
        twin.players = players = (self.players[0].copy(), self.players[1].copy())
        twin.player, twin.rival = players[self.player.seat], players[self.rival.seat]
        twin.first_out, twin.result, twin.subject = self.first_out, self.result, self.subject
        twin.actor, twin.question, twin.choices, twin.first = (
            self.actor,
            self.question,
            self.choices,
            self.first,
        )
        twin.agenda, twin.events, twin.witness = self.agenda.copy(), [], None
        twin.rolls = [roll.copy() for roll in self.rolls] if self.rolls else []
        twin.effects_run, twin.casts, twin.is_extra_turn = self.effects_run, self.casts, self.is_extra_turn
        return twin


def without(pile: tuple[str, ...], card: str) -> tuple[str, ...]:
    rest = [*pile]
    rest.remove(card)
    return tuple(rest)
