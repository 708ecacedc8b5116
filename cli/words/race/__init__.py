"""The race in words."""

from cli.words.race.teller import RaceTeller

__all__ = ["RaceTeller"]
