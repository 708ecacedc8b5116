"""The normal bot: it strips the cheap first level, and hurries through the dear ones."""

from typing import Final

from engine.bots.labyrinth.fights import face_the_dragon, fight_or_flee, meal, raid_worth
from engine.bots.labyrinth.survey import HALL, best_ways, cheapest_gate, lead, least_fee, split, with_verb
from engine.labyrinth import Labyrinth, Phase
from engine.labyrinth.duel import banner_glory
from engine.labyrinth.grid import BIT

MONEY_FOR_THE_LAST_GATE: Final = 12
RESERVE: Final = (0, 12, 25, 30)
"""By level: the Strength and Food that a duellist keeps back."""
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
    spare = game.hero.strength + game.hero.food - RESERVE[game.level]
    if ways and spare > 0 and (game.level < 3 or BIT[split(ways[0])[1]] & HALL or lead(game, game.turn) < 0):
        return ways[0]
    if gate:
        return gate[0]
    return "search" if "search" in game.legal() and game.level == 1 and spare > 0 else "pass"


def _is_time_to_pay(game: Labyrinth, fee: int) -> bool:
    if game.seats > 1:
        return game.level > 1 or banner_glory(game.maze, game.turn) >= banner_glory(game.maze, 1 - game.turn)
    hero, reach = game.hero, game.maze.reach(game.turn)
    can_explore = reach & game.maze.hidden and hero.strength + hero.food > 5 * game.level
    if not can_explore or game.level == 3:
        return fee <= (least_fee(game, reach) or fee)
    return game.level == 2 and hero.money - fee >= MONEY_FOR_THE_LAST_GATE
