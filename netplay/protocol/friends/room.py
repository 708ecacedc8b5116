"""Pairing with a friend. Their secret takes the place of the code, so one round trip is enough:

    joiner -> seat request        host -> seat reply        joiner -> ready

A host also says, within the idle budget, that its room is open. If both friends host, side 1 asks for a seat
in side 0's room, and closes its own once it has one. Side 0 never asks while hosting, so there is one match.
"""

from collections.abc import Callable

from netplay.events import FriendInvited, JoinAdvanced, Stage
from netplay.protocol.core.session import Part, Session
from netplay.protocol.core.timers import RateLimit
from netplay.protocol.format import codec, crypto, limits
from netplay.protocol.format.codec import Malformed, Record
from netplay.protocol.format.friend_records import (
    Friend,
    RoomClosed,
    RoomOpen,
    RoomQuery,
    SeatReply,
    SeatRequest,
)
from netplay.protocol.format.messages import Introduction, MatchWelcome, OtherRules
from netplay.protocol.friends.rendezvous import Rendezvous
from netplay.protocol.log import header
from netplay.protocol.log.match_keys import MatchKeys
from netplay.protocol.match import joiner
from netplay.protocol.match.seat_state import SeatState
from netplay.protocol.pairing.seating import Seating, introduce
from netplay.trouble import Kind, Trouble

ANNOUNCE_EVERY = 10.5
"""A little longer than MQTT's idle gap. It grows with the relays' slowness."""
_WAIT_FOR_A_ROOM = 30.0


class FriendHost(Part):
    """A room that only one friend can find or enter."""

    def __init__(
        self, session: Session, friend: Friend, terms: header.Terms, name: str, known_as: str | None = None
    ) -> None:
        """`known_as` is the name that the friend has for me, where that may not be today's."""
        super().__init__(session)
        self._friend, self._name, self._known_as = friend, name, known_as or name
        self._open = RoomOpen(friend.side, terms.game.name)
        self._rendezvous = Rendezvous(session, friend, self._on_message)
        self._seating = Seating(session, terms, name, self.close)
        self._replies: dict[bytes, SeatReply] = {}
        self._request: _Request | None = None
        self._answers = RateLimit(session, per_second=1, burst=8)
        self._announce = self.repeater(self._on_late, slowest=ANNOUNCE_EVERY)
        self._give_up = self.deadline(self._on_timeout)

    def on_relay_up(self, relay: str) -> None:
        if not self._announce.is_set:
            self._give_up.set(self.session.timeout)
            self.show(FriendInvited(self._friend.name, self._known_as))
        self._announce.start()
        self._rendezvous.post(self._open)

    def leave(self) -> None:
        self.close()

    def close(self) -> None:
        self._rendezvous.post(RoomClosed(self._friend.side))
        self._rendezvous.close()
        super().close()

    def _on_late(self) -> None:
        self._rendezvous.post(self._open, idle=self._announce.is_idle)

    def _on_message(self, relay: str, message: Record) -> None:
        if isinstance(message, SeatReply) and self._request:
            self._request.take(relay, message, self._give_way)
        elif self._answers.allows() and (answer := self._answer(message)):
            self._rendezvous.post(answer, (relay,))

    def _answer(self, message: Record) -> Record | None:
        match message:
            case SeatRequest():
                return self._replies.get(message.exchange) or self._reply_to(message)
            case RoomOpen() if self._friend.side == 1:
                self._request = self._request or _Request(self.session, self._friend, self._name)
                return self._request.message
            case RoomOpen() | RoomQuery():
                return self._open
        return None

    def _reply_to(self, request: SeatRequest) -> SeatReply:
        introduction = codec.unpack_as(Introduction, request.introduction)
        exchange = crypto.Exchange(self.session.entropy(32))
        box = _reply_box(self._friend, exchange, request.exchange)
        encrypted = box.encrypt(codec.pack(self._seating.welcome(introduction)), self.session.entropy)
        if len(self._replies) >= limits.OPEN_INVITATIONS:
            del self._replies[next(iter(self._replies))]
        reply = SeatReply(self._friend.side, request.exchange, exchange.public, encrypted)
        self._replies[request.exchange] = reply
        return reply

    def _give_way(self) -> None:
        self._seating.withdraw()
        self.close()

    def _on_timeout(self) -> None:
        self.close()
        raise Trouble(
            Kind.TIMEOUT,
            f"{self._friend.name} did not join within {self.session.timeout:g} seconds. "
            "Host again when they are ready.",
        )


class FriendJoiner(Part):
    """Asks a friend for a seat until their room answers."""

    def __init__(self, session: Session, friend: Friend, name: str, *, may_resume: bool = False) -> None:
        """`may_resume`: a match of ours is unfinished, and someone who asks in vain may have meant that."""
        super().__init__(session)
        self._friend, self._may_resume = friend, may_resume
        self._request = _Request(session, friend, name)
        self._rendezvous = Rendezvous(session, friend, self._on_message)
        self._answers = RateLimit(session, per_second=1, burst=4)
        self._repeat = self.repeater(self._ask, slowest=ANNOUNCE_EVERY)
        self._give_up = self.deadline(self._on_timeout)
        self._room_was_heard = False

    def on_relay_up(self, relay: str) -> None:
        if not self._give_up.is_set:
            self._give_up.set(self.session.timeout or _WAIT_FOR_A_ROOM)
            self.show(JoinAdvanced(Stage.CALLING))
        self._repeat.start()
        self._ask()

    def close(self) -> None:
        self._rendezvous.close()
        super().close()

    def _ask(self) -> None:
        self._rendezvous.post(self._request.message, idle=self._repeat.is_idle)

    def _on_message(self, relay: str, message: Record) -> None:
        if isinstance(message, SeatReply):
            self._request.take(relay, message, self.close)
        elif isinstance(message, RoomOpen) and self._answers.allows():
            self._room_was_heard = True
            self._rendezvous.post(self._request.message, (relay,))

    def _on_timeout(self) -> None:
        name = self._friend.name
        if self._room_was_heard:
            raise Trouble(
                Kind.NO_ROOM,
                f"{name} has a room open, but its welcome never came. They may have left, or this relay may "
                "refuse large messages. Try again, or on another relay.",
            )
        unfinished = f" To go on with your unfinished match with {name}, resume it."
        raise Trouble(
            Kind.NO_ROOM,
            f"{name} has no room open for you. Ask them to invite you, or invite them. If they have, check "
            "that you both use the same relays and have the right date, or meet by a code again."
            + (unfinished if self._may_resume else ""),
        )


class _Request:
    """My request for a seat, and what to do with its reply."""

    def __init__(self, session: Session, friend: Friend, name: str) -> None:
        self._session, self._friend, self._name = session, friend, name
        self._keys, self._exchange = MatchKeys.fresh(session.entropy), crypto.Exchange(session.entropy(32))
        self.message = SeatRequest(
            friend.side, self._exchange.public, codec.pack(introduce(name, self._keys))
        )

    def take(self, relay: str, reply: SeatReply, before_sitting: Callable[[], None]) -> None:
        if reply.request != self._exchange.public:
            return
        box = _reply_box(self._friend, self._exchange, reply.exchange)
        match codec.unpack(box.decrypt(reply.encrypted) or b""):
            case MatchWelcome(protocol=version) if version != limits.PROTOCOL_VERSION:
                raise Trouble(Kind.VERSION, header.other_protocol(version, self._friend.name))
            case MatchWelcome(raw_header, match_key):
                ledger = joiner.read_terms(raw_header, self._name, self._keys)
                before_sitting()
                self._session.relay_choice.heard_first_on(relay, self._session.now)
                joiner.take_seat(self._session, SeatState(ledger, self._keys, match_key))
            case OtherRules(game, version):
                raise Trouble(
                    Kind.VERSION, header.other_rules(header.Rules(game, version), self._friend.name)
                )


def _reply_box(friend: Friend, mine: crypto.Exchange, theirs: bytes) -> crypto.Box:
    """The fresh exchange keeps old matches closed to someone who later steals the friends' secret."""
    shared = mine.secret_with(theirs)
    if shared is None:
        raise Malformed("its exchange key is one that anyone could guess")
    return crypto.Box(friend.secret + shared, "friend reply")
