"""The race's table."""

from cli.screen.race.board import RaceBoard

__all__ = ["RaceBoard"]
