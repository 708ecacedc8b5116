"""How likely a choice is to lose the game, found by playing the rest of the turn on copies."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import TypeAlias

from engine import CHANCE
from engine.labyrinth import Labyrinth, Phase, chance_of_winning
from engine.labyrinth.phase import DRAWS

Peril: TypeAlias = dict[str, Fraction]
"""The chance of each reason for losing."""

_HORIZON = {Phase.OPENING, Phase.DRAGON, *DRAWS}


def peril_of(game: Labyrinth, action: str) -> Peril:
    """With the safest play in the rest of the turn. It does not look under cards yet to be turned."""
    return _peril(_after(game, [action]), game.turn)


def _peril(game: Labyrinth, seat: int) -> Peril:
    if game.result:
        return {} if game.result.winner == seat else {game.result.reason: Fraction(1)}
    if game.phase in _HORIZON:
        return {}
    if game.actor == CHANCE:
        return _mixed((chance, _peril(_after(game, dice), seat)) for chance, dice in _rolls(game) if chance)
    return _safest(game)


def _rolls(game: Labyrinth) -> list[tuple[Fraction, list[str]]]:
    if game.phase is not Phase.FIGHT_DIE:
        return [(Fraction(1, len(game.legal())), [face]) for face in game.legal()]
    chance = chance_of_winning(game.foe, game.commitment)
    return [(chance, ["6"] * game.foe.dice), (1 - chance, ["1"] * game.foe.dice)]


def _safest(game: Labyrinth) -> Peril:
    perils = []
    for action in game.legal():
        if not (peril := peril_of(game, action)):
            return {}
        perils.append(peril)
    return min(perils, key=lambda peril: sum(peril.values()))


def _mixed(branches: Iterable[tuple[Fraction, Peril]]) -> Peril:
    mixed: Peril = {}
    for weight, peril in branches:
        for reason, chance in peril.items():
            mixed[reason] = mixed.get(reason, 0) + weight * chance
    return mixed


def _after(game: Labyrinth, actions: Sequence[str]) -> Labyrinth:
    future = game.copy()
    for action in actions:
        future.apply(action)
    return future
