"""The deal of the day: which try counts, the streak, and the lines to share. The logs are its only record."""

from collections.abc import Awaitable, Mapping
from datetime import UTC, date, datetime, timedelta
from random import Random

import engine
from cli.words import CUT_SHORT, TITLES
from cli.words.grammar import counted
from cli.words.listing import FALLS
from engine import CHANCE, Result
from engine.deal import Deal
from netplay.events import DealSummed, Started
from netplay.storage.matches import Summary, list_matches
from netplay.thinking import think
from netplay.trouble import Kind, Trouble

GAMES = ("labyrinth", "race")
SEED = 0
"""For the bots, so that everyone meets the same rival."""


def today() -> date:
    return datetime.now(UTC).date()


def read_date(typed: str | None) -> str:
    try:
        return (today() if typed is None else date.fromisoformat(typed.strip())).isoformat()
    except ValueError:
        raise Trouble(Kind.USAGE, f"{typed!r} is not a date. Write it as in {today()}.") from None


def first_tries() -> dict[tuple[str, str], Summary]:
    """By date and game."""
    return {(each.daily, each.game): each for each in list_matches() if each.daily and each.seat is not None}


def streak(tries: Mapping[tuple[str, str], Summary]) -> int:
    """Days in a row, up to today or yesterday, on which I began that day's deal and played it out."""
    days = {
        day
        for (day, _), each in tries.items()
        if each.result
        and each.result.reason not in CUT_SHORT
        and str(each.date.astimezone(UTC).date()) == day
    }
    last = today() if str(today()) in days else today() - timedelta(1)
    return next(back for back in range(len(days) + 1) if str(last - timedelta(back)) not in days)


def phrase(game: str, result: Result) -> str:
    """From the player's seat. It names no card, and no cause."""
    if result.reason in CUT_SHORT:
        return "gave up"
    if game == "labyrinth":
        deed = "slew the Dragon" if result.winner == 0 else "fell"
        return f"{deed} with {counted(sum(result.scores), 'point')}"
    verb = {0: "won", 1: "lost", None: "drew"}[result.winner]
    return f"{verb} before the end" if result.reason in FALLS else "{} {} to {}".format(verb, *result.scores)


def sum_up(started: Started) -> Awaitable[DealSummed] | None:
    return _sum_up(started, started.daily) if started.daily else None


async def _sum_up(started: Started, day: str) -> DealSummed:
    game = started.game.name
    tries = first_tries()
    first, days = tries.get((day, game)), streak(tries)
    hard, is_first = await think(play_hard, game, day), first is not None and first.log == started.log
    lines = [f"Deepdraft, the deal of {day}: {TITLES[game]}."]
    if first and first.result:
        how = " I had help." if first.is_helped else ""
        lines.append(f"{'I' if is_first else 'On my first try I'} {phrase(game, first.result)}.{how}")
    lines += [f"The hard bot {phrase(game, hard)}.", f"My streak: {counted(days, 'day')}."]
    return DealSummed(tuple(lines), is_first, days, hard)


def play_hard(name: str, day: str) -> Result:
    """The hard bot in the player's seat, as `daily --bot hard` plays it."""
    from engine import bots

    game, deal, number = engine.new(name), Deal(day), 0
    while not game.result:
        if game.actor == CHANCE:
            game.apply(game.dealt(deal))
        else:
            number += 1
            game.apply(bots.choose(game, "normal" if game.actor else "hard", Random(f"{SEED}/{number}")))
    return game.result
