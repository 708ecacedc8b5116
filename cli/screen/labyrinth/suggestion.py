"""What is selected as a question opens, and so what a hasty Enter would play."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial

from engine.labyrinth import Labyrinth, chance_of_winning
from engine.labyrinth.grid import Space

_FAIR_CHANCE, _FAIR_AGAINST_DRAGON = Fraction(4, 5), Fraction(19, 20)


def first_offer(game: Labyrinth, at_spaces: Mapping[Space, str]) -> str:
    """It ends no level that is worth exploring, and pays no more than it must."""
    legal = game.legal()
    if "search" in legal:
        return "search"
    if "leave" in legal and _is_worth_exploring(game):
        return "leave"
    if hidden := [space for space, action in at_spaces.items() if action.startswith("go")]:
        return at_spaces[min(hidden, key=partial(_distance, game.hero.space))]
    if gates := [space for space, action in at_spaces.items() if action.startswith("pay")]:
        return at_spaces[min(gates, key=game.fee)]
    return legal[0]


def _is_worth_exploring(game: Labyrinth) -> bool:
    return game.seats == game.level == 1 and bool(game.maze.hidden & game.maze.reach(game.turn))


def _distance(start: Space, end: Space) -> int:
    return sum(abs(ord(a) - ord(b)) for a, b in zip(start, end, strict=True))


def fair_commitment(game: Labyrinth) -> int:
    """The least that gives a fair chance, keeping back a last chip if there is nothing to eat."""
    most = game.hero.strength - (not game.hero.food)
    fair = _FAIR_AGAINST_DRAGON if game.at_dragon else _FAIR_CHANCE
    return next((n for n in range(most) if chance_of_winning(game.foe, n) >= fair), most)
