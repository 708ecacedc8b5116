"""The easy bot: it wanders, guesses at its commitments, and is quick to pay."""

from random import Random
from typing import Final

from engine.bots.labyrinth.habits import habit
from engine.bots.labyrinth.survey import split, with_verb
from engine.labyrinth import Labyrinth

IMPATIENCE: Final = 0.3
"""How often it pays a Gatekeeper just because it can."""


def whim(game: Labyrinth, rng: Random) -> str:
    if (gates := with_verb(game, "pay")) and rng.random() < IMPATIENCE:
        return rng.choice(gates)
    action = habit(game)
    verb, amount = split(action)
    if verb == "fight":
        return f"fight {min(game.hero.strength, max(0, int(amount) + rng.randint(-2, 2)))}"
    return rng.choice(ways) if verb in ("go", "raid") and (ways := with_verb(game, "go")) else action
