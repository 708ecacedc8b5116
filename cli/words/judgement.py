"""The phrases that hints and reviews share."""

from typing import Any

from cli.words.teller import Teller
from engine import Game
from engine.review import Edge

_EDGES = {
    "points": "be worth about {n} more point{s}",
    "daredevil": "do more to win the daredevil's prize, for ending with less health",
    "turns": "gain about {n} turn{s} in the race",
    "safety": "cut the risk of dying by about {percent} in 100",
    "mana": "leave about {n} more mana",
    "spells": "leave {n} more spell{s} in hand",
    "survival": "cut the risk of losing this turn by about {percent} in 100",
    "stamina": "leave about {n} more Strength or Food",
    "money": "leave about {n} more Money",
    "dexterity": "leave about {n} more Dexterity",
    "ways": "leave about {n} more space{s} in reach",
    "glory": "be worth about {n} more Glory",
    "progress": "get further towards slaying the Dragon",
}


def quoted(teller: Teller[Any], game: Game, action: str) -> str:
    """The action's label, without odds that could be taken for the chance of winning the match."""
    choice = teller.choice(game, action)
    return f'"{choice.phrase or choice.label}"'


def edge_phrase(edge: Edge) -> str:
    """Follows "should" or "would"."""
    n = max(1, round(edge.amount))
    return _EDGES[edge.merit].format(n=n, s="" if n == 1 else "s", percent=round(100 * edge.amount))


def estimated(chance: float) -> str:
    """Only a match that is decided reads 0% or 100%."""
    is_decided = not 1e-12 < chance < 1 - 1e-12
    return f"{round(100 * chance) if is_decided else min(99, max(1, round(100 * chance)))}%"
