"""A position as plain data. The deck is not listed: it is every card that the spaces do not show."""

from engine.game import Data
from engine.labyrinth.grid import Space
from engine.labyrinth.hero import Hero
from engine.labyrinth.maze import Maze
from engine.labyrinth.position import Position


def state_of(game: Position) -> Data:
    return {
        "difficulty": game.difficulty.name,
        "level": game.level,
        "at_dragon": game.at_dragon,
        "heads_felled": game.heads_felled,
        "turn": game.turn,
        "phase": game.phase.value,
        "passes": game.passes,
        "target": game.target or None,
        "drawn": game.drawn and str(game.drawn),
        "commitment": game.commitment,
        "dice": list(game.dice),
        "players": [_hero(hero) for hero in game.heroes],
        "spaces": {space: _space(game.maze, space) for space in sorted(game.maze.piles)},
        "result": game.result and {"winner": game.result.winner, "reason": game.result.reason},
    }


def _hero(hero: Hero) -> Data:
    return {
        "space": hero.space,
        "strength": hero.strength,
        "money": hero.money,
        "food": hero.food,
        "dexterity": hero.dexterity,
        "runes": hero.runes,
        "burns": hero.burns,
        "earned": {deed.value: points for deed, points in sorted(hero.earned.items())},
    }


def _space(maze: Maze, space: Space) -> str:
    """Such as "8C 6H destroyed", or "8C 6H seat 0" for a space that seat 0 has cleared."""
    monster, treasure = maze.piles[space]
    holder = maze.holder(space)
    ground = maze.ground(space) if holder is None else f"seat {holder}"
    return f"{monster.rank}{monster.suit} {treasure.rank}{treasure.suit} {ground}"
