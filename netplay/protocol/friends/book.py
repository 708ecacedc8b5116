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
from netplay.protocol.format.friend_records import Friend, FriendMatch, OtherDevice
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
    other_devices: dict[bytes, OtherDevice] = field(default_factory=dict)
    """By secret. A friend's own entry is of the device that I last met."""
    earlier_identities: list[bytes] = field(default_factory=list)
    """Those that a restored backup has replaced. Friends of those days are still known by them."""

    def knows(self, friend: Friend) -> bool:
        return friend.secret in self.friends or friend.secret in self.other_devices

    def owner_of(self, secret: bytes) -> Friend | None:
        device = self.other_devices.get(secret)
        return self.friends.get(device.friend if device else secret)

    def devices_of(self, friend: Friend) -> list[Friend]:
        others = (each for each in self.other_devices.values() if each.friend == friend.secret)
        return [friend, *(Friend(each.secret, each.side, friend.name) for each in others)]

    def merge(self, kept: Friend, other: Friend) -> None:
        """`other` becomes a device of `kept`, who gets their matches."""
        self.friends = {secret: each for secret, each in self.friends.items() if secret != other.secret}
        self.friends[kept.secret] = kept
        self.other_devices.pop(kept.secret, None)
        for device in self.devices_of(other):
            self.other_devices[device.secret] = OtherDevice(kept.secret, device.secret, device.side)
        for match in self.matches_with(other):
            self.note(match._replace(friend=kept.secret))

    def absorb(self, other: "FriendBook") -> None:
        """I take the other's identity, so that its friends know me on this device too."""
        seeds = [*self.earlier_identities, self.identity, *other.earlier_identities]
        self.identity = other.identity or self.identity
        self.earlier_identities = [seed for seed in dict.fromkeys(seeds) if seed and seed != self.identity]
        for theirs in other.friends.values():
            devices = other.devices_of(theirs)
            friend = next(filter(None, (self.owner_of(each.secret) for each in devices)), None) or self.add(
                theirs
            )
            for device in devices:
                if not self.knows(device):
                    self.other_devices[device.secret] = OtherDevice(friend.secret, device.secret, device.side)
        for match in other.matches.values():
            mine = self.matches.get(match.match_id)
            if not mine or (match.reason and not mine.reason):
                self.note(match._replace(log=(mine and mine.log) or match.log))
        self.matches = dict(sorted(self.matches.items(), key=lambda item: item[1].date))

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

    def meet(self, friend: Friend, was: Friend | None = None) -> Friend:
        """As `add`, and one who had no real name takes the one that they now give."""
        if (was or friend.secret in self.other_devices) and (owner := self.owner_of((was or friend).secret)):
            self.merge(friend._replace(name=owner.name), owner)
        known = self.friends.get(friend.secret)
        if known and is_real_name(friend.name) and not is_real_name(known.name):
            self.friends[friend.secret] = known._replace(name=self._free_name(friend.name))
        return self.add(friend)

    def note(self, match: FriendMatch) -> None:
        """Adds or updates a match, unless its friend has been forgotten."""
        if friend := self.owner_of(match.friend):
            self.matches[match.match_id] = match._replace(friend=friend.secret)

    def forget(self, friend: Friend) -> None:
        for device in self.devices_of(friend):
            self.other_devices.pop(device.secret, None)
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
