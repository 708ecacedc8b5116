"""Going down: to a fresh level or, after the last, to the Dragon."""

from engine.labyrinth.events import DragonWoke, LevelBegan
from engine.labyrinth.maze import Maze
from engine.labyrinth.phase import Phase
from engine.labyrinth.position import LEVELS, Position
from engine.labyrinth.turn import end_turn


def descend(game: Position) -> Phase:
    game.score_level()
    game.passes = 0
    _set_out_maze(game)
    if game.level == LEVELS:
        game.at_dragon = True
        game.report(DragonWoke(game.difficulty.heads))
    else:
        game.level += 1
        game.report(LevelBegan(game.level))
    return end_turn(game)


def _set_out_maze(game: Position) -> None:
    game.maze = Maze.fresh(game.entrances)
    for hero, entrance in zip(game.heroes, game.entrances, strict=True):
        hero.space = entrance
