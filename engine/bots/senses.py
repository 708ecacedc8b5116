"""Which sense goes with which game."""

from functools import cache
from importlib import import_module
from typing import Any

from engine.bots.sense import Sense
from engine.game import Game

# Named rather than imported, so that playing one game does not load the others.
_SENSES = {
    "race": "engine.bots.race:RaceSense",
    "labyrinth": "engine.bots.labyrinth:SolitaireSense",
    "duel": "engine.bots.labyrinth:DuelSense",
}
_FOR_ANY_OTHER_GAME = "engine.bots.stranger:StrangerSense"


def sense_of(game: Game) -> Sense[Any]:
    return _sense_named(game.name)


@cache
def _sense_named(name: str) -> Sense[Any]:
    module, _, sense = _SENSES.get(name, _FOR_ANY_OTHER_GAME).partition(":")
    made: Sense[Any] = getattr(import_module(module), sense)()
    return made
