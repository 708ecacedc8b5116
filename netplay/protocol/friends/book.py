"""My friends and our matches, as plain data. A friend is known by a secret, and never by a name."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import count

from engine import Result
from netplay.events import Tally
from netplay.protocol.format import limits
from netplay.protocol.format.friend_records import Friend, FriendMatch
from netplay.protocol.log.ledger import ABANDONED
from untrusted.text import clean

_NAMELESS = "Friend"
_NO_REAL_NAME = re.compile(r"((Host|Guest|Friend)( \d+)?)?")
_LOOK_ALIKES = str.maketrans("авекмнорстухѕјіαβεζηικμνορτυχ", "abekmhopctyxsjiabezhikmnoptyx")


@dataclass
class FriendBook:
    identity: bytes | None = None
    """My lasting secret. It is None while no new friend may be made."""
    friends: dict[bytes, Friend] = field(default_factory=dict)
    """By secret."""
    matches: dict[bytes, FriendMatch] = field(default_factory=dict)
    """By match id, in the order that they began."""

    def named(self, name: str) -> Friend | None:
        """Letter case does not matter."""
        return next((each for each in self.friends.values() if _folded(each.name) == _folded(name)), None)

    def namesake(self, name: str) -> Friend | None:
        """The friend whose name a reader could take this one for."""
        shape = _shape(name)
        return next((each for each in self.friends.values() if _shape(each.name) == shape), None)

    def latest_first(self) -> list[Friend]:
        secrets = [*(match.friend for match in reversed(self.matches.values())), *self.friends]
        return [self.friends[secret] for secret in dict.fromkeys(secrets)]

    def matches_with(self, friend: Friend) -> list[FriendMatch]:
        return [match for match in self.matches.values() if match.friend == friend.secret]

    def has_unfinished_match_with(self, friend: Friend) -> bool:
        return any(match.reason is None for match in self.matches_with(friend))

    def add(self, friend: Friend) -> Friend:
        """The friend as the book has them. A new one whose name is taken gets another, as in "Ada 2"."""
        if friend.secret not in self.friends:
            self.friends[friend.secret] = friend._replace(name=self._free_name(friend.name))
        return self.friends[friend.secret]

    def meet(self, friend: Friend) -> Friend:
        """As `add`, and one who had no real name takes the one that they now give."""
        known = self.friends.get(friend.secret)
        if known and is_real_name(friend.name) and not is_real_name(known.name):
            self.friends[friend.secret] = known._replace(name=self._free_name(friend.name))
        return self.add(friend)

    def note(self, match: FriendMatch) -> None:
        """Adds or updates a match, unless its friend has been forgotten."""
        if match.friend in self.friends:
            self.matches[match.match_id] = match

    def forget(self, friend: Friend) -> None:
        self.friends.pop(friend.secret, None)
        self.matches = {key: match for key, match in self.matches.items() if match.friend != friend.secret}

    def _free_name(self, wanted: str) -> str:
        stem = clean(wanted, limits.NAME_CHARACTERS) or _NAMELESS
        taken = {_shape(each.name) for each in self.friends.values()}
        if _shape(stem) not in taken:
            return stem
        numbered = (f"{clean(stem, limits.NAME_CHARACTERS - len(f' {n}'))} {n}" for n in count(2))
        return next(name for name in numbered if _shape(name) not in taken)


def is_real_name(name: str) -> bool:
    """False for what a player is called who has given none."""
    return not _NO_REAL_NAME.fullmatch(name)


def ended(match: FriendMatch, result: Result | None) -> FriendMatch:
    if result is None:
        return match
    return match._replace(winner=result.winner, scores=tuple(result.scores), reason=result.reason)


def tally(matches: Iterable[FriendMatch]) -> Tally:
    score = Tally()
    for match in matches:
        if match.reason is not None:
            score = with_result(score, match.seat, match.winner, match.reason)
    return score


def with_result(score: Tally, my_seat: int, winner: int | None, reason: str) -> Tally:
    if reason == ABANDONED and winner is None:
        return score
    mine, theirs = ("my_claims", "their_claims") if reason == ABANDONED else ("wins", "losses")
    column = "draws" if winner is None else mine if winner == my_seat else theirs
    return replace(score, **{column: getattr(score, column) + 1})


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", clean(name)).casefold().split())


@lru_cache(2 * limits.FRIENDS)
def _shape(name: str) -> str:
    """Without what is invisible, and with the commonest look-alike letters made the same."""
    visible = "".join(character for character in _folded(name) if unicodedata.category(character) != "Cf")
    return visible.translate(_LOOK_ALIKES)
