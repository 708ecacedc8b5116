"""A `Player` who hears the rival: checks each record of a bundle, and hands it to the helper that it is for.

Only a message that the rival validly signed for this match can stop it. All else is dropped.
"""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any, NoReturn

from netplay.protocol.core.effects import SaveEvidence
from netplay.protocol.core.session import Session
from netplay.protocol.format import codec
from netplay.protocol.format.codec import Signed
from netplay.protocol.format.messages import (
    Abandonment,
    Chat,
    Claim,
    ClockReport,
    Closure,
    Greeting,
    LinkReveal,
    LossOnTime,
    Move,
    NumberedRecord,
    RematchWelcome,
    RematchWish,
    Resignation,
    Status,
    StepRecord,
    TakeBackWord,
)
from netplay.protocol.log import header
from netplay.protocol.log.ledger import HOST, Forged, Foul, move_in
from netplay.protocol.log.trial_step import TrialStep
from netplay.protocol.match.channel import run_of
from netplay.protocol.match.older_version import OlderVersion
from netplay.protocol.match.player import Player
from netplay.protocol.match.seat_state import SeatState
from netplay.protocol.match.sync import Due
from netplay.trouble import Kind, Trouble

_FORGED = "it is not signed for this match"


class Peer(Player):
    def __init__(self, session: Session, seat_state: SeatState) -> None:
        super().__init__(session, seat_state)
        self._heard_afresh = self._is_reading_mail = False
        self._older = OlderVersion(session, seat_state.match_key, self.channel.rival, self._on_older_rival)
        self._helpers.append(self._older)
        if not self.channel.is_resumed:
            self._older.close()
        self.handlers[self.channel.envelope.from_seat[self.channel.rival]] = self._on_bundle

    @abstractmethod
    def receive_for_my_seat(self, signed: Signed[Any]) -> None:
        """Deal with a message that only this side receives. Raises Forged or Foul."""

    def _on_bundle(self, relay: str, topic: str, payload: bytes) -> None:
        self._heard_afresh = False
        bundle = codec.known_records(self.channel.envelope.decrypt(topic, payload))
        self._older.close()
        self._witness.rival_heard_on(relay)
        self._keep_time()
        for signed in bundle:
            try:
                self._on_message(signed)
            except Forged:
                self._drop_forgery()
                break
            except Foul as foul:
                self._stop_for_cheating(signed, foul)
            if not self.is_open:
                return  # A rematch has begun. A second welcome would put my new chain into two matches.
        if self._heard_afresh:
            self.session.relay_choice.heard_first_on(relay, self.session.now)
            if self._clocks:
                self._clocks.observe_rival()
            if self._clocks and self.sync.is_in_step:
                self._clocks.charge_for_absence()
        self.advance()

    def on_mail(self) -> None:
        mail, contact = self._mail, self.contact
        if mail.take_news() and not contact.is_stuck:
            self._is_reading_mail = True
            theirs = mail.theirs
            if theirs:
                self._take_my_seat()
            self._take_from_mail(mail.records())
            contact.is_vouched_by_mail = mail.vouches
            self._take_from_mail(mail.loose())
            if theirs and not theirs.is_at_table:
                self.sync.take_letter(theirs.held)
                self.chat.mark_delivered(theirs.chat)
                self._on_done(theirs.done)
            if self.session.rival_present:
                mail.read_again_later()  # A move may have had to wait for them to go.
            self._is_reading_mail = False
        self.advance()

    def _take_from_mail(self, items: Iterable[Signed[Any]]) -> None:
        for signed in items:
            try:
                if isinstance(signed.message, TakeBackWord):
                    self.wishes.hear(signed)
                elif not self._must_wait(signed.message):
                    self._on_mail_item(signed)
            except Forged:
                continue  # It may be of a step that one copy played, and the match then left behind.
            except Foul as foul:
                self._stop_for_cheating(signed, foul)

    def _on_mail_item(self, signed: Signed[Any]) -> None:
        message, pending = signed.message, self.turn.pending
        is_next = getattr(message, "number", self.ledger.next_number) == self.ledger.next_number
        match message:
            case Chat(seat=self.channel.rival) if message.counter > self.chat.seen:
                self.channel.expect_from_rival(signed)
                self.chat.hear(signed, is_by_mail=True)
            case Claim(seat=self.channel.rival) | Closure(seat=self.channel.rival):
                self._on_claim(signed)
            case _ if self.ledger.claim or not is_next:
                pass
            case StepRecord() if (
                pending and pending.message.seat == HOST and pending.message != move_in(message)
            ):
                pass
            case record if isinstance(record, NumberedRecord):
                self._on_record(signed)
            case Move(seat=self.seat) if not pending:
                self.take_up(signed)
            case Move() if pending:
                pass
            case Move(seat=self.channel.rival) if self.sync.may_sign:
                self.receive_for_my_seat(signed)
            case LinkReveal() | Resignation(self.channel.rival) | LossOnTime(self.channel.rival) if (
                self.seat == HOST
            ):
                self.receive_for_my_seat(signed)

    def _must_wait(self, mailed: object) -> bool:
        """The rival is here, with a copy that was opened since. It may be an old one, and sign another."""
        theirs = self._mail.theirs
        if theirs and not theirs.is_at_table and theirs.counter > self.sync.rival_run:
            return False
        return (
            isinstance(mailed, Move | StepRecord)
            and (isinstance(mailed, Move) or self.seat != HOST)
            and self.session.rival_present
            and mailed.seat == self.channel.rival
            and mailed.number >= self.sync.rival_status.records
        )

    def _on_message(self, signed: Signed[Any]) -> None:  # noqa: C901
        match signed.message:
            case Status():
                self._on_status(signed)
            case Chat(seat=self.channel.rival):
                self._on_chat(signed)
            case Greeting(seat=self.channel.rival):
                self._on_greeting(signed)
            case ClockReport(seat=self.channel.rival) if self._clocks:
                self._clocks.hear(signed)
            case Claim(seat=self.channel.rival) | Closure(seat=self.channel.rival):
                self._on_claim(signed)
            case _ if self.ledger.claim:
                self.sync.soon(Due.STATUS)
            case RematchWish() | RematchWelcome():
                self._on_rematch_message(signed)
            case TakeBackWord():
                self._on_wish(signed)
            case _ if self.turn.is_seated and not self.contact.is_in_touch:
                self._put_off(signed)
            case record if isinstance(record, NumberedRecord):
                self._on_record(signed)
            case _:
                self.receive_for_my_seat(signed)

    def _on_wish(self, signed: Signed[TakeBackWord]) -> None:
        self.wishes.hear(signed)
        number, asker, _ = signed.message
        if number < self.ledger.next_number:
            self.sync.soon(Due.OWED)
        elif asker == self.channel.rival and self.wishes.mine and not self.wishes.awaits_rival:
            self.sync.soon(Due.STATUS)  # They have not heard my answer.

    def _put_off(self, signed: Signed[Any]) -> None:
        """The rival repeats it once we are in touch. A second move for this step is a foul even so."""
        if isinstance(signed.message, Move) and signed.message.number == self.ledger.next_number:
            self._check_for_a_second_move(signed, signed.message)
        self.sync.soon(Due.STATUS)

    def _on_status(self, signed: Signed[Status]) -> None:
        if self.sync.is_fresh(signed.message):
            self.channel.expect_from_rival(signed)
            if signed.message.away and self.session.rival_present:
                self._claims.rival_heard(has_returned=False)
                self._feed.forward(signed.raw)
            elif not signed.message.away and run_of(signed.message.counter) > self.sync.rival_run:
                self._claims.rival_heard(has_returned=True)
            self._take_my_seat()
            self.sync.take_status(signed.message)
            self.heard()
            self._on_done(signed.message.done)
        elif signed.message.asking and run_of(signed.message.counter) < self.sync.rival_run:
            self.sync.soon(
                Due.GREETING
            )  # It may be an old copy with a wrong date, which my echo will put right.

    def _on_done(self, is_done: bool) -> None:
        if is_done and (self.ledger.finished or self.ledger.claim or self._claims.knows_rivals_claim):
            self._closing.rival_is_done()

    def _on_older_rival(self, status: Signed[Any]) -> None:
        if self.ledger.is_by(self.channel.rival, status, self.ledger.match_id):
            raise Trouble(Kind.VERSION, header.other_protocol(1, self.ledger.name_of(self.channel.rival)))

    def _on_greeting(self, signed: Signed[Greeting]) -> None:
        self.channel.expect_from_rival(signed)
        greeting = signed.message
        if self._clocks and greeting.counter == (status := self.sync.rival_status).counter:
            self._clocks.hear_of_a_wait(status.counter, status.records, greeting.waited_ms)
        for mine in self.sync.take_greeting(greeting):
            if isinstance(mine.message, Move):
                self._move_that_rival_holds = mine
            elif isinstance(mine.message, ClockReport) and self._clocks:
                self._clocks.take_up(mine)

    def _on_chat(self, signed: Signed[Chat]) -> None:
        self.channel.expect_from_rival(signed)
        if signed.message.counter > self.chat.seen:
            self.heard()
        self.chat.hear(signed)
        if signed.message.counter <= self.chat.seen:
            self.sync.soon(Due.STATUS)

    def _on_claim(self, signed: Signed[Abandonment]) -> None:
        if not self._closing.rival_said_done:
            self.sync.soon(Due.STATUS)
        if not self._claims.is_news(signed):
            return
        self.heard()
        self._claims.hear(signed)
        if self.ledger.claim == signed:
            self._save_record(signed.raw)
        self._closing.advance()
        self._closing.rival_claimed()

    def _on_rematch_message(self, signed: Signed[RematchWish | RematchWelcome]) -> None:
        self.channel.expect_from_rival(signed)
        if self.ledger.finished:
            self._closing.rival_is_done()
            self._rematch.hear(signed.message)

    def _on_record(self, signed: Signed[NumberedRecord]) -> None:
        record = signed.message
        if record.number > self.ledger.next_number:
            self.sync.soon(Due.STATUS)
            return
        if isinstance(record, StepRecord):
            self._check_for_a_second_move(signed, move_in(record))
        if record.number < self.ledger.next_number:
            self.sync.acknowledge(is_repeat=True)
            return
        own_part = next(iter(self.in_flight()), None)
        was_asked_for = self.turn.pending is not None and isinstance(record, StepRecord)
        stepped = self.ledger.admit(signed, own_part=own_part)
        self.heard(holding=self.ledger.next_number)
        self._save_record(signed.raw, stepped)
        if not was_asked_for:
            self.sync.acknowledge()
            if self._clocks and isinstance(record, StepRecord) and (self.seat == HOST or record.links):
                self._clocks.forget_absence()

    def is_next(self, number: int) -> bool:
        """Only the next move is judged. An earlier one gets what followed it, and a later one a status."""
        if number < self.ledger.next_number:
            self.session.relay_choice.widen()
            self.sync.soon(Due.OWED)
        elif number > self.ledger.next_number:
            self.sync.soon(Due.STATUS)
        return number == self.ledger.next_number

    def receive_move(self, signed: Signed[Move]) -> TrialStep | None:
        """The rival's move on my own engine, if it is the one due. Raises Forged or Foul."""
        move = signed.message
        self._check_for_a_second_move(signed, move)
        if not self.is_next(move.number):
            return None
        self.channel.expect_from_rival(signed, self.ledger.context(move.number))
        if move.seat != self.channel.rival:
            raise Foul("tried to move for the other player")
        return self.ledger.check_move(move)

    def _check_for_a_second_move(self, signed: Signed[Any], claimed: Move) -> None:
        known = self.ledger.move_at(claimed.number) or (
            self.turn.pending.message if self.turn.pending else None
        )
        if known and (known.number, known.seat) == (claimed.number, self.channel.rival) and known != claimed:
            self.channel.expect_from_rival(signed, self.ledger.context(claimed.number))
            raise Foul("took a move back by signing two different ones for one step")

    def heard(self, holding: int = 0) -> None:
        """Only for a message that is new, since anyone can repeat an old one."""
        self._heard_afresh = True
        self.sync.rival_holds(holding)
        if not (self.sync.rival_status.away or self._is_reading_mail):
            self._claims.rival_heard(has_returned=not self.session.rival_present)
            self.sync.presence.rival_heard()
        self._take_my_seat()

    def _take_my_seat(self) -> None:
        if not self.turn.is_seated:
            self.start()
            self.sync.soon(Due.STATUS)

    def _drop_forgery(self) -> None:
        self.session.dropped[_FORGED] += 1
        if self.session.dropped[_FORGED] == 1:
            self.warn(Kind.FORGERY, "A message that was not signed for this match was dropped. Play goes on.")

    def _stop_for_cheating(self, signed: Signed[Any], foul: Foul) -> NoReturn:
        pending = self.turn.pending
        self.save(SaveEvidence((pending.raw, signed.raw) if pending else (signed.raw,)))
        raise Trouble(Kind.CHEAT, self.ledger.accusation(self.channel.rival, foul))
