"""Tiles, spells and their effects, as the rules read them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, TypeAlias, get_args

Kind: TypeAlias = Literal["monster", "treasure", "trap", "room"]
Use: TypeAlias = Literal["repeat", "exhaust", "discard"]
Word: TypeAlias = Literal[
    "gain", "lose", "steal", "stuck", "extra", "collapse", "curse", "double", "rouse", "swap", "echo",
    "offer", "test", "if", "attack", "reroll", "foresee", "fight",
]  # fmt: skip
"""What an effect does. No card has "fight": it is the effect that a fight's roll is for."""

KINDS: tuple[Kind, ...] = get_args(Kind)
RESOURCES = ("gold", "health", "mana")
GIFTS = (*RESOURCES, "spell", "moon")
NO_FLOOR = -(10**9)

Effects: TypeAlias = tuple["Effect", ...]


@dataclass(frozen=True, slots=True)
class Effect:
    name: str
    """Where it stands in the set, such as `hex-circle.enter.2`."""
    do: Word
    card: str = ""
    """The name of the card that it is printed on."""
    what: str = ""
    n: int = 0
    per_spell: bool = False
    on_rival: bool = False
    aims: tuple[int, ...] = ()
    """The rooms that it aims at, counted from the player's own."""
    die: int = 0
    condition: str = ""
    then: Effects = ()
    otherwise: Effects = ()


@dataclass(frozen=True, slots=True)
class Tile:
    id: str
    name: str
    kind: Kind
    gift: str
    points: int
    text: str
    target: int
    enter: Effects
    win: Effects
    small: Effects
    big: Effects
    floor: int = NO_FLOOR
    """The fewest points that curses can leave it. Only version 1 of the rules has a floor."""
    picture: str = ""
    """The id of the shipped card whose picture it borrows. A rival's set may have any text here."""

    @property
    def effects(self) -> Effects:
        return self.enter + self.win + self.small + self.big


@dataclass(frozen=True, slots=True)
class Mode:
    """One way to cast a spell. Most spells have only one, and it has no name."""

    name: str
    action: str
    effects: Effects
    aimed: Effects
    """Those of its effects that aim at a room."""


@dataclass(frozen=True, slots=True, eq=False)
class Spell:
    id: str
    name: str
    cost: int
    use: Use
    when: tuple[str, ...]
    suits: frozenset[str]
    """Its moments, and "miss" if it suits any roll."""
    text: str
    modes: tuple[Mode, ...]
    picture: str = ""
    """As a tile's."""


@dataclass(frozen=True, slots=True, eq=False)
class CardSet:
    tiles: dict[str, Tile]
    book: dict[str, Spell]
    starter: Spell
    json: str
    """The whole set, as it was checked."""

    @property
    def spells(self) -> dict[str, Spell]:
        return {self.starter.id: self.starter, **self.book}

    @property
    def has_floor(self) -> bool:
        return next(iter(self.tiles.values())).floor != NO_FLOOR


def flattened(effects: Effects) -> Iterator[Effect]:
    """The effects, and all those in their branches."""
    for effect in effects:
        yield effect
        yield from flattened(effect.then + effect.otherwise)


@lru_cache(maxsize=8)
def with_floor(cards: CardSet) -> CardSet:
    """The same cards, except that no curse takes a room below 0."""
    return replace(cards, tiles={tile.id: replace(tile, floor=0) for tile in cards.tiles.values()})
