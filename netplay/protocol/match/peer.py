"""What the host and the joiner do alike: take turns, and check what the rival signs.

`Turn` holds the state that this changes. The helpers each have one job, and `advance` runs them in order.

Invariants:
- I sign at most one move for a step, and it is saved before it is sent. Until `Contact` knows that this
  copy of the match is the latest, a move that I choose is only held.
- My dice link for a step leaves only once that step's move is signed and saved.
- Only a message that the rival validly signed for this match can stop it. All else is dropped.
- Every input ends in `advance`, which sends what has become due as one bundle.
"""

from abc import ABC, abstractmethod
from typing import Any, NoReturn

from netplay.events import Stepped, Venue
from netplay.protocol.core import announce
from netplay.protocol.core.effects import DeleteFiles, SaveEvidence, SavePending
from netplay.protocol.core.session import Part, Session
from netplay.protocol.format import codec
from netplay.protocol.format.codec import Signed
from netplay.protocol.format.messages import (
    Abandonment,
    Chat,
    Claim,
    ClockReport,
    Closure,
    Concession,
    Greeting,
    HeldMove,
    LossOnTime,
    Move,
    NumberedRecord,
    RematchWelcome,
    RematchWish,
    Resignation,
    Status,
    StepRecord,
)
from netplay.protocol.log import header
from netplay.protocol.log.ledger import Forged, Foul, move_in
from netplay.protocol.log.trial_step import TrialStep
from netplay.protocol.match.channel import Channel, run_of
from netplay.protocol.match.chat import Conversation
from netplay.protocol.match.claims import Claims
from netplay.protocol.match.clocks import Clocks
from netplay.protocol.match.closing import Closing
from netplay.protocol.match.contact import Contact, Touch
from netplay.protocol.match.news import PlayerNews
from netplay.protocol.match.older_version import OlderVersion
from netplay.protocol.match.rematch import Rematch
from netplay.protocol.match.seat_state import SeatState
from netplay.protocol.match.spectator_feed import SpectatorFeed
from netplay.protocol.match.sync import Sync
from netplay.protocol.match.turn import Turn
from netplay.protocol.match.witness import Witness
from netplay.trouble import Kind, Trouble

_FORGED = "it is not signed for this match"


class Peer(Part, ABC):
    seat: int

    def __init__(self, session: Session, seat_state: SeatState) -> None:
        super().__init__(session)
        self.ledger, self.keys, self._seat_state = seat_state.ledger, seat_state.keys, seat_state
        self.turn = turn = Turn(self.seat, seat_state)
        self._heard_afresh = False
        first_helper = len(session.parts)
        self.channel = channel = Channel(session, self.seat, seat_state)
        self.news = PlayerNews(session, channel, turn)
        self.chat = Conversation(session, channel, seat_state)
        self._witness = witness = Witness(session, channel, seat_state)
        self.contact = contact = Contact(session, channel, witness)
        self.sync = sync = Sync(
            session, channel, self.chat, contact, self.in_flight, self._rivals_loose_records
        )
        self._clocks = (
            Clocks(session, channel, seat_state, turn, sync, self.advance, self._on_return)
            if self.ledger.terms.clock
            else None
        )
        self._claims = Claims(session, channel, seat_state, turn, self._clocks, witness, self.advance)
        self._rematch = self.new_rematch()
        self._closing = Closing(session, channel, turn, sync, self._rematch)
        self._feed = SpectatorFeed(session, channel, seat_state.match_key, sync.status, self._clocks)
        self._older = OlderVersion(session, seat_state.match_key, channel.rival, self._on_older_rival)
        if not channel.is_resumed:
            self._older.close()
        self._move_that_rival_holds: Signed[Move] | None = None
        contact.waited_ms = lambda: self._clocks.waited_ms if self._clocks else 0
        self._helpers = session.parts[first_helper:]
        channel.trailer, self.sync.presence.on_silence = self._trailer, self.advance
        self.handlers[self.channel.envelope.from_seat[self.channel.rival]] = self._on_bundle

    @abstractmethod
    def new_rematch(self) -> Rematch: ...

    @abstractmethod
    def make_move(self, action: str) -> None: ...

    @abstractmethod
    def receive_for_my_seat(self, signed: Signed[Any]) -> None:
        """Deal with a message that only this side receives. Raises Forged or Foul."""

    @abstractmethod
    def in_flight(self) -> list[bytes]:
        """What I have signed and sent that has no place in the log yet."""

    def close(self) -> None:
        for helper in self._helpers:
            helper.close()
        super().close()

    # What comes from the table.

    def start(self) -> None:
        self.turn.is_seated, self.sync.ready = True, None
        self.show(announce.started(self.ledger, Venue.ONLINE, self.seat, self._seat_state.match_key))
        self.session.effects.shows += announce.caught_up(self._seat_state.past)
        if self.channel.is_resumed:
            self.chat.show_earlier_lines()
        self.news.announce_what_is_saved()

    def act(self, number: int, action: str) -> None:
        if number != self.ledger.next_number or not self.turn.is_mine:
            return
        self._stop_my_clock()
        if not self.turn.concession:
            self._make_or_hold(action)
            if number == self.ledger.next_number:
                self.news.announce_what_is_saved()
        self.advance()

    def _make_or_hold(self, action: str) -> None:
        if self.sync.may_sign:
            self.make_move(action)
        else:
            self.turn.last_held = held = HeldMove(self.ledger.next_number, action)
            self.save(SavePending(codec.sign(held, self.keys.signer, self.ledger.context(held.number)).raw))

    def resign(self, seat: int) -> None:
        if self.turn.is_seated and not self.turn.result:
            self._concede(Resignation(self.seat))
            self.advance()

    def claim(self) -> None:
        self.advance()
        if refusal := self._claims.why_not():
            self.warn(Kind.ILLEGAL, refusal)
            return
        self._save_record(self.ledger.write_claim(self.seat, self.keys.signer, wins=self._claims.wins).raw)
        self.sync.send_something_soon()
        self.advance()

    def say(self, text: str) -> None:
        self.chat.say(text)
        self.sync.post(*self.chat.next_to_send)
        self.advance()

    def set_reading(self, reading: bool) -> None:
        self.sync.set_reading(reading)
        self.advance()

    def on_relay_up(self, relay: str) -> None:
        self.advance()

    def on_relay_down(self) -> None:
        self.advance()

    def on_view_changed(self) -> None:
        self.sync.announce_my_view()
        if self._clocks:
            self._clocks.follow_the_view()
        self.advance()
        self._claims.leave()

    def leave(self) -> None:
        self._stop_my_clock()
        self.advance()

    # What falls due after any input.

    def advance(self) -> None:
        self.turn.is_suspended = self.contact.touch is Touch.REPLACED
        self._keep_time()
        if not self.sync.is_behind and self.contact.caught_up():
            self._go_on_from_here()
        if self.sync.may_sign:
            self.carry_out_my_choices()
        if self.ledger.next_to_sign == self.seat:
            self.ledger.write_final_signature(self.keys.signer)
            self.publish_record()
        self._keep_time()
        self._closing.advance()
        self.sync.flush()
        self._show_progress()
        self._feed.flush()
        self.sync.presence.set_waiting(not self.turn.is_mine and self._closing.needs_the_rival)

    def _go_on_from_here(self) -> None:
        """I now hold all that the rival does."""
        move, self._move_that_rival_holds = self._move_that_rival_holds, None
        if move and move != self.turn.pending and self._is_my_next_move(move):
            self.news.withdraw(was_overtaken=True)
            self.save_move(move)
            self.news.announce_what_is_saved()
        if self._clocks:
            self._clocks.catch_up(
                has_moved=self.sync.rival_is_behind or (self.news.mover == self.seat and not self.turn.held)
            )
            self._keep_time()
        self.sync.resend_soon()
        self.sync.send_something_soon()

    def _is_my_next_move(self, move: Signed[Move]) -> bool:
        ledger, number = self.ledger, move.message.number
        return number == ledger.next_number and ledger.is_by(self.seat, move, ledger.context(number))

    def carry_out_my_choices(self) -> None:
        if self.turn.held and not self.turn.concession:
            self.make_move(self.turn.held.action)

    def _on_return(self) -> None:
        self.contact.was_away()
        self.sync.send_status_soon()

    def _rivals_loose_records(self) -> list[bytes]:
        move, rival = self.turn.pending, self.channel.rival
        clock = self._clocks and self._clocks.signed_reports.get(rival)
        return [raw for raw in (move and move.message.seat == rival and move.raw, clock) if raw]

    def _stop_my_clock(self) -> None:
        if self._clocks:
            self._clocks.stop_mine()
            self._keep_time()

    def _keep_time(self) -> None:
        if self._clocks and self._clocks.charge():
            self.sync.send_something_soon()
        if self._clocks and self._clocks.is_up:
            self._concede(LossOnTime(self.seat))

    def _show_progress(self) -> None:
        if not self.turn.is_seated:
            return
        self.news.show_undelivered(rival_is_behind=self.sync.rival_is_waiting, lines=len(self.chat.waiting))
        if self._clocks and self._clocks.show_changes():
            self._feed.forward_clocks()
        self._claims.advance(rival_is_reading=self.sync.rival_is_reading)
        self.news.offer_turn(self._clocks.left if self._clocks else None)

    def _trailer(self) -> list[bytes]:
        """A rival who hears of my claim closes the match, so my waiting chat goes ahead of it."""
        if self.ledger.claim and self.ledger.claim.message.seat == self.seat:
            return [*self.chat.next_to_send, self.ledger.claim.raw]
        is_due = self.contact.touch is Touch.IN_STEP and not self.ledger.finished
        return self._clocks.report_to_send() if self._clocks and is_due else []

    # Moves and records.

    def sign_move(self, trial: TrialStep) -> None:
        number = self.ledger.next_number
        link = self.keys.chain.link(number) if trial.wants_chance else None
        move = Move(number, self.seat, trial.action, link)
        self.save_move(codec.sign(move, self.keys.signer, self.ledger.context(number)))

    def save_move(self, move: Signed[Move]) -> None:
        self.turn.last_move = move
        self.save(SavePending(move.raw))
        self.sync.post_what_is_in_flight()
        self._feed.forward(move.raw)
        self.sync.cancel_acknowledgement()
        self._claims.note_my_signature(move.message.number)

    def _concede(self, concession: Concession) -> None:
        signed = self.channel.sign(concession)
        self.turn.concede(signed)
        self.save(SavePending(signed.raw))
        self.sync.post_what_is_in_flight()
        self.news.announce_what_is_saved()

    def publish_record(self, stepped: Stepped | None = None) -> None:
        self._save_record(self.ledger.records[-1], stepped)
        if self.contact.is_in_touch:
            self.sync.post(self.ledger.records[-1])
        self._claims.note_my_signature(self.ledger.next_number - 1)

    def _save_record(self, raw: bytes, stepped: Stepped | None = None) -> None:
        self.session.effects.append_to_log(raw)
        self._feed.forward(raw)
        self.news.resolve(stepped)
        if stepped and stepped.seat == self.seat and self._clocks and self._is_from_another_copy(stepped):
            self._clocks.was_overtaken = True
        if stepped and stepped.seat == self.channel.rival:
            self.sync.set_rival_reading(False)

    def _is_from_another_copy(self, stepped: Stepped) -> bool:
        signed_here = self.turn.last_move and self.turn.last_move.message.number == stepped.n
        return self.contact.touch is Touch.CATCHING_UP and not signed_here

    # What comes from the rival.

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
            if self._clocks and self.sync.may_sign:
                self._clocks.charge_for_absence()
        self.advance()

    def _on_message(self, signed: Signed[Any]) -> None:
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
                self.sync.send_status_soon()
            case RematchWish() | RematchWelcome():
                self._on_rematch_message(signed)
            case _ if self.turn.is_seated and not self.contact.is_in_touch:
                self._put_off(signed)
            case record if isinstance(record, NumberedRecord):
                self._on_record(signed)
            case _:
                self.receive_for_my_seat(signed)

    def _put_off(self, signed: Signed[Any]) -> None:
        """The rival repeats it once we are in touch. A second move for this step is a foul even so."""
        if isinstance(signed.message, Move) and signed.message.number == self.ledger.next_number:
            self._check_for_take_back(signed, signed.message)
        self.sync.send_status_soon()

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
            is_closed = self.ledger.finished or self.ledger.claim or self._claims.knows_rivals_claim
            if signed.message.done and is_closed:
                self._closing.rival_is_done()
        elif signed.message.asking and run_of(signed.message.counter) < self.sync.rival_run:
            self.sync.greet_soon()  # It may be an old copy with a wrong date, which my echo will put right.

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
                self._clocks.take_back(mine)

    def _on_chat(self, signed: Signed[Chat]) -> None:
        self.channel.expect_from_rival(signed)
        if signed.message.counter > self.chat.seen:
            self.heard()
        self.chat.hear(signed)
        if signed.message.counter <= self.chat.seen:
            self.sync.send_status_soon()

    def _on_claim(self, signed: Signed[Abandonment]) -> None:
        if not self._closing.rival_said_done:
            self.sync.send_status_soon()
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
            self.sync.send_status_soon()
            return
        if isinstance(record, StepRecord):
            self._check_for_take_back(signed, move_in(record))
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

    def is_next(self, number: int) -> bool:
        """Only the next move is judged. An earlier one gets what followed it, and a later one a status."""
        if number < self.ledger.next_number:
            self.session.relay_choice.widen()
            self.sync.resend_soon()
        elif number > self.ledger.next_number:
            self.sync.send_status_soon()
        return number == self.ledger.next_number

    def receive_move(self, signed: Signed[Move]) -> TrialStep | None:
        """The rival's move on my own engine, if it is the one due. Raises Forged or Foul."""
        move = signed.message
        self._check_for_take_back(signed, move)
        if not self.is_next(move.number):
            return None
        self.channel.expect_from_rival(signed, self.ledger.context(move.number))
        if move.seat != self.channel.rival:
            raise Foul("tried to move for the other player")
        return self.ledger.check_move(move)

    def _check_for_take_back(self, signed: Signed[Any], claimed: Move) -> None:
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
        if not self.sync.rival_status.away:
            self._claims.rival_heard(has_returned=not self.session.rival_present)
            self.sync.presence.rival_heard()
        self._take_my_seat()

    def _take_my_seat(self) -> None:
        if not self.turn.is_seated:
            self.start()
            self.sync.send_status_soon()

    def drop_the_rematch(self) -> NoReturn:
        self.save(DeleteFiles())
        rival = self.ledger.name_of(self.channel.rival)
        raise Trouble(
            Kind.NO_ROOM, f"The rematch never began, as no word came from {rival}. Start a new match."
        )

    def _drop_forgery(self) -> None:
        self.session.dropped[_FORGED] += 1
        if self.session.dropped[_FORGED] == 1:
            self.warn(Kind.FORGERY, "A message that was not signed for this match was dropped. Play goes on.")

    def _stop_for_cheating(self, signed: Signed[Any], foul: Foul) -> NoReturn:
        pending = self.turn.pending
        self.save(SaveEvidence((pending.raw, signed.raw) if pending else (signed.raw,)))
        name = self.ledger.name_of(self.channel.rival)
        raise Trouble(
            Kind.CHEAT,
            f"The match is stopped at step {self.ledger.next_number}, because {name} {foul}. "
            "The signed message is kept beside the log, as evidence.",
        )
