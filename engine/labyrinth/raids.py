"""Raids on the rival's banners, in the duel."""

from engine.labyrinth import monsters
from engine.labyrinth.actions import Actions, at_spaces
from engine.labyrinth.events import Raided
from engine.labyrinth.grid import BIT, Space
from engine.labyrinth.phase import Phase
from engine.labyrinth.position import Position


def targets(game: Position) -> Actions:
    if game.hero.dexterity < game.effort:
        return ()
    rival = 1 - game.turn
    unguarded = game.maze.banners(rival) & ~BIT[game.heroes[rival].space]
    return at_spaces("raid", unguarded & game.maze.reach(game.turn))


def raid(game: Position, space: Space) -> Phase:
    game.approach(space)
    game.hero.dexterity -= game.effort
    game.report(Raided(game.turn, space, game.pile.monster, game.effort))
    return monsters.meet(game, Phase.FORCED_FIGHT)
