"""Where a match was won and lost, and what to do now: the bots' judgement, put to a player's use."""

from engine.review.advice import Advice, advise
from engine.review.comparison import Edge
from engine.review.match import Cause, Moment, Review, Step, review
from engine.review.mistakes import Mistake, find_mistake

__all__ = [
    "Advice",
    "Cause",
    "Edge",
    "Mistake",
    "Moment",
    "Review",
    "Step",
    "advise",
    "find_mistake",
    "review",
]
