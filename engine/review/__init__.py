"""Hints and the review of a match, both worked out with the bots' search."""

from engine.review.advice import Advice, advise
from engine.review.comparison import Edge
from engine.review.match import Cause, Moment, Review, review
from engine.review.mistakes import Mistake

__all__ = ["Advice", "Cause", "Edge", "Mistake", "Moment", "Review", "advise", "review"]
