"""The host's side of a match: it turns moves into steps.

The joiner's bundles come in at `Peer._on_bundle`, which hands moves on to `receive_for_my_seat`.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from math import inf
from typing import Any

from netplay.protocol.core.session import Session
from netplay.protocol.format.codec import Signed
from netplay.protocol.format.messages import (
    Concession,
    LinkReveal,
    LossOnTime,
    Move,
    Ready,
    RematchWelcome,
    RematchWish,
    Resignation,
)
from netplay.protocol.log import header
from netplay.protocol.log.ledger import HOST, JOINER, Forged, Foul
from netplay.protocol.log.trial_step import TrialStep
from netplay.protocol.match.channel import Channel
from netplay.protocol.match.invitation import Invitation
from netplay.protocol.match.peer import Peer
from netplay.protocol.match.rematch import Rematch
from netplay.protocol.match.seat_state import SeatState
from netplay.protocol.match.sync import Due

_LONGEST_LAG = 2.0
_REMATCH_DEALT_WITHIN = 45.0


def begin(session: Session, seat_state: SeatState) -> "Host":
    session.effects.saves.append(seat_state.files(HOST))
    return Host(session, seat_state)


class Host(Peer):
    seat = HOST

    def __init__(self, session: Session, seat_state: SeatState) -> None:
        super().__init__(session, seat_state)
        self._move_sent_at = -inf
        self._round_trips: deque[float] = deque(maxlen=5)
        self.start()
        if seat_state.run == 0:
            self.heard()
            self.sync.soon(Due.STATUS)
        if not (self.ledger.records or self.turn.last_move or self.ledger.result):
            self.make_move(None)
        if seat_state.is_rematch and not self.ledger.records:
            self.alarm(self._give_up_undealt).set(_REMATCH_DEALT_WITHIN * session.slowness)
        self.advance()

    def _give_up_undealt(self) -> None:
        """The joiner has dropped it long since."""
        if not (self.ledger.records or self.contact.features is not None):
            self.drop_the_rematch()

    def new_rematch(self) -> Rematch:
        return HostRematch(self.session, self.channel, self._start_rematch)

    def in_flight(self) -> list[bytes]:
        is_over = self.turn.concession or self.ledger.result
        return [self.turn.pending.raw] if self.turn.pending and not is_over else []

    def carry_out_my_choices(self) -> None:
        if self.turn.concession:
            self._log_concession(self.turn.concession)
        super().carry_out_my_choices()

    def make_move(self, action: str | None) -> None:
        trial = self.ledger.trial(action)
        if trial.wants_chance:
            self._move_sent_at = self.session.now
            self.sign_move(trial)
        else:
            self._write_step(trial, [], None)

    def receive_for_my_seat(self, signed: Signed[Any]) -> None:
        match signed.message:
            case _ if not self.sync.may_sign:
                self.sync.soon(Due.STATUS)
            case Move():
                self._on_move(signed)
            case LinkReveal():
                self._on_reveal(signed)
            case Resignation() | LossOnTime():
                self._on_concession(signed)
            case Ready():
                self.sync.soon(Due.OWED | Due.GREETING)
            case _:
                raise Forged

    def _on_move(self, signed: Signed[Move]) -> None:
        if trial := self.receive_move(signed):
            self.heard(holding=signed.message.number)
            theirs = signed.message.link
            links = [self.keys.chain.link(signed.message.number), theirs] if theirs else []
            self._write_step(trial, links, signed.signature)

    def _on_reveal(self, signed: Signed[LinkReveal]) -> None:
        reveal = signed.message
        if not self.is_next(reveal.number) or not self.turn.pending:
            return
        move = self.turn.pending.message
        self.channel.expect_from_rival(signed, self.ledger.reveal_context(move))
        self.ledger.check_link(JOINER, reveal.link)
        self.heard(holding=reveal.number)
        if (round_trip := self.session.now - self._move_sent_at) <= 2 * _LONGEST_LAG:
            self._round_trips.append(round_trip)
        links = [self.keys.chain.link(move.number), reveal.link]
        self._write_step(TrialStep(self.ledger.game, move.action), links, signed.signature)

    def _on_concession(self, signed: Signed[Concession]) -> None:
        self.channel.expect_from_rival(signed)
        if signed.message.seat != JOINER:
            raise Foul("tried to concede for the other player")
        self.sync.soon(Due.OWED)
        self._log_concession(signed)

    def _log_concession(self, concession: Signed[Concession]) -> None:
        if not self.ledger.result:
            self.ledger.write_concession(concession, self.keys.signer)
            self.publish_record()

    def _write_step(self, trial: TrialStep, links: list[bytes], countersignature: bytes | None) -> None:
        stepped = self.ledger.write_step(trial, links, countersignature, self.keys.signer)
        # The median, since one repeat or slow disk says little of the next trip.
        trips = sorted(self._round_trips) or [0.0]
        self.publish_record(replace(stepped, rival_lag=trips[(len(trips) - 1) // 2] / 2))
        if countersignature:
            self.sync.rival_will_ask()

    def _start_rematch(self, seat_state: SeatState) -> None:
        self.close()
        self.point_the_way(seat_state)
        begin(self.session, self.chat.carried_into(seat_state))


class HostRematch(Rematch):
    def __init__(self, session: Session, channel: Channel, on_seated: Callable[[SeatState], None]) -> None:
        super().__init__(session, channel)
        self._on_seated = on_seated
        self._invitation: Invitation | None = None

    def message(self) -> RematchWish | RematchWelcome:
        if not self.rival_wish:
            return self.wish()
        self._invitation = self._invitation or self._invite(self.rival_wish)
        return RematchWelcome(self._invitation.header.raw, self.keeps_ticket)

    def on_view_changed(self) -> None:
        super().on_view_changed()
        if self._invitation:
            self._invitation.is_paused = not self.session.in_view

    def _invite(self, wish: RematchWish) -> Invitation:
        ledger = self.channel.ledger
        host = (ledger.header.names[HOST], self.keys)
        joiner = header.Entrant(ledger.header.names[JOINER], wish.key, wish.tip)
        match_key = self.match_key(wish.key)
        return Invitation(self.session, ledger.rematch_terms(), host, joiner, match_key, self._on_seated)
