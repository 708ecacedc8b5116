"""Players that choose an action through the game's one interface."""

from random import Random

from engine.bots.search import BUDGET, best_action
from engine.bots.senses import sense_of
from engine.game import BadOptions, Game

__all__ = ["BUDGET", "LEVELS", "choose"]

LEVELS = ("random", "easy", "normal", "hard")


def choose(game: Game, level: str, rng: Random, budget: int = BUDGET) -> str:
    """The action that a bot of this level takes. The same position and seed give the same action.

    `budget` is how many positions the hard bot may look at.
    """
    if level not in LEVELS:
        raise BadOptions(f"There is no bot called {level!r}. Choose from {', '.join(LEVELS)}.")
    if level == "random" or len(game.legal()) == 1:
        return rng.choice(game.legal())
    sense = sense_of(game)
    if level == "easy":
        return sense.whim(game, rng)
    return sense.habit(game) if level == "normal" else best_action(game, sense, budget)
