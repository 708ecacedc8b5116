"""Escape and death."""

from typing import Final

from engine.game import Result
from engine.race.events import Died, Escaped
from engine.race.position import Position
from engine.race.scoring import score

UNDECIDED: Final = Result(None, (0, 0), "undecided")


def escape(race: Position) -> None:
    player = race.player
    player.extra_turns = 0
    race.events.append(Escaped(player.seat, first=race.first_out is None))
    if race.first_out is None:
        race.first_out = player.seat
    else:
        race.finish(by_score(race))


def by_score(race: Position) -> Result:
    """The higher total wins, and equal totals go to the first player out."""
    totals = (score(race, 0).total, score(race, 1).total)
    winner = race.first_out if totals[0] == totals[1] else totals.index(max(totals))
    return Result(winner, totals, "score")


def die(race: Position, killer: str) -> None:
    race.events.append(Died(race.player.seat, killer))
    race.finish(Result(race.rival.seat, (0, 0), "death"))
