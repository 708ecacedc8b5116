"""The Dragon's three heads."""

from engine.labyrinth.events import Burned, HeadFell
from engine.labyrinth.phase import Phase
from engine.labyrinth.position import Position
from engine.labyrinth.turn import end_turn
from engine.labyrinth.wounds import wound


def win(game: Position) -> Phase:
    head = game.foe
    game.heads_felled += 1
    game.report(HeadFell(game.turn, game.heads_felled - 1))
    game.score_head(head)
    return game.after_last_head() if game.heads_felled == len(game.difficulty.heads) else end_turn(game)


def lose(game: Position) -> Phase:
    wound(game, game.foe.number)
    game.hero.burns += 1
    game.report(Burned(game.turn, game.hero.burns))
    return game.after_burn()
