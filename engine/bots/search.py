"""The one search for every game: expectimax, a turn deeper each time, until its budget is spent."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Generic, TypeAlias

from engine.bots.playout import final_chance, for_seat
from engine.bots.sense import G, Sense
from engine.game import CHANCE

BUDGET = 16_000
"""Positions looked at for one move. A count and not a time, so that a seed repeats a game."""

FIRST_LOOK = 3_000
"""What looking one turn ahead may take, however small the budget."""

OUT_OF_THE_RUNNING = 3
"""An action that trails the best by this many times the noise is searched no deeper."""

BRANCHING_LINE = 4
"""So many choices and dice into one turn, the search stops branching and follows `last_resort`."""

LONGEST_LINE = 30
DEEPEST = 6
EVENTS_PER_POSITION = 16

Ratings: TypeAlias = dict[str, float]
"""The actor's chance of winning after each action, the best first."""


class _BudgetSpent(Exception):
    pass


def best_action(game: G, sense: Sense[G], budget: int) -> str:
    """The hard bot's action."""
    candidates = sense.candidates(game)
    if len(candidates) == 1:
        return candidates[0]
    return next(iter(rate(game, sense, budget)), None) or sense.last_resort(game)


def rate(game: G, sense: Sense[G], budget: int, including: Sequence[str] = ()) -> Ratings:
    """Rate the best actions and those named, all at one depth. Empty if one turn exceeds FIRST_LOOK."""
    actions = [*dict.fromkeys([*sense.candidates(game), *including])]
    return rate_among(game, sense, actions, budget, including)


def rate_among(game: G, sense: Sense[G], actions: Sequence[str], budget: int, kept: Sequence[str]) -> Ratings:
    """Rate these actions. Those that trail are dropped as the search deepens, unless they are `kept`."""
    for branching in (BRANCHING_LINE, 0):
        search = _Search(sense, FIRST_LOOK, branching)
        with suppress(_BudgetSpent):
            return search.deepen(game, search.rate(game, actions, depth=1), budget, kept)
    return {}


def chance_of(game: G, sense: Sense[G]) -> float:
    """The chance that seat 0 wins, looking one turn ahead. This is what a review shows."""
    ratings = rate(game, sense, 0) if game.actor not in (CHANCE, None) else {}
    return for_seat(max(ratings.values()), game.actor) if ratings else settled_chance(game, sense)


def settled_chance(game: G, sense: Sense[G]) -> float:
    """The chance that seat 0 wins, looking only until whatever is half done has been played out."""
    chances = chances_together([game], sense, depth=1)
    return chances[0] if chances else sense.estimate(game)


def chances_together(games: Sequence[G], sense: Sense[G], depth: int) -> list[float]:
    """Seat 0's chance in each, all by the same search, so that they compare. Empty if one is too wide."""
    for branching in (BRANCHING_LINE, 0):
        with suppress(_BudgetSpent):
            return [_Search(sense, FIRST_LOOK, branching).value(game, depth, line=0) for game in games]
    return []


class _Search(Generic[G]):
    """Values are seat 0's chance of winning. `depth` counts turns to go, and `line` moves into this turn."""

    def __init__(self, sense: Sense[G], budget: int, branching: int) -> None:
        self.sense = sense
        self.budget = budget
        self.branching = branching
        self.spent = 0
        self.saw_every_ending = True

    def deepen(self, game: G, ratings: Ratings, budget: int, including: Sequence[str]) -> Ratings:
        """The ratings from the deepest look that can be finished. A look costs twice all before it."""
        self.budget = budget
        with suppress(_BudgetSpent):
            for depth in range(2, DEEPEST + 1):
                contenders = self.contenders(ratings, including)
                if len(contenders) == 1 or self.saw_every_ending or 3 * self.spent > budget:
                    break
                ratings = self.rate(game, contenders, depth)
        return ratings

    def contenders(self, ratings: Ratings, including: Sequence[str]) -> list[str]:
        bar = max(ratings.values()) - OUT_OF_THE_RUNNING * self.sense.noise
        return [action for action, chance in ratings.items() if chance >= bar or action in including]

    def rate(self, game: G, actions: Sequence[str], depth: int) -> Ratings:
        self.saw_every_ending = True
        chances = {action: for_seat(self.after(game, action, depth, 0), game.actor) for action in actions}
        return dict(sorted(chances.items(), key=lambda rating: -rating[1]))

    def after(self, game: G, action: str, depth: int, line: int) -> float:
        look = self.expand if self.sense.is_aside(game, action) else self.value
        return look(self.played(game, (action,)), depth, line + 1)

    def value(self, game: G, depth: int, line: int) -> float:
        if game.result or not self.sense.is_quiet(game):
            return self.expand(game, depth, line)
        return self.estimate(game) if depth == 1 else self.expand(game, depth - 1, 0)

    def expand(self, game: G, depth: int, line: int) -> float:
        if game.result:
            return final_chance(game.result, game.seats)
        if line > LONGEST_LINE:
            return self.estimate(game)
        if game.actor == CHANCE:
            ways = self.sense.outcomes(game)
            return sum([odds * self.value(self.played(game, run), depth, line + 1) for odds, run in ways])
        actions = self.sense.candidates(game) if line < self.branching else self.without_branching(game)
        values = [self.after(game, action, depth, line) for action in actions]
        return min(values) if game.actor else max(values)

    def without_branching(self, game: G) -> list[str]:
        self.saw_every_ending = False
        self.spent += len(game.legal())
        return [self.sense.last_resort(game)]

    def estimate(self, game: G) -> float:
        self.saw_every_ending = False
        self.spent += self.sense.estimate_cost
        return self.sense.estimate(game)

    def played(self, game: G, actions: Sequence[str]) -> G:
        if self.spent > self.budget:
            raise _BudgetSpent
        game = game.copy()
        self.spent += 1
        for action in actions:
            self.spent += len(game.apply(action)) // EVENTS_PER_POSITION
        return game
