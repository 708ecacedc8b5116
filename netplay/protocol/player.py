"""What the host and the joiner do alike: keep in step with the rival, and bring the match to a close."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from engine.text import clean
from netplay.events import Chatted, MoveSent, Settled, Stepped, Venue
from netplay.protocol import announce, limits, wire
from netplay.protocol.chat import ChatReader, ChatWriter
from netplay.protocol.envelope import batch
from netplay.protocol.gallery import Gallery
from netplay.protocol.identity import Identity
from netplay.protocol.ledger import Forged, Foul, Ledger, move_in, signer_of
from netplay.protocol.messages import Chat, Move, Placing, RematchWelcome, RematchWish, Seal, Status, Step
from netplay.protocol.orders import Append, Forget, Keep, KeepEvidence
from netplay.protocol.play import Play
from netplay.protocol.presence import Presence
from netplay.protocol.rematch import Rematch
from netplay.protocol.session import Part, Session
from netplay.protocol.timing import RateLimit
from netplay.protocol.voice import Voice
from netplay.protocol.wire import Signed
from netplay.trouble import Kind, Trouble

ACK_DELAY = 0.3
TOOK_BACK = "took a move back by signing two different ones for one step"


@dataclass(frozen=True)
class Place:
    """A seat at a match, fresh from pairing or read back from disk."""

    ledger: Ledger
    identity: Identity
    match_key: bytes
    run: int = 0
    """How many times the match has been resumed here."""
    kept: Sequence[Signed[Any]] = ()
    past: Sequence[Stepped] = ()


class Player(Part, ABC):
    seat: int
    linger: float
    """How long to go on answering once my log is finished, if the rival does not say that theirs is."""

    def __init__(self, session: Session, place: Place) -> None:
        super().__init__(session)
        self.ledger, self.identity, self._place = place.ledger, place.identity, place
        self.voice = Voice(session, self.ledger, self.seat, self.identity.signer, place.match_key, place.run)
        self.move = next((kept for kept in reversed(place.kept) if isinstance(kept.message, Move)), None)
        """The last move that either of us signed and I saved."""
        self.news: list[bytes] = []
        self.rival_holds = self._saved = self.ledger.next_number
        self.in_touch = place.run == 0
        """The rival has answered in this run, so `rival_holds` is not a guess."""
        self.started = self.done = self._ended = self._settled = self._must_resend = False
        self._must_report = self._warned_of_forgery = self._heard_fresh = False
        self._rival_counter, self._turn_offered = 0, -1
        self._batch_bytes, self._last_batch_start = limits.BUNDLE_BYTES, -1
        self._replies = RateLimit(session, per_second=20, burst=100)
        self._chat_in, self._chat_out = ChatReader(session), ChatWriter(session, self.voice)
        self._repeat = self.repeater(self._on_late)
        self._ack = self.alarm(self._report)
        self._stop_lingering = self.alarm(self._settle)
        self._presence = Presence(session, lambda: self._report_everywhere(idle=True), self.on_relay_up)
        self._gallery = Gallery(session, self.voice, self._status)
        self.rematch = self.new_rematch()
        self.handlers[self.voice.envelope.from_seat[self.voice.rival]] = self._on_bundle

    @abstractmethod
    def new_rematch(self) -> Rematch: ...

    @abstractmethod
    def make_move(self, action: str | None) -> None: ...

    @abstractmethod
    def judge(self, signed: Signed[Any]) -> None:
        """Deal with a message that only this side receives. Raises Forged or Foul."""

    @abstractmethod
    def in_flight(self) -> list[bytes]:
        """What I have signed that has no place in the log yet."""

    @abstractmethod
    def is_committed(self) -> bool:
        """Whether I have made a choice that the next step has yet to show."""

    # What comes from the table.

    def start(self) -> None:
        self.started = True
        self.show(announce.started(self.ledger, Venue.ONLINE, self.seat, self._place.match_key))
        self.session.orders.shows += announce.caught_up(self._place.past)
        if (move := self.pending_move) and move.message.seat == self.seat and move.message.action:
            self.show(MoveSent(move.message.action))

    def act(self, number: int, action: str) -> None:
        if number == self.ledger.next_number and self._is_my_turn():
            self.make_move(action)
            if self.is_committed():
                self.show(MoveSent(action))
            self.go_on()

    def say(self, text: str) -> None:
        if not (text := clean(text, limits.CHAT_CHARACTERS)):
            return
        if self._chat_out.write(text):
            self.show(Chatted(self.seat, text))
            self.news += self._chat_out.unseen
            self.go_on()
        else:
            self.warn(
                Kind.SLOW_DOWN, "That line was not sent, as they are coming too fast. Say it again soon."
            )

    def on_relay_up(self) -> None:
        self._report_everywhere(asking=True)
        if not self.started:
            self.voice.send(self.in_flight(), everywhere=True)

    def leave(self) -> None:
        self.voice.send([self._status(leaving=True)], everywhere=True)

    def close(self) -> None:
        for helper in (self._presence, self._gallery, self.rematch):
            helper.close()
        super().close()

    # What comes from the rival.

    def _on_bundle(self, relay: str, topic: str, payload: bytes) -> None:
        self._heard_fresh = False
        for signed in [wire.unpack_signed(raw) for raw in self.voice.envelope.open(topic, payload)]:
            try:
                self._on_message(signed)
            except Forged:
                self._drop_forgery()
                break
            except Foul as foul:
                self._name_cheat(signed, foul)
        if self._heard_fresh:
            self.session.routes.heard_first_on(relay, self.session.now)
        if self in self.session.parts:
            self.go_on()

    def _on_message(self, signed: Signed[Any]) -> None:
        match signed.message:
            case Status():
                self._on_status(signed)
            case Step() | Placing() | Seal():
                self._on_record(signed)
            case Chat(seat=seat) if seat == self.voice.rival:
                self.voice.expect_from_rival(signed)
                self.heard()
                self._chat_in.read(signed.message)
                self._must_report = True
            case RematchWish() | RematchWelcome() if self.ledger.finished:
                self.voice.expect_from_rival(signed)
                self._on_rival_done()
                self.rematch.hear(signed.message)
            case RematchWish() | RematchWelcome():
                self._must_report = True
            case _:
                self.judge(signed)

    def _on_status(self, signed: Signed[Status]) -> None:
        status = signed.message
        if status.counter <= self._rival_counter:
            return
        self.voice.expect_from_rival(signed)
        self.heard()
        self._rival_counter, self.rival_holds = status.counter, status.records
        self.in_touch |= status.echo >= self.voice.first_count
        self._chat_out.mark_seen(status.chat)
        self._must_resend = not status.leaving
        self._must_report |= status.asking or status.records > self.ledger.next_number
        if status.done and self.ledger.finished:
            self._on_rival_done()
        if status.leaving:
            self._presence.rival_left()

    def _on_record(self, signed: Signed[Step | Placing | Seal]) -> None:
        message = signed.message
        if message.number > self.ledger.next_number:
            self._must_report = True
        elif message.number < self.ledger.next_number:
            if isinstance(message, Step) and signed.raw != self.ledger.records[message.number]:
                self._check_for_take_back(signed, move_in(message), signer_of(message))
            self._must_report |= self.done
            self._ack.set_if_clear(ACK_DELAY * self.session.slowness)
        else:
            self._admit(signed)

    def _admit(self, signed: Signed[Step | Placing | Seal]) -> None:
        if isinstance(signed.message, Step) and (promised := self.pending_move):
            broken = move_in(signed.message) != promised.message and promised.message.seat == self.voice.rival
            if broken and self.ledger.is_by(
                self.voice.rival, signed, self.ledger.context(promised.message.number)
            ):
                raise Foul(TOOK_BACK)
        stepped = self.ledger.admit(signed, own_part=next(iter(self.in_flight()), None))
        self.heard(holding=self.ledger.next_number)
        self._ack.set_if_clear(ACK_DELAY * self.session.slowness)
        self.enter(stepped)

    def is_next(self, number: int) -> bool:
        """Only the next move is judged. An earlier one is sent what followed it, and a later one a status."""
        self._must_resend |= number < self.ledger.next_number
        self._must_report |= number > self.ledger.next_number
        return number == self.ledger.next_number

    def resend_soon(self) -> None:
        self._must_resend = True

    def receive_move(self, signed: Signed[Move]) -> Play | None:
        """The rival's move on my own engine, if it is the one due. Raises Forged or Foul."""
        move = signed.message
        if not self.is_next(move.number):
            if move.number < self.ledger.next_number:
                self._check_for_take_back(signed, move, self.voice.rival)
            return None
        self.voice.expect_from_rival(signed, self.ledger.context(move.number))
        if move.seat != self.voice.rival:
            raise Foul("tried to move for the other player")
        play = self.ledger.check_move(move)
        self.heard(holding=move.number)
        return play

    def _check_for_take_back(self, signed: Signed[Any], move: Move, signer: int) -> None:
        logged = wire.unpack_signed(self.ledger.records[move.number]).message
        if isinstance(logged, Step) and move_in(logged) != move and signer == self.voice.rival:
            self.voice.expect_from_rival(signed, self.ledger.context(move.number))
            raise Foul(TOOK_BACK)

    def heard(self, holding: int = 0) -> None:
        self._heard_fresh = True
        self.rival_holds = max(self.rival_holds, holding)
        self._presence.rival_heard()
        if not self.started:
            self.start()

    def _drop_forgery(self) -> None:
        self.session.dropped["it is not signed for this match"] += 1
        if not self._warned_of_forgery:
            self._warned_of_forgery = True
            self.warn(Kind.FORGERY, "A message that was not signed for this match was dropped. Play goes on.")

    def _name_cheat(self, signed: Signed[Any], foul: Foul) -> None:
        promised = self.pending_move
        self.save(KeepEvidence((promised.raw, signed.raw) if promised else (signed.raw,)))
        name = self.ledger.name_of(self.voice.rival)
        raise Trouble(
            Kind.CHEAT,
            f"The match is stopped at step {self.ledger.next_number}, because {name} {foul}. "
            "The signed message is kept beside the log, as evidence.",
        )

    # What goes out.

    @property
    def pending_move(self) -> Signed[Move] | None:
        is_due = self.move and self.move.message.number == self.ledger.next_number
        return self.move if is_due else None

    def sign_move(self, play: Play) -> None:
        number = self.ledger.next_number
        link = self.identity.chain.link(number) if play.wants_chance else None
        move = Move(number, self.seat, play.action, link)
        self.keep_move(wire.sign(move, self.identity.signer, self.ledger.context(number)))

    def keep_move(self, move: Signed[Move]) -> None:
        self.move = move
        self.save(Keep(move.raw))
        self.news += self.in_flight()
        self._ack.clear()

    def enter(self, stepped: Stepped | None = None) -> None:
        """Save what the ledger has gained, and show its step if it is one."""
        saves, gained = self.session.orders.saves, tuple(self.ledger.records[self._saved :])
        if saves and isinstance(last := saves[-1], Append):
            saves[-1] = Append(last.records + gained)
        else:
            saves.append(Append(gained))
        self._saved = self.ledger.next_number
        if stepped:
            self.show(stepped)

    def publish_record(self, stepped: Stepped | None = None) -> None:
        self.enter(stepped)
        self.news.append(self.ledger.records[-1])

    def go_on(self) -> None:
        """Ends every input: does whatever has become due."""
        self._close_match()
        self._send_what_is_due()
        my_turn = self._is_my_turn()
        if my_turn and self._turn_offered != self.ledger.next_number:
            self._turn_offered = self.ledger.next_number
            self.show(announce.turn(self.ledger.next_number, self.ledger.game))
        self._presence.set_waiting(not my_turn and (not self._settled or self.rematch.wished))

    def _is_my_turn(self) -> bool:
        signed_ahead = self.move and self.move.message.number >= self.ledger.next_number
        return self.started and self.ledger.actor == self.seat and not (signed_ahead or self.is_committed())

    def _send_what_is_due(self) -> None:
        items, self.news = self.news, []
        may_reply = (self._must_resend or self._must_report) and self._replies.allows()
        if may_reply and self._must_resend:
            items = self._owed()
        if items:
            self._repeat.start()
            self._presence.expect_answer()
        if may_reply and (self._must_report or self._more_to_come(items)):
            items.append(self._status())
        self._must_resend = self._must_report = False
        if items:
            self.voice.send(items)
        if not self._awaits_answer():
            self._repeat.clear()
        elif not self._repeat.is_set:
            self._repeat.start()

    def _awaits_answer(self) -> bool:
        behind = self.rival_holds < self.ledger.next_number
        return behind or not self.in_touch or bool(self.in_flight() or self._chat_out.unseen)

    def _owed(self) -> list[bytes]:
        records = batch(self.ledger.records, self.rival_holds, self._batch_bytes)
        if len(records) > 1 and self._last_batch_start == self.rival_holds:
            # It did not arrive last time, and some relays hang up on large messages.
            self._batch_bytes //= 2
        self._last_batch_start = self.rival_holds
        return records + self.in_flight() + self._chat_out.unseen

    def _more_to_come(self, items: Sequence[bytes]) -> bool:
        return self.rival_holds < self.ledger.next_number and self.ledger.records[-1] not in items

    def _on_late(self) -> None:
        self.session.routes.widen()
        items = self._owed()
        if not self.in_touch or not items or self._more_to_come(items):
            items.append(self._status())
        self.voice.send(items, idle=self._repeat.is_idle)

    def _report(self) -> None:
        self.voice.send([self._status()])

    def _report_everywhere(self, *, asking: bool = False, idle: bool = False) -> None:
        self.voice.send([self._status(asking=asking)], everywhere=True, idle=idle)

    def _status(self, *, asking: bool = False, leaving: bool = False) -> bytes:
        status = Status(
            self.seat,
            self.voice.count(),
            echo=self._rival_counter,
            records=self.ledger.next_number,
            chat=self._chat_in.seen,
            asking=asking or not self.in_touch,
            done=self.done,
            leaving=leaving,
        )
        return self.voice.sign(status).raw

    # The end.

    def _close_match(self) -> None:
        if not self.ledger.ended:
            return
        if self.ledger.seals == self.seat:
            self.ledger.write_seal(self.identity.signer)
            self.publish_record()
        if not self._ended:
            self._ended = True
            self.show(self.ledger.ended)
        if self.ledger.finished and not self._settled:
            self._stop_lingering.set_if_clear(self.linger * self.session.slowness)
            # The joiner's seal is the last record, so a host that holds it knows that both logs are whole.
            if self.seat < self.ledger.seals - 1:
                self._be_done()

    def _be_done(self) -> None:
        if not self.done:
            self.done = self._must_report = True
            self.rival_holds = self.ledger.next_number
            self.save(Forget())
            self.rematch.open()

    def _on_rival_done(self) -> None:
        self._close_match()
        self._be_done()
        self._settle()

    def _settle(self) -> None:
        if not self._settled:
            self._settled = True
            self._presence.set_waiting(self.rematch.wished)
            self.show(Settled())
