"""A choice is a mistake only when a quick look, a deep look and a trial with dice all say so."""

from dataclasses import dataclass

from engine.bots.search import Ratings, rate
from engine.bots.senses import sense_of
from engine.game import Game
from engine.review.comparison import Edge, edge, proves_better

DEEP_LOOK = 4_000


@dataclass(frozen=True, slots=True)
class Mistake:
    better: str
    chance_if_better: float
    chance_as_played: float
    """Both are the chooser's, before any die is thrown."""
    edge: Edge | None

    @property
    def cost(self) -> float:
        return self.chance_if_better - self.chance_as_played


def find_mistake(game: Game, action: str) -> Mistake | None:
    sense = sense_of(game)
    if _loss(rate(game, sense, 0, including=[action]), action) <= sense.margin / 2:
        return None
    ratings = rate(game, sense, DEEP_LOOK, including=[action])
    better = next(iter(ratings))
    if _loss(ratings, action) <= sense.margin or not proves_better(game, sense, better, action):
        return None
    return Mistake(better, ratings[better], ratings[action], edge(game, sense, better, action))


def _loss(ratings: Ratings, action: str) -> float:
    return max(ratings.values()) - ratings[action] if ratings else 0
