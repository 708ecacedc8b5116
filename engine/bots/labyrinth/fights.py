"""How the normal bot fights, flees and eats. Everything is priced in Strength."""

from typing import Final

from engine.bots.labyrinth.odds import Slayer, commitments
from engine.bots.labyrinth.survey import lead, opens
from engine.labyrinth import Chip, Labyrinth
from engine.labyrinth.duel import HEAD_GLORY, banner_worth
from engine.labyrinth.grid import Space
from engine.labyrinth.odds import Foe

GLORY: Final = 1.0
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


def fight_or_flee(game: Labyrinth) -> str:
    worth, commitment = best_fight(game, game.foe, _prize(game))
    flight = FLIGHT * game.effort + LAST_SEARCH * (game.hero.dexterity < 2 * game.effort)
    return "flee" if "flee" in game.legal() and -worth / 2 > flight else f"fight {commitment}"


def best_fight(game: Labyrinth, foe: Foe, prize: float) -> tuple[float, int]:
    """What the fight is worth at the best commitment, and that commitment."""
    life = game.hero.strength + game.hero.food
    return max(
        (
            wins * (prize - DEATH * (spent >= life) - _weakness(game, game.hero.strength - spent))
            - (1 - wins) * (foe.number + DEATH * (spent + foe.number + 1 >= life))
            - spent,
            spent,
        )
        for spent, wins in commitments(foe, game.hero.strength, game.hero.food)
    )


def raid_worth(game: Labyrinth, space: Space) -> float:
    """The rival loses the banner whether the raid is won or lost."""
    banner = GLORY * banner_worth(game.maze, space)
    foe = Foe(game.maze.piles[space].monster.number, game.level)
    return banner + best_fight(game, foe, banner)[0] - DEXTERITY * game.effort


def face_the_dragon(game: Labyrinth) -> str:
    if game.seats == 1:
        return f"fight {_commitment_to_slay(game)}"
    ahead_by = lead(game, game.turn)
    if ahead_by > HEAD_GLORY * len(game.heads_left) or (ahead_by > 0 and game.passes):
        return "pass"
    worth, commitment = best_fight(game, game.foe, 3 * HEAD_GLORY)
    return f"fight {commitment}" if worth > 0 or game.passes else "pass"


def meal(game: Labyrinth) -> str:
    food = game.hero.food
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
