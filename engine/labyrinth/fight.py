"""A fight, with a Monster or a head: commit Strength, then roll."""

from engine.labyrinth import dragon, monsters
from engine.labyrinth.events import Committed, Fought
from engine.labyrinth.phase import Phase
from engine.labyrinth.position import Position


def commit(game: Position, strength: str) -> Phase:
    game.commitment = int(strength)
    game.hero.strength -= game.commitment
    game.report(Committed(game.turn, game.commitment, game.foe))
    return Phase.FIGHT_DIE


def roll(game: Position, die: str) -> Phase:
    game.dice += (int(die),)
    foe = game.foe
    if len(game.dice) < foe.dice:
        return Phase.FIGHT_DIE
    return _settle(game, Fought(game.turn, foe, game.commitment, game.dice))


def _settle(game: Position, fought: Fought) -> Phase:
    game.commitment, game.dice = 0, ()
    game.report(fought)
    if game.at_dragon:
        return dragon.win(game) if fought.won else dragon.lose(game)
    return monsters.win(game) if fought.won else monsters.lose(game)
