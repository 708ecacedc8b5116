"""What can happen in a race. Rooms go by their number, 1 to 15, and are given as they are afterwards.

These are not frozen, because a frozen record takes three times as long to make.
"""

from typing import Literal, TypeAlias

from engine.race.cards import Effect, Mode, Spell, Tile
from engine.race.record import record
from engine.race.room import Room

Source: TypeAlias = Literal["slot", "gift", "moon", "card", "empty book", "outside"]


@record
class TileRevealed:
    tile: Tile
    slot: int


@record
class FirstDrafterPicked:
    seat: int


@record
class Drafted:
    seat: int
    slot: int
    tile: Tile
    number: int


@record
class Gained:
    seat: int
    what: str
    n: int
    source: Source


@record
class Lost:
    seat: int
    what: str
    n: int
    card: str


@record
class Stole:
    seat: int
    what: str
    n: int


@record
class SpellDrawn:
    seat: int
    spell: Spell


@record
class SpellCast:
    seat: int
    spell: Spell
    mode: Mode


@record
class Entered:
    seat: int
    number: int
    room: Room


@record
class TreasureChosen:
    seat: int
    tile: Tile
    stayed: bool


@record
class OfferTaken:
    seat: int
    offer: Effect


@record
class OfferPassed:
    seat: int
    offer: Effect
    could_pay: bool
    could_aim: bool


@record
class GotStuck:
    seat: int
    turns: int


@record
class Waited:
    seat: int
    left: int


@record
class ExtraTurnsGained:
    seat: int
    turns: int


@record
class ExtraTurnTaken:
    seat: int
    left: int


@record
class FightBegan:
    seat: int
    room: Room
    rematch: bool


@record
class DieRolled:
    seat: int
    kind: str
    """fight, test or curse."""
    sides: int
    face: int
    bonus: int
    target: int | None
    was_stored: bool


@record
class DieForeseen:
    seat: int
    sides: int
    face: int


@record
class RollBoosted:
    seat: int
    n: int
    total: int | None
    """The die plus all bonuses; None before the die is thrown."""


@record
class TestSettled:
    seat: int
    card: str
    passed: bool


@record
class FightWon:
    seat: int
    number: int
    room: Room


@record
class FightLost:
    seat: int
    number: int
    room: Room
    choice: str
    """stay, push, or the fatal accept."""
    wounds: int


@record
class RoomMarked:
    seat: int
    number: int
    room: Room
    mark: str
    """collapse, curse, double or rouse."""
    n: int


@record
class RoomsSwapped:
    seat: int
    numbers: tuple[int, int]
    rooms: tuple[Room, Room]


@record
class Fizzled:
    """An effect was aimed at a missing room."""

    seat: int
    effect: Effect


@record
class Escaped:
    seat: int
    first: bool


@record
class Died:
    seat: int
    card: str
