"""Gatekeepers, who sell the way down."""

from engine.labyrinth.events import Left, Paid
from engine.labyrinth.grid import Region, Space, region_of, spaces_in
from engine.labyrinth.hero import Deed
from engine.labyrinth.levels import descend
from engine.labyrinth.phase import Phase
from engine.labyrinth.position import Position
from engine.labyrinth.turn import end_turn


def affordable(game: Position, within: Region) -> Region:
    gatekeepers = game.maze.gatekeepers & within
    return gatekeepers and region_of(filter(game.can_afford, spaces_in(gatekeepers)))


def meet(game: Position) -> Phase:
    return Phase.GATEKEEPER if game.can_afford(game.target) else leave(game, "")


def pay(game: Position, space: Space) -> Phase:
    """Pay the Gatekeeper on that space or, given none, the one just met."""
    if space:
        game.approach(space)
    fee = game.fee(game.target)
    game.hero.money -= fee
    game.report(Paid(game.turn, game.target, fee))
    game.award(game.turn, Deed.GATEKEEPERS, game.gatekeeper_points)
    return descend(game)


def leave(game: Position, _: str) -> Phase:
    space = game.target
    game.report(Left(game.turn, space, game.fee(space), game.hero.money, game.can_afford(space)))
    return end_turn(game)
