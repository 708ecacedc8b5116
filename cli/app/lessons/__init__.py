"""Learn to Play: a short guided game of each kind, on the real engine with fixed rolls."""

from cli.app.lessons.coach import LESSONS, Coach
from cli.app.lessons.script import Exercise, Saying

__all__ = ["LESSONS", "Coach", "Exercise", "Saying"]
