"""A series that was left between two matches. Its last log gives the score and the terms of the next."""

from datetime import datetime, timedelta
from itertools import islice

from cli.requests import HostRequest, PlayRequest, ResumeRequest
from cli.words.listing import bot_in
from netplay.protocol.log.ledger import ABANDONED
from netplay.series import Series
from netplay.storage import friends, matches
from netplay.storage.matches import Summary

_MATCHES_SEARCHED, _WAITS_FOR = 20, timedelta(days=14)


def score_after(match: Summary) -> Series | None:
    """None unless the match was mine, and has left its series undecided."""
    if not (match.series and match.result) or match.result.reason == ABANDONED or match.seat is None:
        return None
    after = match.series.after(match.result.winner)
    return after if after.winner is None else None


def waiting(now: datetime) -> list[Summary]:
    """The last match of each, the latest first. A later series between the same two takes its place."""
    recent = [each for each in islice(matches.last_played_first(), _MATCHES_SEARCHED) if each.series]
    last: dict[object, Summary] = {}
    for each in sorted(recent, key=lambda each: (each.date, each.series), reverse=True):
        last.setdefault((friend_in(each) or frozenset(each.names), each.game, each.local), each)
    return [each for each in last.values() if score_after(each) and now - left_at(each) < _WAITS_FOR]


def friend_in(match: Summary) -> str | None:
    """By my name for them, which may not be the one that they played under."""
    if match.is_invitation:
        return match.names[1] or None
    book = friends.load().book
    return book.friends[noted.friend].name if (noted := book.matches.get(match.match_id)) else None


def left_at(match: Summary) -> datetime:
    note = matches.last_note(match.log)
    return (note and note.date) or match.date


def next_match(last: Summary) -> HostRequest | PlayRequest | ResumeRequest:
    """Either player may host. Live, two friends who invite each other at once meet."""
    if not last.sealed:
        return ResumeRequest(last.log)  # Its log may lack the result, and its table offers the next match.
    if last.local:
        return PlayRequest(last.game, after=last.log, rival=bot_in(last) or "human")
    return HostRequest(last.game, after=last.log, days=last.days, friend=friend_in(last))
