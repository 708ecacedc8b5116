"""The odds of fights, as plain numbers."""

from functools import cache, lru_cache
from typing import Final

from engine.labyrinth import Foe, chance_of_winning
from engine.labyrinth.hero import FATAL_BURNS
from engine.labyrinth.position import LEVELS, RUNE_BONUS

AMPLE_STRENGTH: Final = 70
AMPLE_RUNES: Final = 12


@cache
def odds_by_commitment(foe: Foe) -> tuple[float, ...]:
    """From committing nothing, up to the least that is sure to win."""
    return tuple(float(chance_of_winning(foe, strength)) for strength in range(foe.sure_commitment + 1))


def odds(foe: Foe, commitment: int) -> float:
    table = odds_by_commitment(foe)
    return table[commitment] if commitment < len(table) else 1.0


def slaying_chance(heads: tuple[int, ...], strength: int, runes: int, burns: int) -> float:
    """The best chance of felling all those heads alone, for a hero who has eaten all their Food."""
    return _slaying_chance(heads, min(strength, AMPLE_STRENGTH), min(runes, AMPLE_RUNES), burns)


@lru_cache(maxsize=50_000)
def _slaying_chance(heads: tuple[int, ...], strength: int, runes: int, burns: int) -> float:
    if not heads:
        return 1.0
    if strength <= 0 or burns >= FATAL_BURNS:
        return 0.0
    table = odds_by_commitment(Foe(heads[0], LEVELS, RUNE_BONUS * runes))[: strength + 1]
    return max(
        wins * _slaying_chance(heads[1:], strength - spent, runes, burns)
        + (1 - wins) * _slaying_chance(heads, max(0, strength - spent - heads[0]), runes, burns + 1)
        for spent, wins in enumerate(table)
    )
