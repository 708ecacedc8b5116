"""The rules of every game, with no clock, network, screen or random numbers."""

from importlib import import_module
from typing import Any

from engine.game import CHANCE, BadOptions, Data, Event, Game, IllegalAction, Result

__all__ = [
    "CHANCE",
    "GAMES",
    "BadOptions",
    "Data",
    "Event",
    "Game",
    "IllegalAction",
    "Result",
    "new",
    "rules_of",
]

# Named rather than imported, so that starting one game does not load the others.
GAMES = {
    "race": "engine.race:Race",
    "labyrinth": "engine.labyrinth:Solitaire",
    "duel": "engine.labyrinth:Duel",
}


def rules_of(name: str) -> type[Game]:
    if name not in GAMES:
        raise BadOptions(f"There is no game called {name!r}. Choose from {', '.join(GAMES)}.")
    module, _, rules = GAMES[name].partition(":")
    found: type[Game] = getattr(import_module(module), rules)
    return found


def new(name: str, /, **options: Any) -> Game:
    """Set up a game, up to its first chance event. Raises BadOptions."""
    rules = rules_of(name)
    known = rules.option_names
    for option in options:
        if option not in known:
            offer = f"It takes: {', '.join(known)}." if known else "It takes none."
            raise BadOptions(f"The {name} has no option {option!r}. {offer}")
    return rules(**options)
