"""The opening rolls, which give every player the same chips."""

from itertools import accumulate

from engine.labyrinth.difficulty import STARTING_DICE
from engine.labyrinth.events import ChipsRolled, LevelBegan
from engine.labyrinth.phase import Phase
from engine.labyrinth.position import Position

_CHIP_DONE_AFTER = dict(zip(accumulate(STARTING_DICE.values()), STARTING_DICE, strict=True))
_ALL_DICE = sum(STARTING_DICE.values())


def roll(game: Position, die: str) -> Phase:
    game.dice += (int(die),)
    if chip := _CHIP_DONE_AFTER.get(len(game.dice)):
        _hand_out(game, ChipsRolled(chip, game.dice[-STARTING_DICE[chip] :], game.difficulty.bonus(chip)))
    if len(game.dice) < _ALL_DICE:
        return Phase.STARTING_DIE
    game.dice = ()
    game.report(LevelBegan(game.level))
    return Phase.OPENING


def _hand_out(game: Position, rolled: ChipsRolled) -> None:
    for hero in game.heroes:
        hero.add(rolled.chip, rolled.total)
    game.report(rolled)
