"""What the dice and cards of one step did: how much each was worth, and in what way."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from random import Random
from typing import NamedTuple

from engine.bots.search import best_action, chances_together, settled_chance
from engine.bots.senses import sense_of
from engine.game import Event, Game
from engine.review.comparison import Edge, chief_gain, to_the_turns_end

TRIALS = 16
WORTH_A_DEEPER_LOOK = 0.08


class Throw(NamedTuple):
    """One die or card, and all that followed from it by itself."""

    events: list[Event]
    luck: float
    """What it added to seat 0's chance."""


def luck_of(before: Game, action: str, after: Game) -> float:
    """What came of the action for seat 0, less what could be expected before any die was thrown.

    Great luck is measured again a turn deeper, since it may be only the evaluator's noise.
    """
    sense, unrolled, luck = sense_of(before), before.copy(), 0.0
    unrolled.apply(action)
    for depth in (1, 2):
        if chances := chances_together([unrolled, after], sense, depth):
            luck = chances[1] - chances[0]
        if abs(luck) < WORTH_A_DEEPER_LOOK:
            break
    return luck


def throws(game: Game, action: str, outcomes: Sequence[str]) -> list[Throw]:
    """The action, which has no luck, and then each outcome."""
    sense, game = sense_of(game), game.copy()
    events, chances = [], []
    for word in (action, *outcomes):
        events.append(game.apply(word))
        chances.append(settled_chance(game, sense))
    return [*map(Throw, events, [0, *(after - before for before, after in pairwise(chances))])]


def lucky_edge(before: Game, action: str, after: Game, *, was_good: bool) -> Edge | None:
    """The merit that the step's dice did most to give the chooser, or to take away if their luck was bad."""
    sense, unrolled = sense_of(before), before.copy()
    unrolled.apply(action)
    # The search may see a use for a miss, where the normal bot would only mend it.
    finish = partial(to_the_turns_end, sense=sense, policy=partial(best_action, sense=sense, budget=0))
    pairs = []
    for seed in range(TRIALS):
        as_it_fell, usually = finish(after, dice=Random(seed)), finish(unrolled, dice=Random(seed))
        pairs.append([as_it_fell, usually] if was_good else [usually, as_it_fell])
    return chief_gain(pairs, sense, before.actor or 0)
