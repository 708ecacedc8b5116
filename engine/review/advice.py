"""The hard bot's choice, and how it compares with the next best."""

from dataclasses import dataclass

from engine.bots.search import BUDGET, rate
from engine.bots.senses import sense_of
from engine.game import Game
from engine.review.comparison import Edge, edge


@dataclass(frozen=True, slots=True)
class Advice:
    action: str
    chance: float | None = None
    """Of winning the match. None if the position is too tangled to search."""
    runner_up: str | None = None
    runner_up_chance: float = 0
    is_close: bool = False
    """The gap between the two is within the evaluator's noise."""
    edge: Edge | None = None


def advise(game: Game, budget: int = BUDGET // 2) -> Advice:
    sense = sense_of(game)
    first_look = [*rate(game, sense, 0)]
    if not first_look:
        return Advice(sense.last_resort(game))
    (best, chance), *others = rate(game, sense, budget, including=first_look[:2]).items()
    if not others:
        return Advice(best, chance)
    runner_up, its_chance = others[0]
    is_close = chance - its_chance <= sense.noise
    return Advice(best, chance, runner_up, its_chance, is_close, edge(game, sense, best, runner_up))
