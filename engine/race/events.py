"""What can happen in a race. Rooms go by their number, 1 to 15, and are given as they are afterwards.

These are not frozen, because a frozen dataclass takes three times as long to make.
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from engine.race.cards import Effect, Mode, Spell, Tile
from engine.race.position import RollKind
from engine.race.room import Room

Source: TypeAlias = Literal["slot", "gift", "moon", "card", "empty book", "outside"]


@dataclass(slots=True)
class TileRevealed:
    tile: Tile
    slot: int


@dataclass(slots=True)
class FirstDrafterPicked:
    seat: int
    by_toss: bool = True


@dataclass(slots=True)
class Drafted:
    seat: int
    slot: int
    tile: Tile
    number: int


@dataclass(slots=True)
class Gained:
    seat: int
    what: str
    n: int
    source: Source


@dataclass(slots=True)
class Lost:
    seat: int
    what: str
    n: int
    card: str


@dataclass(slots=True)
class Stole:
    seat: int
    what: str
    n: int


@dataclass(slots=True)
class SpellDrawn:
    seat: int
    spell: Spell


@dataclass(slots=True)
class SpellCast:
    seat: int
    spell: Spell
    mode: Mode


@dataclass(slots=True)
class Entered:
    seat: int
    number: int
    room: Room


@dataclass(slots=True)
class TreasureChosen:
    seat: int
    tile: Tile
    stayed: bool


@dataclass(slots=True)
class OfferTaken:
    seat: int
    offer: Effect


@dataclass(slots=True)
class OfferPassed:
    seat: int
    offer: Effect
    could_pay: bool
    could_aim: bool


@dataclass(slots=True)
class GotStuck:
    seat: int
    turns: int
    left: int
    """With those that were still to be waited."""


@dataclass(slots=True)
class Waited:
    seat: int
    left: int


@dataclass(slots=True)
class ExtraTurnsGained:
    seat: int
    turns: int


@dataclass(slots=True)
class ExtraTurnTaken:
    seat: int
    left: int


@dataclass(slots=True)
class FightBegan:
    seat: int
    room: Room
    rematch: bool


@dataclass(slots=True)
class DieRolled:
    seat: int
    kind: RollKind
    sides: int
    face: int
    bonus: int
    target: int | None
    was_stored: bool


@dataclass(slots=True)
class DieForeseen:
    seat: int
    sides: int
    face: int


@dataclass(slots=True)
class RollBoosted:
    seat: int
    n: int
    total: int | None
    """The die plus all bonuses; None before the die is thrown."""


@dataclass(slots=True)
class TestSettled:
    seat: int
    card: str
    passed: bool


@dataclass(slots=True)
class FightWon:
    seat: int
    number: int
    room: Room


@dataclass(slots=True)
class FightLost:
    seat: int
    number: int
    room: Room
    choice: str
    """stay, push, or the fatal accept."""
    wounds: int


@dataclass(slots=True)
class RoomMarked:
    seat: int
    number: int
    room: Room
    mark: str
    """collapse, curse, double or rouse."""
    n: int
    before: Room


@dataclass(slots=True)
class RoomsSwapped:
    seat: int
    numbers: tuple[int, int]
    rooms: tuple[Room, Room]


@dataclass(slots=True)
class Fizzled:
    """An effect was aimed at a missing room."""

    seat: int
    effect: Effect


@dataclass(slots=True)
class Escaped:
    seat: int
    first: bool


@dataclass(slots=True)
class Died:
    seat: int
    card: str
