"""My games: a row for each unfinished match, their order, and what is said before a match is deleted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Literal

from cli.app import series
from cli.requests import HostRequest, JoinRequest, ResumeRequest, TableRequest
from cli.words import shown_names
from cli.words.grammar import counted
from cli.words.listing import describe_match, outcome, title
from netplay.protocol.format.limits import GAME_NAME_CHARACTERS
from netplay.protocol.friends.book import FriendBook
from netplay.storage import challenges, friends
from netplay.storage.home import absolute
from netplay.storage.matches import Summary, ended_unseen
from netplay.storage.ongoing import Ongoing, list_ongoing
from untrusted.text import clean

TITLE = "My games"
ABOUT = "Your unfinished matches. Those that wait for you come first."
_UNITS = {"day": timedelta(days=1), "hour": timedelta(hours=1), "minute": timedelta(minutes=1)}


@dataclass(frozen=True)
class Row:
    match: Summary
    rival: str
    game: str
    to_move: Literal["me", "rival"] | None
    """None between two matches of a series."""
    ago: str
    is_rival_here: bool | None = None
    """None unless the match is open, and a relay is up."""
    has_ended: bool = False
    is_closed: bool = False
    """It has ended, and has no open table."""
    unread_lines: int = 0
    invitation: str | None = None
    """Of a friend's challenge, which I have yet to accept."""

    @property
    def request(self) -> TableRequest:
        if not self.to_move:
            return series.next_match(self.match)
        return JoinRequest(self.invitation) if self.invitation else ResumeRequest(self.match.log)

    @property
    def whose_move(self) -> str:
        if not self.to_move:
            return "next match"
        if self.match.is_invitation:
            return "challenges you" if self.invitation else "not yet accepted"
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
    """Challenges, then the matches that wait for me, then the others. In each group the latest is first."""
    ordered = sorted(list_ongoing(), key=lambda each: not each.is_my_move)
    now = now or datetime.now()
    found = [*_challenges(now), *(_row(each, now) for each in ordered)]
    invited = {row.rival for row in found if row.match.is_invitation}
    between = (_series_row(each, now) for each in series.waiting(now))
    return found + [row for row in between if row.rival not in invited]


def what_to_resume(request: ResumeRequest) -> TableRequest:
    """A series' next match, if there is no unfinished one, and no ending that the rival has yet to get."""
    now, named = datetime.now(), request.file and absolute(request.file)
    last = next((each for each in series.waiting(now) if named in (None, each.log)), None)
    if not last or last.has_keys or (not named and list_ongoing()):
        return request
    friend = series.friend_in(last)
    challenge = next((row for row in _challenges(now) if row.rival == friend), None)
    chosen = JoinRequest(challenge.invitation or "") if challenge else series.next_match(last)
    chosen = replace(chosen, lan=request.lan) if isinstance(chosen, HostRequest) else chosen
    return replace(chosen, bot=request.bot, rematches=request.rematches)


def ended_row(match: Summary) -> Row:
    return Row(match, _rival(match), title(match), "me", "", has_ended=True)


def ended_rows() -> list[Row]:
    """Of the matches whose ending `check` has collected."""
    return [replace(ended_row(match), is_closed=True) for match in ended_unseen()]


def waiting(games: Sequence[Row]) -> str:
    """What the menu says beside the title."""
    return news(games) or f"{len(games)} under way"


def news(games: Sequence[Row]) -> str:
    moves = sum(row.to_move == "me" and not row.has_ended for row in games)
    ended = sum(row.has_ended for row in games)
    return f"Your move ({moves})" if moves else f"Match over ({ended})" if ended else ""


def by_friend(book: FriendBook) -> dict[str, Row]:
    """My first row with each friend who has one, by their name."""
    found = {}
    for row in reversed(rows()):
        if noted := book.matches.get(row.match.match_id):
            found[book.friends[noted.friend].name] = row
        elif row.match.is_invitation and book.named(row.rival):
            found[row.rival] = row
    return found


def about_deleting(match: Summary) -> str:
    if match.is_invitation:
        return f"{title(match)}. The invitation will be gone for good. Your friend is not told."
    lost = "Its log will be erased for good"
    if match.has_keys:
        lost += ", so it can never be finished" + ("" if match.local else ". Your rival is not told")
    return f"{describe_match(match)}. {lost}."


def _row(ongoing: Ongoing, now: datetime) -> Row:
    match = ongoing.summary
    to_move: Literal["me", "rival"] = "me" if ongoing.is_my_move else "rival"
    return Row(match, _rival(match), title(match), to_move, _ago(now - ongoing.played))


def _series_row(last: Summary, now: datetime) -> Row:
    score, seat = series.score_after(last), last.seat or 0
    assert score
    game = f"{title(last)}, best of {score.best_of} at {score.wins[seat]} to {score.wins[1 - seat]}"
    return Row(last, series.friend_in(last) or _rival(last), game, None, _ago(now - series.left_at(last)))


def _challenges(now: datetime) -> Iterator[Row]:
    waiting = challenges.waiting()
    book = friends.load().book if waiting else FriendBook()
    for path, sender, challenge, invitation in waiting:
        if friend := book.owner_of(sender.secret):
            date, game = datetime.fromtimestamp(challenge.date), clean(challenge.game, GAME_NAME_CHARACTERS)
            match = Summary(path, invitation.pin, date, game, {}, (friend.name, ""), 1, False, None, True)
            match = replace(match, days=invitation.days, is_invitation=True)
            yield Row(match, friend.name, title(match), "me", _ago(now - date), invitation=invitation.text)


def _rival(match: Summary) -> str:
    if match.is_invitation:
        return match.names[1] or "Invitation"
    return next((name for seat, name in enumerate(shown_names(match.names)) if seat != match.seat), "Alone")


def _ago(time: timedelta) -> str:
    spans = (f"{counted(time // span, unit)} ago" for unit, span in _UNITS.items() if time >= span)
    return next(spans, "just now")
