"""My record against each rival, my best solitaires, and what my mistakes cost."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from cli.app import daily
from cli.app.notebook import Notebook, Slip, my_matches, part_of
from cli.app.prompts import Bar, Document, Heading, Job
from cli.words import CUT_SHORT, TITLES
from cli.words.grammar import counted
from cli.words.listing import best_scores, bot_in
from cli.words.slips import kind_of
from netplay.storage import friends
from netplay.storage.matches import Summary, list_matches
from netplay.thinking import Progress

_MATCHES_PLOTTED, _LONGEST_BAR = 10, 24


class Record(NamedTuple):
    game: str
    rival: str | None
    """A bot's level or a friend's name."""
    is_a_bot: bool
    played: int
    wins: int


def records() -> list[Record]:
    """A claim counts for nothing, nor does a game with help. A friend's matches outlive their logs."""
    book = friends.load().book
    results = [
        (each.game, book.friends[each.friend].name, False, each.winner == each.seat)
        for each in book.matches.values()
        if each.reason not in (None, "abandoned")
    ] + [
        (each.game, bot_in(each), bool(bot_in(each)), each.result.winner == each.seat)
        for each in my_matches()
        if each.result and each.result.reason != "abandoned"
        if not (each.is_helped or each.match_id in book.matches)
    ]
    played, wins = (Counter(each[:3] for each in results if each[3] or not only) for only in (False, True))
    return [Record(*key, count, wins[key]) for key, count in sorted(played.items(), key=str)]


async def studied(progress: Progress) -> list[tuple[Summary, list[Slip]]]:
    """My latest matches that were played out, the oldest first."""
    played_out = (each for each in my_matches() if each.result and each.result.reason not in CUT_SHORT)
    book, latest = Notebook.load(), list(islice(played_out, _MATCHES_PLOTTED))[::-1]
    return [
        (each, await book.study(each, part_of(progress, n, len(latest)))) for n, each in enumerate(latest)
    ]


def commonest(found: Iterable[tuple[Summary, list[Slip]]]) -> tuple[str, int] | None:
    kinds = Counter(kind_of(slip.played, slip.better) for _, slips in found for slip in slips)
    return next(iter(kinds.most_common(1)), None)


def lines(found: list[tuple[Summary, list[Slip]]]) -> list[str]:
    told = [
        *_section("Wins", map(_record_line, records())),
        *_section("Your best solitaires", _bests()),
    ]
    if days := daily.streak(daily.first_tries()):
        told += _section("The deal of the day", [f"Your streak is {counted(days, 'day')}."])
    told += _section("The chance of winning that your mistakes threw away", _plot(found))
    if most := commonest(found):
        told += _section(
            "Your commonest mistake", [f"{most[0][0].upper()}{most[0][1:]}: {counted(most[1], 'time')}."]
        )
    return told[:-1] or ["You have finished no match yet."]


def show() -> Job:
    async def gather(progress: Progress) -> Document:
        return Document("Your record", lines(await studied(progress)))

    return Job("Your record", "Reviewing your latest matches", gather)


def _section(heading: str, rows: Iterable[str]) -> list[str]:
    return [Heading(heading), *listed, ""] if (listed := list(rows)) else []


def _record_line(record: Record) -> str:
    rival = f"the {record.rival} bot" if record.is_a_bot else record.rival or "others"
    against = "" if record.game == "labyrinth" else f" against {rival}"
    return f"{TITLES.get(record.game, record.game)}{against}: {record.wins} won of {record.played}"


def _bests() -> Iterator[str]:
    matches = list_matches()
    for as_written in (False, True):
        for level, score in sorted(best_scores(matches, as_written=as_written).items()):
            yield f"On {level}{', as written' * as_written}: {counted(score, 'point')}"


def _plot(found: list[tuple[Summary, list[Slip]]]) -> Iterator[str]:
    costs = [round(100 * sum(slip.cost for slip in slips)) for _, slips in found]
    for (match, _), cost in zip(found, costs, strict=True):
        bar = "#" * -(-cost * _LONGEST_BAR // max(*costs, _LONGEST_BAR))
        told = f"{bar} {cost}%" if cost else "no clear mistake"
        rivals = "".join(f" against {name}" for seat, name in enumerate(match.names) if seat != match.seat)
        yield Bar(f"{match.date:%Y-%m-%d}  {told}, in {TITLES[match.game]}{rivals}")
