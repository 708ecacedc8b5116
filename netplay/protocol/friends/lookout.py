"""Watches for friends who have a room open for me. It only listens, apart from one idle query a relay."""

from collections.abc import Sequence
from functools import partial

from netplay.events import FriendsWaiting
from netplay.protocol.core.session import Part, Session
from netplay.protocol.format import limits
from netplay.protocol.format.codec import Record
from netplay.protocol.format.friend_records import Friend, RoomClosed, RoomOpen, RoomQuery
from netplay.protocol.friends.rendezvous import Rendezvous
from netplay.protocol.friends.room import ANNOUNCE_EVERY
from untrusted.text import clean

_ANNOUNCEMENTS_MISSED = 3.5


class Lookout(Part):
    def __init__(self, session: Session, friends: Sequence[Friend]) -> None:
        """`friends` has the likeliest first."""
        super().__init__(session)
        self._friends = friends[: limits.FRIENDS_WATCHED]
        self._places = [Rendezvous(session, each, partial(self._on_message, each)) for each in self._friends]
        self._expiries = {each: self.alarm(partial(self._note, each, None)) for each in self._friends}
        self._games: dict[str, str] = {}

    def on_relay_up(self, relay: str) -> None:
        """The budget allows one query, which spares the likeliest friend the wait for an announcement."""
        if self._friends:
            self._places[0].post(RoomQuery(self._friends[0].side), idle=True)

    def _on_message(self, friend: Friend, relay: str, message: Record) -> None:
        if isinstance(message, RoomOpen):
            expiry = self._expiries[friend]
            lasts = _ANNOUNCEMENTS_MISSED * ANNOUNCE_EVERY * self.session.relay_choice.slowness_of(relay)
            expiry.set(max(lasts, expiry.due - self.session.now if expiry.is_set else 0))
            self._note(friend, clean(message.game, limits.GAME_NAME_CHARACTERS))
        elif isinstance(message, RoomClosed):
            self._expiries[friend].clear()
            self._note(friend, None)

    def _note(self, friend: Friend, game: str | None) -> None:
        if self._games.get(friend.name) != game:
            others = {name: other for name, other in self._games.items() if name != friend.name}
            self._games = others if game is None else others | {friend.name: game}
            self.show(FriendsWaiting(self._games))
