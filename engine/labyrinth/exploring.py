"""Turning a hidden space over."""

from engine.labyrinth import gatekeepers, monsters
from engine.labyrinth.actions import Actions, at_spaces
from engine.labyrinth.cards import Pile
from engine.labyrinth.events import Turned
from engine.labyrinth.grid import Region, Space
from engine.labyrinth.phase import Phase
from engine.labyrinth.position import Position


def destinations(game: Position, within: Region) -> Actions:
    hidden = at_spaces("go", game.maze.hidden & within)
    return hidden + at_spaces("pay", gatekeepers.affordable(game, within))


def go(game: Position, space: Space) -> Phase:
    game.approach(space)
    return Phase.MONSTER_CARD


def draw(game: Position, name: str) -> Phase:
    card = game.maze.draw(name)
    if game.drawn is None:
        game.drawn = card
        return Phase.TREASURE_CARD
    pile, game.drawn = Pile(game.drawn, card), None
    return _turn_over(game, pile)


def _turn_over(game: Position, pile: Pile) -> Phase:
    game.maze.lay(game.target, pile)
    game.report(Turned(game.turn, game.target, pile, game.fee(game.target) if pile.is_gatekeeper else None))
    if pile.is_gatekeeper:
        return gatekeepers.meet(game)
    if pile.is_surprise:
        game.occupy()
        return Phase.SPECIAL_DIE
    return monsters.meet(game, Phase.MONSTER)
