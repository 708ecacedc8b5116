"""The normal bot, which prices each choice in Strength and does not look ahead.

It explores all of the first level, where fights are cheap, and hurries through the other two.
"""

from typing import Final

from engine.bots.labyrinth.measures import (
    HALL,
    best_ways,
    cheapest_gate,
    lead,
    least_fee,
    opens,
    split,
    with_verb,
)
from engine.bots.labyrinth.odds import Slayer, commitments
from engine.labyrinth import Chip, Labyrinth, Phase
from engine.labyrinth.duel import HEAD_GLORY, banner_glory, banner_worth
from engine.labyrinth.grid import BIT, Space
from engine.labyrinth.odds import Foe
from engine.labyrinth.position import LEVELS

MONEY_FOR_THE_LAST_GATE: Final = 18
FAINT_ON_LEVEL: Final = {1: 2, 2: 11}
"""With no more Strength and Food than this, it explores no further."""
RESERVE_ON_LEVEL: Final = {1: 12, 2: 25, 3: 30}
"""The Strength and Food that a duellist keeps back."""
WORTHWHILE_RAID: Final = 6
GLORY: Final = 1.0
HEAD_PRIZE: Final = 3 * HEAD_GLORY
DEATH: Final = 60.0
DEXTERITY: Final = 0.22
MONEY: Final = 0.75
SPARE_MONEY: Final = 0.2
FULL_PURSE: Final = 32
SPECIAL_PER_LEVEL: Final = 3.5
FOOTING: Final = 7.0
FLIGHT: Final = 0.15
"""Each Dexterity spent on fleeing."""
LAST_SEARCH: Final = 1.4
ENOUGH_PER_LEVEL: Final = 2.5
WEAKNESS: Final = 0.4
MEAL_ON_LEVEL: Final = {1: 3, 2: 10}
"""Food is better kept than eaten, since a Larder doubles it and a Curse spares it."""


def normal_action(game: Labyrinth) -> str:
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


def fight_or_flee(game: Labyrinth) -> str:
    worth, commitment = best_fight(game, game.foe, _prize(game))
    flight = FLIGHT * game.effort + LAST_SEARCH * (game.hero.dexterity < 2 * game.effort)
    return "flee" if "flee" in game.legal() and -worth / 2 > flight else f"fight {commitment}"


def usual_commitment(game: Labyrinth) -> int:
    """What it would commit if it had to fight."""
    if not game.at_dragon:
        return best_fight(game, game.foe, _prize(game))[1]
    return _commitment_to_slay(game) if game.seats == 1 else best_fight(game, game.foe, HEAD_PRIZE)[1]


def best_fight(game: Labyrinth, foe: Foe, prize: float) -> tuple[float, int]:
    """What the fight is worth at the best commitment, and that commitment."""
    life = game.hero.strength + game.hero.food
    return max(
        (
            wins * (prize - DEATH * (spent >= life) - _weakness(game, game.hero.strength - spent))
            - (1 - wins) * _loss(game, foe, spent)
            - spent,
            spent,
        )
        for spent, wins in commitments(foe, game.hero.strength, game.hero.food)
    )


def _loss(game: Labyrinth, foe: Foe, spent: int) -> float:
    """What losing the fight costs, besides the commitment."""
    strength, food = game.hero.strength - spent, game.hero.food
    wound = min(foe.number, strength) if game.difficulty.as_written else foe.number
    return wound + DEATH * (wound + 1 >= strength + food)


def raid_worth(game: Labyrinth, space: Space) -> float:
    """In Strength. The banner counts twice, since the rival loses it even if the raid fails."""
    banner = GLORY * banner_worth(game.maze, space)
    foe = Foe(game.maze.piles[space].monster.number, game.level)
    return banner + best_fight(game, foe, banner)[0] - DEXTERITY * game.effort


def face_the_dragon(game: Labyrinth) -> str:
    if game.seats == 1:
        return f"fight {_commitment_to_slay(game)}"
    ahead_by = lead(game, game.turn)
    if ahead_by > HEAD_GLORY * len(game.heads_left) or (ahead_by > 0 and game.passes):
        return "pass"
    worth, commitment = best_fight(game, game.foe, HEAD_PRIZE)
    return f"fight {commitment}" if worth > 0 or game.passes else "pass"


def meal(game: Labyrinth) -> str:
    food = game.hero.food
    if game.difficulty.as_written:
        # Wounds spare Food, so as little as possible is turned into Strength.
        return f"eat {Slayer.of(game).best_meal()[1] if game.at_dragon else 1}"
    return f"eat {min(food, MEAL_ON_LEVEL.get(game.level, food))}"


def _commitment_to_slay(game: Labyrinth) -> int:
    slayer = Slayer.of(game)
    return max(slayer.commitments, key=lambda commitment: slayer.chance_with(*commitment))[0]


def _weakness(game: Labyrinth, strength: int) -> float:
    """A little Strength is worse than none: it cannot win the next fight, and it puts off the meal."""
    enough = ENOUGH_PER_LEVEL * game.level
    return WEAKNESS * min(enough - strength, game.hero.food) if 0 < strength < enough else 0


def _prize(game: Labyrinth) -> float:
    banner = GLORY * banner_worth(game.maze, game.target) if game.seats > 1 else 0
    return banner + _footing(game) + (0 if game.is_raid else _treasure(game))


def _footing(game: Labyrinth) -> float:
    """What it is worth to stand on the space: much, when there are few other ways on."""
    other_ways = (game.maze.reach(game.turn) & game.maze.hidden).bit_count()
    return opens(game, game.target).bit_count() * FOOTING / game.seats**2 / (1 + other_ways)


def _treasure(game: Labyrinth) -> float:
    treasure = game.pile.treasure
    if treasure.is_face:
        return SPECIAL_PER_LEVEL * game.level
    if treasure.chip is Chip.MONEY:
        return treasure.number * (MONEY if game.seats == 1 and game.hero.money < FULL_PURSE else SPARE_MONEY)
    return treasure.number * (DEXTERITY if treasure.chip is Chip.DEXTERITY else 1.0)
