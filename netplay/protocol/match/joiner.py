"""The joiner's side of a match: it signs its moves, answers the host's, and checks every step.

An action comes in at `Player.act`, which calls `make_move`. Steps are checked in `Peer`, for both seats.
"""

from collections.abc import Callable
from typing import Any

from netplay.events import JoinAdvanced, Stage
from netplay.protocol.core.effects import DeleteFiles
from netplay.protocol.core.session import Session
from netplay.protocol.format import codec
from netplay.protocol.format.codec import Malformed, Signed
from netplay.protocol.format.messages import LinkReveal, Move, Ready, RematchWelcome, RematchWish, SeatTaken
from netplay.protocol.log import header
from netplay.protocol.log.ledger import HOST, JOINER, Forged, Foul, Ledger
from netplay.protocol.log.match_keys import MatchKeys
from netplay.protocol.match.channel import Channel
from netplay.protocol.match.peer import Peer
from netplay.protocol.match.rematch import Rematch
from netplay.protocol.match.seat_state import SeatState
from netplay.protocol.match.sync import Due
from netplay.trouble import Kind, Trouble

_CONFIRMED_WITHIN = 60.0
_REMATCH_CONFIRMED_WITHIN = 12.0
_HOST_ANSWERS_WITHIN = 2.0


def room_taken() -> Trouble:
    return Trouble(Kind.TAKEN, "That room is taken: someone else joined first. Ask the host to open another.")


def read_terms(raw_header: bytes, name: str, keys: MatchKeys) -> Ledger:
    """The match that the host proposes, if it is one between the two of us. Raises Trouble."""
    try:
        ledger = Ledger(header.read(raw_header))
        offered = ledger.header
        mine = ((name,), (keys.signer.key,), (keys.chain.tip,))
        if offered.local or (offered.names[JOINER:], offered.keys[JOINER:], offered.tips[JOINER:]) != mine:
            raise Malformed("it does not hold your own name, key and dice")
        if offered.keys[HOST] == offered.keys[JOINER]:
            raise Malformed("it gives the host your key")
    except Malformed as error:
        raise Trouble(Kind.CHEAT, f"The host's terms for the match were refused: {error}.") from None
    return ledger


def take_seat(session: Session, seat_state: SeatState) -> "Joiner":
    ledger = seat_state.ledger
    ledger.countersign(codec.sign(Ready(), seat_state.keys.signer, ledger.match_id))
    session.effects.saves.append(seat_state.files(JOINER))
    return Joiner(session, seat_state)


class Joiner(Peer):
    seat = JOINER

    def __init__(self, session: Session, seat_state: SeatState) -> None:
        super().__init__(session, seat_state)
        self._reveal: Signed[LinkReveal] | None = None
        self._ready_since = session.now
        if self.ledger.records or self.turn.last_move or self.ledger.claim:
            self.start()
        else:
            self.show(JoinAdvanced(Stage.CONFIRMING))
            wait = (
                _REMATCH_CONFIRMED_WITHIN * session.slowness if seat_state.is_rematch else _CONFIRMED_WITHIN
            )
            # The host drops a rematch that does not begin, so there is no use in waiting out of view.
            timer = self.alarm if seat_state.is_rematch else self.deadline
            timer(self._give_up_unseated).set(session.timeout or wait)
            self.sync.ready = self.ledger.opening[JOINER]
            self.sync.post_what_is_in_flight()
        self.advance()

    def new_rematch(self) -> Rematch:
        return JoinerRematch(self.session, self.channel, self._start_rematch)

    def in_flight(self) -> list[bytes]:
        if self.ledger.result:
            return []
        if self.turn.concession:
            return [self.turn.concession.raw]
        if not (move := self.turn.pending):
            return []
        return [move.raw if move.message.seat == JOINER else self._reveal_for(move.message).raw]

    def make_move(self, action: str) -> None:
        self.sign_move(self.ledger.trial(action))

    def receive_for_my_seat(self, signed: Signed[Any]) -> None:
        match signed.message:
            case Move():
                self._on_move(signed)
            case SeatTaken():
                self._on_seat_taken(signed)
            case _:
                raise Forged

    def _on_move(self, signed: Signed[Move]) -> None:
        if not (trial := self.receive_move(signed)):
            return
        if not trial.wants_chance:
            raise Foul("asked for dice when none were due")
        if self.turn.last_move and self.turn.last_move.message.number >= signed.message.number:
            self.sync.soon(Due.OWED)
        else:
            self.heard(holding=signed.message.number)
            self.save_move(signed)
            if signed.message.action:
                self.news.announce(HOST, signed.message.action)

    def _reveal_for(self, move: Move) -> Signed[LinkReveal]:
        if not self._reveal or self._reveal.message.number != move.number:
            reveal = LinkReveal(move.number, self.keys.chain.link(move.number))
            self._reveal = codec.sign(reveal, self.keys.signer, self.ledger.reveal_context(move))
        return self._reveal

    def _on_seat_taken(self, signed: Signed[SeatTaken]) -> None:
        self.channel.expect_from_rival(signed)
        if not self.turn.is_seated:
            self.save(DeleteFiles())
            raise room_taken()

    def leave(self) -> None:
        super().leave()
        is_unanswered = self.session.now - self._ready_since > _HOST_ANSWERS_WITHIN * self.session.slowness
        if self._seat_state.is_rematch and is_unanswered and not self.turn.is_seated:
            self.save(DeleteFiles())

    def _give_up_unseated(self) -> None:
        if self._seat_state.is_rematch and not self.turn.is_seated:
            self.drop_the_rematch()
        if not self.turn.is_seated:
            raise Trouble(
                Kind.NO_ROOM,
                "The host stopped answering before the match began. If they saw it start, they can resume: "
                "then join with the same code, or resume if you had none. Otherwise ask them to host again.",
            )

    def _start_rematch(self, seat_state: SeatState) -> None:
        self.close()
        self.point_the_way(seat_state)
        take_seat(self.session, self.chat.carried_into(seat_state._replace(code=self._seat_state.code)))


class JoinerRematch(Rematch):
    def __init__(self, session: Session, channel: Channel, on_welcomed: Callable[[SeatState], None]) -> None:
        super().__init__(session, channel)
        self._on_welcomed = on_welcomed

    def message(self) -> RematchWish:
        return self.wish()

    def hear(self, message: RematchWish | RematchWelcome) -> None:
        super().hear(message)
        if isinstance(message, RematchWelcome) and self.wished and self.session.in_view:
            old = self.channel.ledger
            ledger = read_terms(message.header, old.header.names[JOINER], self.keys)
            due = old.rematch_terms()
            if (ledger.terms.rules, ledger.terms.options) != (due.rules, due.options):
                raise Foul("offered another game as the rematch")
            self._on_welcomed(SeatState(ledger, self.keys, self.match_key(ledger.header.keys[HOST])))
