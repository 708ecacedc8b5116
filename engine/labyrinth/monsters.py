"""Meeting a Monster: winning, losing and fleeing."""

from engine.labyrinth.actions import Actions, of_amounts
from engine.labyrinth.events import FleeRolled, Looted, Overpowered
from engine.labyrinth.phase import Phase
from engine.labyrinth.position import Position
from engine.labyrinth.turn import end_turn
from engine.labyrinth.wounds import wound

HARMLESS_UP_TO = 2
ESCAPE_NEEDS = 4


def meet(game: Position, decision: Phase) -> Phase:
    if game.pile.monster.number > HARMLESS_UP_TO:
        return decision
    game.report(Overpowered(game.turn, game.pile.monster))
    return win(game)


def commitments(game: Position) -> Actions:
    return of_amounts("fight", 0, game.hero.strength)


def fight_or_flee(game: Position) -> Actions:
    return (*commitments(game), "flee") if game.hero.dexterity >= game.effort else commitments(game)


def win(game: Position) -> Phase:
    is_raid = game.is_raid
    game.occupy()
    game.score_monster(game.foe)
    return end_turn(game) if is_raid else _take_treasure(game)


def _take_treasure(game: Position) -> Phase:
    treasure = game.pile.treasure
    if treasure.is_face:
        return Phase.SPECIAL_DIE
    game.hero.add(treasure.chip, treasure.number)
    game.report(Looted(game.turn, treasure.chip, treasure.number))
    return end_turn(game)


def lose(game: Position) -> Phase:
    wound(game, game.pile.monster.number, game.pile.monster.chip)
    game.destroy()
    return end_turn(game)


def flee(game: Position, _: str) -> Phase:
    game.hero.dexterity -= game.effort
    return Phase.FLEE_DIE


def roll_to_flee(game: Position, die: str) -> Phase:
    escaped = int(die) >= ESCAPE_NEEDS
    game.report(FleeRolled(game.turn, game.effort, int(die), escaped))
    if not escaped:
        return Phase.FORCED_FIGHT
    game.destroy()
    return end_turn(game)
