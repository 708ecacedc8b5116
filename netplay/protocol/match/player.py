"""One's own side of a match, alike for host and joiner: my moves, my log, and all that falls due.

`Turn` holds the state that this changes. The helpers each have one job, and `advance` runs them in order.
`Peer` adds what comes from the rival. It calls on this, and never the other way round.

Invariants:
- I sign at most one move for a step, and it is saved before it is sent. Until `Contact` knows that this
  copy of the match is the latest, a move that I choose is only held.
- My dice link for a step leaves only once that step's move is signed and saved.
- Every input ends in `advance`, which sends what has become due as one bundle.
"""

from abc import ABC, abstractmethod
from typing import NoReturn

from netplay.events import Stepped, TicketChanged, Undelivered, Venue
from netplay.protocol.core import announce
from netplay.protocol.core.effects import DeleteFiles, SavePending
from netplay.protocol.core.session import Session
from netplay.protocol.format import codec
from netplay.protocol.format.codec import Signed
from netplay.protocol.format.messages import (
    Concession,
    HeldMove,
    LossOnTime,
    Move,
    Resignation,
    TicketEnded,
)
from netplay.protocol.log.ticket import Ticket
from netplay.protocol.log.trial_step import TrialStep
from netplay.protocol.match.channel import Channel
from netplay.protocol.match.chat import Conversation
from netplay.protocol.match.claims import Claims
from netplay.protocol.match.clocks import Clocks
from netplay.protocol.match.closing import Closing
from netplay.protocol.match.contact import Contact, Touch
from netplay.protocol.match.live_mail import LiveMail, Standing
from netplay.protocol.match.news import PlayerNews
from netplay.protocol.match.rematch import Rematch
from netplay.protocol.match.seat_state import SeatState
from netplay.protocol.match.seated import Seated
from netplay.protocol.match.signpost import Signpost
from netplay.protocol.match.spectator_feed import SpectatorFeed
from netplay.protocol.match.sync import Due, Sync
from netplay.protocol.match.turn import Phase, Turn
from netplay.protocol.match.wishes import Wishes
from netplay.protocol.match.witness import Witness
from netplay.trouble import Kind, Trouble


class Player(Seated, ABC):
    def __init__(self, session: Session, seat_state: SeatState) -> None:
        super().__init__(session)
        self.ledger, self.keys, self._seat_state = seat_state.ledger, seat_state.keys, seat_state
        self.turn = turn = Turn(self.seat, seat_state)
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
        self._rematch.keeps_ticket = not seat_state.last_pending(TicketEnded)
        self._closing = Closing(session, channel, turn, sync, self._rematch)
        self._feed = SpectatorFeed(session, channel, seat_state.match_key, sync.status, self._clocks)
        self.cards, self._mail = contact.cards, LiveMail(session, channel, seat_state, self.on_mail)
        self.wishes, self._repeat_wish = (
            Wishes(session, self.seat, seat_state),
            self.repeater(self._send_my_words),
        )
        self._move_that_rival_holds: Signed[Move] | None = None
        contact.waited_ms = lambda: self._clocks.waited_ms if self._clocks else 0
        self._helpers = session.parts[first_helper:]
        channel.trailer, self.sync.presence.on_silence = self._trailer, self.advance

    @abstractmethod
    def new_rematch(self) -> Rematch: ...

    @abstractmethod
    def make_move(self, action: str) -> None: ...

    @abstractmethod
    def on_mail(self) -> None: ...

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
        self.session.effects.shows += self.chat.retell(self._seat_state)
        self.news.announce_what_is_saved()

    def act(self, number: int, action: str) -> None:
        if number != self.ledger.next_number or self.turn.phase is not Phase.CHOOSING:
            return
        self._choose(action)
        self.advance()

    def _choose(self, action: str) -> None:
        number = self.ledger.next_number
        self._stop_my_clock()
        if not self.turn.concession:
            self._make_or_hold(action)
            if number == self.ledger.next_number:
                self.news.announce_what_is_saved()

    def take_back(self, seats: tuple[int, ...]) -> None:
        if self.turn.phase in (Phase.CHOOSING, Phase.WAITING):
            self.wishes.ask()
            self._send_my_words()
        elif self.turn.is_in_play:
            self.wishes.refuse("A move is on its way. Ask again once it has been played.")
        else:
            self.wishes.refuse("A move can be taken back only during play.")

    def answer(self, agrees: bool) -> None:
        self.wishes.answer(agrees=agrees)
        self._send_my_words()

    def _send_my_words(self) -> None:
        """They end every bundle."""
        self.sync.soon(Due.STATUS)
        self.advance()

    def end_ticket(self) -> None:
        self.channel.keep(TicketEnded())
        self._rematch.keeps_ticket = False
        self.show(TicketChanged(None))

    def point_the_way(self, rematch: SeatState) -> None:
        """Spectators follow us there, unless either of us has ended the ticket."""
        ticket = Ticket.of(rematch.match_key, rematch.ledger.match_id).text
        post = Signpost(
            self.session, self._seat_state.match_key, self.ledger.opening[0], self.keys.signer, self.seat
        )
        post.point(ticket if self._rematch.is_ticket_kept else "", self._feed.all_relays)

    @property
    def _may_move(self) -> bool:
        """With clocks a letter is not enough, since only the rival's game can say how long they waited."""
        return self.sync.is_in_step if self._clocks else self.sync.may_sign

    def _make_or_hold(self, action: str) -> None:
        if self._may_move:
            self.make_move(action)
        else:
            self.turn.last_held = held = HeldMove(self.ledger.next_number, action)
            self.save(SavePending(codec.sign(held, self.keys.signer, self.ledger.context(held.number)).raw))

    def resign(self, seat: int) -> None:
        if self.turn.is_in_play:
            self._concede(Resignation(self.seat))
            self.advance()

    def claim(self) -> None:
        self.advance()
        if refusal := self._claims.why_not():
            self.warn(Kind.ILLEGAL, refusal)
            return
        self._save_record(self.ledger.write_claim(self.seat, self.keys.signer, wins=self._claims.wins).raw)
        self.sync.soon(Due.TRAILER)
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

    def on_relays_changed(self) -> None:
        self.advance()

    def on_view_changed(self) -> None:
        self.sync.announce_my_view()
        if self._clocks:
            self._clocks.follow_the_view()
        self.advance()

    def leave(self) -> None:
        self._stop_my_clock()
        self.advance()

    # What falls due after any input.

    def advance(self) -> None:
        self.turn.is_suspended = self.contact.touch is Touch.REPLACED
        self._keep_time()
        if not self.sync.is_behind and self.contact.caught_up():
            self._go_on_from_here()
        if self.turn.phase is Phase.CHOOSING and (agreed := self.wishes.agreed):
            self._choose(agreed)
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
        self.sync.presence.set_waiting(
            self.turn.phase is not Phase.CHOOSING and self._closing.needs_the_rival
        )
        self._keep_up_my_mail()

    def _keep_up_my_mail(self) -> None:
        ledger, sync, pending = self.ledger, self.sync, self.turn.pending
        if self._closing.rival_said_done:
            self._mail.clear()
            return
        standing = None
        if self.turn.is_seated and not (self.session.in_view and self.session.rival_present):
            closing = [signed.raw for signed in (self.turn.concession, ledger.claim) if signed]
            moving = [pending.raw] if pending and not ledger.result else []
            loose = dict.fromkeys(
                [*self.chat.to_leave, *moving, *self.in_flight(), *closing, *self.wishes.mine]
            )
            if (
                (word := self.turn.concession)
                and isinstance(word.message, LossOnTime)
                and not sync.is_in_step
            ):
                del loose[word.raw]  # An old copy runs out of time on a turn that is long over.
            standing = Standing(sync.may_sign, list(loose), self.chat.seen, sync.done)
        self._mail.keep_up(standing, is_owed=bool(self.turn.result or self.news.undelivered != Undelivered()))

    def _go_on_from_here(self) -> None:
        """I now hold all that the rival does."""
        move, self._move_that_rival_holds = self._move_that_rival_holds, None
        if move:
            self.take_up(move)
        if self._clocks:
            self._clocks.catch_up(
                has_moved=self.sync.rival_is_behind or (self.news.mover == self.seat and not self.turn.held)
            )
            self._keep_time()
        self.sync.soon(Due.OWED | Due.TRAILER)

    def take_up(self, move: Signed[Move]) -> None:
        """Another copy of mine may have signed it."""
        if move != self.turn.pending and self.ledger.is_next_by(self.seat, move):
            self.news.withdraw(was_overtaken=True)
            self._make_pending(move)
            self.news.announce_what_is_saved()

    def carry_out_my_choices(self) -> None:
        if self.turn.held and self._may_move and not self.turn.concession:
            self.make_move(self.turn.held.action)

    def _on_return(self) -> None:
        self.contact.was_away()
        self.sync.soon(Due.STATUS)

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
            self.sync.soon(Due.TRAILER)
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
        self.wishes.tell()
        if not (self.wishes.awaits_rival and self.session.in_view):
            self._repeat_wish.clear()
        elif not self._repeat_wish.is_set:
            self._repeat_wish.start()

    def _trailer(self) -> list[bytes]:
        """A rival who hears of my claim closes the match, so my waiting chat goes ahead of it."""
        if self.ledger.claim and self.ledger.claim.message.seat == self.seat:
            return [*self.chat.next_to_send, self.ledger.claim.raw]
        is_due = self.contact.touch is Touch.IN_STEP and not self.ledger.finished
        return [*self.wishes.mine, *(self._clocks.report_to_send() if self._clocks and is_due else [])]

    # Moves and records.

    def sign_move(self, trial: TrialStep) -> None:
        number = self.ledger.next_number
        link = self.keys.chain.link(number) if trial.wants_chance else None
        move = Move(number, self.seat, trial.action, link)
        self.save_move(codec.sign(move, self.keys.signer, self.ledger.context(number)))

    def save_move(self, move: Signed[Move]) -> None:
        self._make_pending(move)
        self._note_my_signature(move.message.number)

    def _make_pending(self, move: Signed[Move]) -> None:
        self.turn.last_move = move
        self.save(SavePending(move.raw))
        self.sync.post_what_is_in_flight()
        self._feed.forward(move.raw)
        self.sync.cancel_acknowledgement()

    def _note_my_signature(self, number: int) -> None:
        """On a letter's word I may be signing again what another copy of mine signed long ago."""
        if self.sync.is_in_step:
            self._claims.note_my_signature(number)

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
        self._note_my_signature(self.ledger.next_number - 1)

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
        return self.contact.touch is not Touch.IN_STEP and not signed_here

    def drop_the_rematch(self) -> NoReturn:
        self.save(DeleteFiles())
        rival = self.ledger.name_of(self.channel.rival)
        raise Trouble(
            Kind.NO_ROOM, f"The rematch never began, as no word came from {rival}. Start a new match."
        )
