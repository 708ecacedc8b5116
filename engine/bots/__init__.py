"""Players that choose an action through the game's one interface."""

from random import Random

from engine.game import Game

LEVELS = ("random", "easy", "normal", "hard")


def choose(game: Game, level: str, rng: Random) -> str:
    """The action that a bot of this level takes. The same position and seed give the same action."""
    return rng.choice(game.legal())
