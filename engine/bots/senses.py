"""Finds the `Sense` of a game."""

from functools import cache
from typing import Any

from engine.bots.generic import GenericSense
from engine.bots.sense import Sense
from engine.game import Game


def sense_of(game: Game) -> Sense[Any]:
    """The game's own sense, or the generic one if it has none. Each is made once."""
    is_as_written = game.name == "labyrinth" and game.as_written
    return _sense_named("labyrinth-as-written" if is_as_written else game.name)


@cache
def _sense_named(name: str) -> Sense[Any]:
    # Imported here, so that playing one game does not load the others.
    match name:
        case "race":
            from engine.bots.race import RaceSense

            return RaceSense()
        case "labyrinth" | "labyrinth-as-written" | "duel":
            from engine.bots.labyrinth import SENSES

            return SENSES[name]
    return GenericSense()
