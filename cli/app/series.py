"""A series that was left between two matches. Its last log gives the score and the terms of the next."""

from dataclasses import replace
from datetime import datetime, timedelta
from itertools import islice

from cli.requests import HostRequest, PlayRequest, ResumeRequest
from cli.words.listing import bot_in
from netplay.protocol.log.ledger import ABANDONED
from netplay.series import Series
from netplay.storage import friends, matches
from netplay.storage.home import absolute
from netplay.storage.matches import Summary
from netplay.storage.ongoing import list_ongoing

_MATCHES_SEARCHED, _WAITS_FOR = 20, timedelta(days=14)


def score_after(match: Summary) -> Series | None:
    """None unless the match was mine, and has left its series undecided."""
    if not (match.series and match.result) or match.result.reason == ABANDONED or match.seat is None:
        return None
    after = match.series.after(match.result.winner)
    return after if after.winner is None else None


def waiting(now: datetime) -> list[Summary]:
    """The last match of each, the latest first. A later series between the same two takes its place."""
    recent = (each for each in islice(matches.last_played_first(), _MATCHES_SEARCHED) if each.series)
    in_order = sorted(recent, key=lambda each: (each.date, each.series))
    last = {(frozenset(each.names), each.game, each.local): each for each in in_order}
    return [
        each for each in reversed(last.values()) if score_after(each) and now - left_at(each) < _WAITS_FOR
    ]


def left_at(match: Summary) -> datetime:
    note = matches.last_note(match.log)
    return (note and note.date) or match.date


def next_match(last: Summary) -> HostRequest | PlayRequest:
    """Either player may open the room, since two friends who invite each other at once meet."""
    if last.local:
        return PlayRequest(last.game, after=last.log, rival=bot_in(last) or "human")
    book = friends.load().book
    noted = book.matches.get(last.match_id)
    return HostRequest(
        last.game, after=last.log, days=last.days, friend=book.friends[noted.friend].name if noted else None
    )


def instead_of(request: ResumeRequest) -> HostRequest | PlayRequest | ResumeRequest:
    """An unfinished match comes first, and so does an ending that the rival has yet to get."""
    if request.file:
        last = matches.summary_of(log := absolute(request.file), matches.seat_of(log))
    else:
        last = None if list_ongoing() else next(iter(waiting(datetime.now())), None)
    if not last or last.has_keys or not score_after(last):
        return request
    return replace(next_match(last), bot=request.bot, rematches=request.rematches)
