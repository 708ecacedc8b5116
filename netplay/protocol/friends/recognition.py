"""Finds out who the rival of a match is, and notes the match against that friend.

Each player has a lasting X25519 key, and two players' secret comes from their two keys. A card in each
greeting or letter carries that key, so neither a log nor a ticket shows it.

Invariants:
- A card counts only with a proof that its sender holds the key, made for this match and this seat.
- Nothing here can stop a match.
"""

from engine import Result
from netplay.events import Ended, RivalRecognised, RivalUnproven, Started, TableEvent
from netplay.protocol.core.effects import RememberFriend
from netplay.protocol.core.session import Session
from netplay.protocol.format import crypto, limits
from netplay.protocol.format.friend_records import Friend, FriendMatch
from netplay.protocol.friends.book import FriendBook, ended, tally
from netplay.protocol.log import header
from netplay.protocol.match.seated import Seated
from netplay.trouble import Kind

_KEY_BYTES = 32


def friend_from(mine: crypto.Exchange, their_key: bytes, name: str) -> Friend:
    """Both ends work out the same secret from their lasting keys, every time that they meet."""
    keys, shared = sorted((mine.public, their_key)), mine.secret_with(their_key)
    assert shared
    return Friend(crypto.derive(shared + b"".join(keys), "friend secret"), keys.index(mine.public), name)


def proof(shared: bytes, match_id: bytes, seat: int) -> bytes:
    """`shared` is the X25519 result of the sender's lasting key and the receiver's key for this match."""
    return crypto.digest("friend proof", shared, match_id, bytes([seat]))


class Recognition:
    """Follows one table across its rematches. `rival` is given if the room was a friend's."""

    _peer: Seated

    def __init__(self, session: Session, book: FriendBook, rival: Friend | None = None) -> None:
        self._session, self._book, self._rival = session, book, rival
        self._is_judged = False
        session.observers.append(self._on_shown)

    @property
    def rivals_devices(self) -> list[Friend]:
        """Empty until the rival is known as a friend."""
        return self._book.devices_of(self._rival) if self._rival else []

    @property
    def _rivals_name(self) -> str:
        return self._peer.ledger.names[1 - self._peer.seat]

    def _on_shown(self, event: TableEvent) -> None:
        if isinstance(event, Started):
            self._begin(next(part for part in reversed(self._session.parts) if isinstance(part, Seated)))
        elif isinstance(event, Ended) and self._rival:
            self._remember(self._rival, event.result)

    def _begin(self, peer: Seated) -> None:
        self._peer, ledger = peer, peer.ledger
        if noted := self._book.matches.get(ledger.match_id):
            self._rival = self._book.friends[noted.friend]
        if self._book.identity:
            lasting = crypto.Exchange(self._book.identity)
            shared = lasting.secret_with(crypto.exchange_key(ledger.header.keys[1 - peer.seat]))
            peer.cards.mine = shared and lasting.public + proof(shared, ledger.match_id, peer.seat)
            peer.cards.on_rivals = lambda card: self._judge(card, lasting)
        self._is_judged = self._rival is not None
        if self._rival:
            self._recognise(self._rival._replace(name=self._rivals_name))

    def _judge(self, card: bytes | None, lasting: crypto.Exchange) -> None:
        if self._is_judged:
            return
        self._is_judged, peer, name = True, self._peer, self._rivals_name
        if card is None:
            if namesake := self._book.namesake(name):
                peer.show(RivalUnproven(namesake.name))
            return
        key = card[:_KEY_BYTES]
        shared = peer.keys.exchange.secret_with(key)
        if not shared or card != key + proof(shared, peer.ledger.match_id, 1 - peer.seat):
            posed = f"{name} showed a friend's key without proof that it is theirs, and is not remembered."
            peer.warn(Kind.FORGERY, f"{posed} Play goes on.")
        elif key != lasting.public:  # Two windows that share a home folder are one player.
            met = friend_from(lasting, key, name)
            earlier = (
                friend_from(crypto.Exchange(seed), key, name) for seed in self._book.earlier_identities
            )
            self._recognise(
                met, None if self._book.knows(met) else next(filter(self._book.knows, earlier), None)
            )

    def _recognise(self, met: Friend, was: Friend | None = None) -> None:
        """`met` has the name that they play under today."""
        book, match_id = self._book, self._peer.ledger.match_id
        is_new = not book.knows(was or met)
        if is_new and len(book.friends) >= limits.FRIENDS:
            full = (
                f"{met.name} is not remembered, since you have {limits.FRIENDS} friends, which is the most."
            )
            self._peer.warn(Kind.FILE, f"{full} Forget one to make room. Play goes on.")
            return
        namesake = book.namesake(met.name) if is_new else None
        self._rival = friend = book.meet(met, was) if book.identity else book.friends[met.secret]
        before = tally(match for match in book.matches_with(friend) if match.match_id != match_id)
        self._remember(friend, self._peer.ledger.result, is_new=is_new, was=was)
        self._peer.show(RivalRecognised(friend.name, is_new, before, namesake.name if namesake else None))

    def _remember(
        self, friend: Friend, result: Result | None, *, is_new: bool = False, was: Friend | None = None
    ) -> None:
        if not self._book.identity:
            return
        ledger = self._peer.ledger
        noted = self._book.matches.get(ledger.match_id)
        date = noted.date if noted else int(self._session.date())
        match = FriendMatch(
            friend.secret, ledger.match_id, header.game_name(ledger.header), date, self._peer.seat
        )
        self._book.note(match := ended(match, result))
        self._peer.save(RememberFriend(match, friend, is_new, was))
