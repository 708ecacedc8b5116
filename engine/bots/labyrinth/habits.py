"""The normal bot: it strips the cheap first level, and hurries through the dear ones."""

from typing import Final

from engine.bots.labyrinth.fights import face_the_dragon, fight_or_flee, meal, raid_worth
from engine.bots.labyrinth.survey import HALL, best_ways, cheapest_gate, lead, least_fee, split, with_verb
from engine.labyrinth import Labyrinth, Phase
from engine.labyrinth.duel import banner_glory
from engine.labyrinth.grid import BIT
from engine.labyrinth.position import LEVELS

MONEY_FOR_THE_LAST_GATE: Final = 18
FAINT_ON_LEVEL: Final = {1: 2, 2: 11}
"""With no more Strength and Food than this, it explores no further."""
RESERVE_ON_LEVEL: Final = {1: 12, 2: 25, 3: 30}
"""The Strength and Food that a duellist keeps back."""
WORTHWHILE_RAID: Final = 6


def habit(game: Labyrinth) -> str:
    match game.phase:
        case Phase.MONSTER | Phase.FORCED_FIGHT:
            return fight_or_flee(game)
        case Phase.DRAGON:
            return face_the_dragon(game)
        case Phase.MEAL:
            return meal(game)
        case Phase.GATEKEEPER:
            return "pay" if _is_time_to_pay(game, game.fee(game.target)) else "leave"
        case _:
            return _opening(game)


def _opening(game: Labyrinth) -> str:
    gate, ways = cheapest_gate(game), best_ways(game)
    if gate and _is_time_to_pay(game, game.fee(split(gate[0])[1])):
        return gate[0]
    if "pass" not in game.legal():
        return (*ways, *gate, "search")[0]
    return _duel_opening(game, ways, gate)


def _duel_opening(game: Labyrinth, ways: list[str], gate: list[str]) -> str:
    worth, raid = max(
        ((raid_worth(game, split(raid)[1]), raid) for raid in with_verb(game, "raid")), default=(0, "")
    )
    if worth > WORTHWHILE_RAID:
        return raid
    is_fit = game.hero.strength + game.hero.food > RESERVE_ON_LEVEL[game.level]
    is_behind = lead(game, game.turn) < 0
    if ways and is_fit and (game.level < LEVELS or is_behind or BIT[split(ways[0])[1]] & HALL):
        return ways[0]
    if gate:
        return gate[0]
    return "search" if "search" in game.legal() and is_fit and (game.level == 1 or is_behind) else "pass"


def _is_time_to_pay(game: Labyrinth, fee: int) -> bool:
    if game.seats > 1:
        return game.level > 1 or banner_glory(game.maze, game.turn) >= banner_glory(game.maze, 1 - game.turn)
    hero, reach = game.hero, game.maze.reach(game.turn)
    if fee > (least_fee(game, reach) or fee):
        return False
    if game.level == LEVELS or not reach & game.maze.hidden:
        return True
    is_faint = hero.strength + hero.food <= FAINT_ON_LEVEL[game.level]
    return is_faint or (game.level == 2 and hero.money - fee >= MONEY_FOR_THE_LAST_GATE)
