"""Secret passages: the way out for a player who is walled in."""

from engine.labyrinth.actions import Actions
from engine.labyrinth.events import Searched
from engine.labyrinth.exploring import destinations
from engine.labyrinth.grid import EVERYWHERE
from engine.labyrinth.phase import Phase
from engine.labyrinth.position import Position
from engine.labyrinth.turn import end_turn


def exits(game: Position) -> Actions:
    """Where a passage can lead."""
    return destinations(game, EVERYWHERE)


def searches(game: Position) -> Actions:
    return ("search",) if game.hero.dexterity >= game.effort and exits(game) else ()


def search(game: Position, _: str) -> Phase:
    game.hero.dexterity -= game.effort
    return Phase.SEARCH_DIE


def roll(game: Position, die: str) -> Phase:
    found = int(die) >= game.difficulty.search_needs
    game.report(Searched(game.turn, game.effort, int(die), found))
    return Phase.PASSAGE if found else end_turn(game)
