"""What lies on Labyrinth's table, as plain data."""

from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from engine.labyrinth import Labyrinth
from engine.labyrinth.cards import Pile
from engine.labyrinth.duel import GREAT_HALL, banner_worth
from engine.labyrinth.grid import BIT, Space, beside, spaces_in
from engine.labyrinth.maze import Ground, Maze

Direction: TypeAlias = tuple[int, int]
"""Across and down."""

_DEATHS = ("expired", "trapped", "burnt")


class Pawn(NamedTuple):
    seat: int
    has_fallen: bool

    @property
    def key(self) -> str:
        return f"pawn {self.seat}"


class Die(NamedTuple):
    n: int
    face: int | None
    """None until the roll is known."""

    @property
    def key(self) -> str:
        return f"die {self.n}"


class Highlight(Enum):
    PLAIN = auto()
    IN_REACH = auto()
    CHOSEN = auto()
    INSPECTED = auto()
    CONTESTED = auto()


class Place(NamedTuple):
    """One space of the maze. Its two cards never leave it, face down or face up, so they share its key."""

    space: Space
    ground: Ground
    pile: Pile | None
    highlight: Highlight
    pawn: Pawn | None
    owner: int | None
    """Whose it is, in the duel."""
    banner: int | None
    """What the owner's banner is worth."""
    fee: int | None
    can_pay: bool
    in_hall: bool
    doors: tuple[Direction, ...]
    """The ways to the neighbours that the same player has cleared."""

    @property
    def key(self) -> str:
        return f"space {self.space}"


def pawn_of(game: Labyrinth, seat: int) -> Pawn:
    result = game.result
    return Pawn(seat, result is not None and result.reason in _DEATHS and result.winner != seat)


def place_of(game: Labyrinth, space: Space, highlight: Highlight, pawn: Pawn | None) -> Place:
    maze, is_duel = game.maze, game.seats > 1
    ground, owner = maze.ground(space), maze.holder(space) if is_duel else None
    banner = None if owner is None or space in game.entrances else banner_worth(maze, space)
    fee = game.fee(space) if ground is Ground.GATEKEEPER else None
    can_pay, in_hall = fee is not None and game.can_afford(space), is_duel and space.startswith(GREAT_HALL)
    pile, doors = maze.piles.get(space), _doors(maze, space)
    return Place(space, ground, pile, highlight, pawn, owner, banner, fee, can_pay, in_hall, doors)


def _doors(maze: Maze, space: Space) -> tuple[Direction, ...]:
    seat = maze.holder(space)
    if seat is None:
        return ()
    joined = spaces_in(beside(BIT[space]) & maze.held[seat])
    return tuple((ord(other[0]) - ord(space[0]), ord(other[1]) - ord(space[1])) for other in joined)
