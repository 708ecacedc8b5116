"""My games: a row for each unfinished match, their order, and what is said before a match is deleted."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from cli.words import shown_names
from cli.words.grammar import counted
from cli.words.listing import describe_match, outcome, title
from netplay.protocol.friends.book import FriendBook
from netplay.storage.matches import Summary
from netplay.storage.ongoing import Ongoing, list_ongoing

TITLE = "My games"
ABOUT = "Your unfinished matches. Those that wait for you come first."
_UNITS = {"day": timedelta(days=1), "hour": timedelta(hours=1), "minute": timedelta(minutes=1)}


@dataclass(frozen=True)
class Row:
    match: Summary
    rival: str
    game: str
    to_move: Literal["me", "rival"]
    ago: str
    is_rival_here: bool | None = None
    """None unless the match is open, and a relay is up."""
    has_ended: bool = False
    unread_lines: int = 0

    @property
    def whose_move(self) -> str:
        return "match over" if self.has_ended else "your move" if self.to_move == "me" else "their move"

    @property
    def who(self) -> str:
        return self.rival + {True: " is here", False: " is away", None: ""}[self.is_rival_here]

    @property
    def details(self) -> str:
        chat = f", {counted(self.unread_lines, 'new message')}" if self.unread_lines else ""
        return f"{self.game}, {outcome(self.match) if self.has_ended else self.ago}{chat}"

    def __str__(self) -> str:
        return f"{self.rival}, {self.game}: " + ", ".join(filter(None, (self.whose_move, self.ago)))


def rows(now: datetime | None = None) -> list[Row]:
    """Those that wait for me, and then the others. In each group the one played last comes first."""
    ordered = sorted(list_ongoing(), key=lambda each: not each.is_my_move)
    return [_row(each, now or datetime.now()) for each in ordered]


def ended_row(match: Summary) -> Row:
    return Row(match, _rival(match), title(match), "me", "", has_ended=True)


def waiting(games: Sequence[Row]) -> str:
    """What the menu says beside the title."""
    count = sum(row.to_move == "me" for row in games)
    return f"{count or 'none'} {'waits' if count < 2 else 'wait'} for you"


def by_friend(book: FriendBook) -> dict[str, Row]:
    """My first row with each friend who has one, by their name."""
    return {
        book.friends[noted.friend].name: row
        for row in reversed(rows())
        if (noted := book.matches.get(row.match.match_id))
    }


def about_deleting(match: Summary) -> str:
    lost = "Its log will be erased for good"
    if match.has_keys:
        lost += ", so it can never be finished" + ("" if match.local else ". Your rival is not told")
    return f"{describe_match(match)}. {lost}."


def _row(ongoing: Ongoing, now: datetime) -> Row:
    match = ongoing.summary
    to_move: Literal["me", "rival"] = "me" if ongoing.is_my_move else "rival"
    return Row(match, _rival(match), title(match), to_move, _ago(now - ongoing.played))


def _rival(match: Summary) -> str:
    return next((name for seat, name in enumerate(shown_names(match.names)) if seat != match.seat), "Alone")


def _ago(time: timedelta) -> str:
    spans = (f"{counted(time // span, unit)} ago" for unit, span in _UNITS.items() if time >= span)
    return next(spans, "just now")
