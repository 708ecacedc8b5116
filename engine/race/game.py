"""The race behind the face that every game shows."""

import json
from collections.abc import Iterable
from typing import ClassVar, Final, Generic, Self, TypeVar

from engine.deal import Deal
from engine.game import BadOptions, Data, Event, Game, IllegalAction, checked_seat
from engine.race.cards import with_floor
from engine.race.cards.file import checked_cards, shipped_cards
from engine.race.effects import run_effect
from engine.race.position import Position, Task
from engine.race.refusals import refusal
from engine.race.scoring import UNDECIDED
from engine.race.state import state_of
from engine.race.turns import next_turn, set_up

MOST_EFFECTS: Final = 10_000
"""Between two decisions."""

_P = TypeVar("_P", bound=Position)


class _Witness(list[Event], Generic[_P]):
    """Stands in for the list of events, so that ordinary play pays nothing for `unfold`."""

    def __init__(self, race: _P) -> None:
        super().__init__()
        self._race = race
        self.positions: list[tuple[Event, _P]] = []

    def append(self, event: Event) -> None:
        position = self._race.copy()
        position.actor, position.choices = position.player.seat, ()
        self.positions.append((event, position))


class Race(Position, Game):
    __slots__ = ()

    name = "race"
    seats = 2
    rules_version = 2
    option_names: ClassVar[tuple[str, ...]] = ("cards", "as_written", "first")

    def __init__(self, cards: Data | None = None, as_written: bool = False, first: int | None = None) -> None:
        """These rules are the written ones, so `as_written` changes nothing. Chance usually picks `first`."""
        if type(as_written) is not bool:
            raise BadOptions("The race's option as_written is true or false.")
        super().__init__(shipped_cards() if cards is None else checked_cards(cards))
        self.first = None if first is None else checked_seat(first)
        set_up(self)

    @property
    def options(self) -> Data:
        return {"cards": json.loads(self.cards.json)} | ({} if self.first is None else {"first": self.first})

    @property
    def as_written(self) -> bool:
        return not self.cards.has_floor

    def legal(self) -> tuple[str, ...]:
        return self.choices

    def apply(self, action: str) -> list[Event]:
        question = self.question
        if question is None or action not in self.choices:
            raise IllegalAction(refusal(self, action))
        self.question, self.events = None, [] if self.witness is None else self.witness
        question.answer(self, action)
        while self.question is None and self.result is None:
            self.effects_run += 1
            if self.effects_run > MOST_EFFECTS:
                self.finish(UNDECIDED)
            elif not self.agenda:
                next_turn(self)
            elif type(item := self.agenda.pop()) is Task:
                item.run(self)
            else:
                run_effect(self, item)
        return self.events

    def dealt(self, deal: Deal) -> str:
        """Tiles and spells come in the order of their piles. A die belongs to one player's room."""
        is_a_die = self.asking in ("die", "foresee")
        where = f" {self.player.seat} {self.player.position}" if is_a_die else ""
        return deal.throw(f"{self.asking}{where}", self.choices)

    def unfold(self, actions: Iterable[str]) -> list[tuple[Event, Self]]:
        future = self.copy()
        future.witness = witness = _Witness(future)
        for action in actions:
            future.apply(action)
        return witness.positions

    def state(self) -> Data:
        return state_of(self)


class FirstRace(Race):
    """Version 1 of the rules, in which a curse stops at 0 unless the match is played as written."""

    __slots__ = ()

    rules_version = 1
    earlier_rules = None
    option_names = ("cards", "as_written")

    def __init__(self, cards: Data | None = None, as_written: bool = False) -> None:
        super().__init__(cards, as_written)
        if not as_written:
            self.cards = with_floor(self.cards)

    @property
    def options(self) -> Data:
        return super().options | ({"as_written": True} if self.as_written else {})


Race.earlier_rules = FirstRace
