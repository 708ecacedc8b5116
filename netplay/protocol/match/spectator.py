"""Follows a match with a ticket, checking every record as the joiner does, and then each rematch."""

from contextlib import suppress
from typing import Any

from netplay.events import ClocksChanged, JoinAdvanced, Settled, Stage, Venue
from netplay.protocol.core import announce
from netplay.protocol.core.session import Part, Session
from netplay.protocol.format import codec, limits
from netplay.protocol.format.codec import Signed
from netplay.protocol.format.envelope import Envelope
from netplay.protocol.format.messages import (
    Abandonment,
    Claim,
    ClockReport,
    Closure,
    Header,
    Move,
    NextTicket,
    NumberedRecord,
    Status,
    Watch,
)
from netplay.protocol.log import header
from netplay.protocol.log.ledger import HOST, JOINER, Forged, Foul, Ledger
from netplay.protocol.log.ticket import Ticket
from netplay.protocol.log.verify import open_ledger
from netplay.protocol.match.channel import run_of
from netplay.protocol.match.clocks import seconds_left, unused_clocks
from netplay.protocol.match.news import MoveNews
from netplay.protocol.match.older_version import OlderVersion
from netplay.protocol.match.spectator_feed import ASK_EVERY
from netplay.trouble import Kind, Trouble

_WAIT_FOR_ANSWER = 12.0
_WAIT_FOR_FINAL_SIGNATURES = 5.0
_QUIET_FOR = 40.0
_MOST_EARLY_RECORDS = 128


class Spectator(Part):
    def __init__(self, session: Session, ticket: Ticket) -> None:
        super().__init__(session)
        self._ticket, self._envelope = ticket, Envelope(ticket.match_key, session.entropy)
        self._ledger: Ledger | None = None
        self._asked_seat, self._most_bytes = HOST, limits.BUNDLE_BYTES
        self._known_records = self._records_at_arrival = 0
        self._early: dict[int, Signed[Any]] = {}
        self._counters, self._have_left = [0, 0], [False, False]
        self._players_are_done = self._is_settled = self._is_early = False
        self._news = MoveNews(session, None)
        self._clock_reports = unused_clocks()
        self._clocks_shown: ClocksChanged | None = None
        self._identity = session.entropy(16)
        self._older = OlderVersion(session, ticket.match_key, HOST, self._on_older_host)
        self._host_seems_older = False
        self._still_here = self.alarm(self._ask)
        self._repeat = self.repeater(self._on_late)
        self._give_up = self.deadline(self._on_timeout)
        self._halfway = self.alarm(self._ask)
        self._quiet = self.alarm(self._on_quiet)
        self._settle_soon = self.alarm(self._settle)
        self.handlers[self._envelope.to_spectators] = self._on_bundle

    def on_relay_up(self, relay: str) -> None:
        if not self._ledger:
            self._give_up.set_if_clear(self.session.timeout or _WAIT_FOR_ANSWER)
        self._ask()

    def _ask(self, via: tuple[str, ...] = ()) -> None:
        self._repeat.start()
        self._send_request(via)

    def leave(self) -> None:
        self._send_request(leaving=True)

    def _send_request(self, via: tuple[str, ...] = (), *, leaving: bool = False) -> None:
        """One that goes on every relay also tells both players that I am here."""
        held = self._ledger.next_number if self._ledger else None
        request = codec.pack(Watch(self._asked_seat, held, self._most_bytes, self._identity, leaving))
        topic, idle = self._envelope.from_spectators, self._repeat.is_idle and not leaving
        self.send(topic, self._envelope.encrypt(topic, [request]), via, idle=idle)
        if not via:
            self._still_here.set(None if self._repeat.is_idle else ASK_EVERY * self.session.slowness)

    def _on_older_host(self, status: Signed[Any]) -> None:
        """With no header it cannot be verified, so it is believed only if nothing better comes."""
        self._host_seems_older = True

    def _on_late(self) -> None:
        """Perhaps that player is away, or a relay hangs up on large messages."""
        self._asked_seat = JOINER if self._asked_seat == HOST else HOST
        self._most_bytes //= 2
        self._send_request()

    def _on_bundle(self, relay: str, topic: str, payload: bytes) -> None:
        items = self._envelope.decrypt(topic, payload)
        match codec.known_records(items[:2]):
            case [Signed(Header() as pinned), Signed(NextTicket(seat)) as signed] if self._ticket.pins(
                pinned
            ):
                if seat < len(pinned.keys) and signed.is_by(pinned.keys[seat], header.match_id(pinned)):
                    self._follow(signed.message.ticket)
            case _:
                self._on_the_match(relay, items)

    def _follow(self, ticket: str | None) -> None:
        if ticket is None:
            self._wait_in_the_lobby()
            return
        try:
            following = ticket and Ticket.read(ticket)
        except Trouble:
            raise codec.Malformed("it is no ticket") from None
        if self._ledger and self._ledger.result:
            self._settle()
        self.close()
        self.session.rival_present &= bool(ticket)
        if following:
            Spectator(self.session, following).on_relay_up("")
        elif not self._is_settled:
            raise Trouble(Kind.NO_ROOM, "The players have ended that ticket. Ask one of them for a new one.")

    def _wait_in_the_lobby(self) -> None:
        if not self._is_early:
            self._is_early = True
            self.show(JoinAdvanced(Stage.EARLY))
        self._repeat.clear()
        self._still_here.set(ASK_EVERY * self.session.slowness)
        self._give_up.set(ASK_EVERY * self.session.slowness + (self.session.timeout or _QUIET_FOR))

    def _on_the_match(self, relay: str, items: tuple[bytes, ...]) -> None:
        held = self._ledger.next_number if self._ledger else None
        catching_up = held is None or held < self._records_at_arrival
        try:
            if not (ledger := self._ledger or self._open(items)):
                return
            for signed in codec.known_records(items):
                self._on_message(ledger, signed, catching_up)
        except Forged:
            raise codec.Malformed("it is not signed for this match") from None
        self._show_clocks(ledger)
        self._still_here.set_if_clear(ASK_EVERY * self.session.slowness)
        if held is None:
            self._records_at_arrival = self._known_records
        if ledger.finished or ledger.claim:
            self._repeat.clear()
            self._settle()
        elif ledger.next_number >= self._known_records:
            self._repeat.clear()
            self._most_bytes = limits.BUNDLE_BYTES
        elif held != ledger.next_number or not self._repeat.is_set:
            self._ask((relay,))

    def _open(self, items: tuple[bytes, ...]) -> Ledger | None:
        first = codec.unpack_signed(items[0]).message
        if not isinstance(first, Header) or not self._ticket.pins(first):
            return None
        self._ledger = open_ledger(items)
        if self._ledger:
            self._older.close()
            self.show(announce.started(self._ledger, Venue.WATCHING, None, self._ticket.match_key))
            self._heard()
        return self._ledger

    def _on_message(self, ledger: Ledger, signed: Signed[Any], catching_up: bool) -> None:
        match message := signed.message:
            case _ if ledger.claim:
                pass
            case _ if isinstance(message, NumberedRecord):
                self._on_record(ledger, signed, catching_up)
            case Move() if message.number == ledger.next_number and self._news.mover is None:
                self._on_move(ledger, signed)
            case Claim() | Closure():
                self._on_claim(ledger, signed)
            case Status() | ClockReport() if not ledger.is_by(message.seat, signed, ledger.match_id):
                raise Forged
            case Status() if message.counter > self._counters[message.seat]:
                self._on_status(message)
            case ClockReport() if message.counter > self._clock_reports[message.seat].counter:
                self._clock_reports[message.seat] = message

    def _on_record(self, ledger: Ledger, signed: Signed[NumberedRecord], catching_up: bool) -> None:
        number = signed.message.number
        if number == ledger.next_number:
            self._early.pop(number, None)
            self._admit(ledger, signed, catching_up)
            self._admit_early_records(ledger, catching_up)
        elif number > ledger.next_number:
            self._known_records = max(self._known_records, ledger.next_number + 1)
            if len(self._early) < _MOST_EARLY_RECORDS:
                self._early[number] = signed

    def _on_move(self, ledger: Ledger, signed: Signed[Move]) -> None:
        move = signed.message
        if not ledger.is_by(move.seat, signed, ledger.context(move.number)):
            raise Forged
        # A foul is for the other player to name: it never becomes a step.
        with suppress(Foul):
            ledger.check_move(move)
            if move.action:
                self._news.announce(move.seat, move.action)

    def _on_claim(self, ledger: Ledger, signed: Signed[Abandonment]) -> None:
        if signed.message.number > ledger.next_number:
            self._known_records = max(self._known_records, ledger.next_number + 1)
            return
        # As for a player, a claim does not replace an ending.
        with suppress(Foul):
            ledger.admit_claim(signed)
            self._news.resolve(None)

    def _show_clocks(self, ledger: Ledger) -> None:
        if not ledger.terms.clock:
            return
        is_choosing = self._news.mover is None and self.session.rival_present
        running = [
            each.seat for each in self._clock_reports if each.running and each.number == ledger.next_number
        ]
        clocks = ClocksChanged(
            seconds_left(ledger, self._clock_reports),
            ledger.actor if is_choosing and ledger.actor in running else None,
        )
        if clocks != self._clocks_shown:
            self._clocks_shown = clocks
            self.show(clocks)

    def _on_status(self, status: Status) -> None:
        known = self._counters[status.seat]
        if status.away and status.seat == self._asked_seat:
            self._asked_seat = 1 - status.seat
            self._send_request()
        elif run_of(status.counter) > run_of(known):
            self._send_request()  # That player has restarted, and forgotten me.
        self._counters[status.seat], self._have_left[status.seat] = status.counter, status.away
        self._known_records = max(self._known_records, status.records)
        self._players_are_done |= status.done
        self._heard()

    def _admit_early_records(self, ledger: Ledger, catching_up: bool) -> None:
        """Those that came while I was behind. The players may be gone before I could ask for them again."""
        with suppress(Forged):
            while signed := self._early.pop(ledger.next_number, None):
                self._admit(ledger, signed, catching_up)

    def _admit(self, ledger: Ledger, signed: Signed[Any], catching_up: bool) -> None:
        was_over = ledger.result
        try:
            stepped = ledger.admit(signed)
        except Foul as foul:
            cheat = ledger.name_of(ledger.signer_of(signed.message))
            raise Trouble(Kind.CHEAT, f"At step {ledger.next_number}, {cheat} {foul}.") from None
        self._heard()
        self._news.resolve(stepped)
        if stepped:
            self.session.effects.shows += announce.caught_up([stepped]) if catching_up else [stepped]
        if ledger.result and not was_over:
            self._settle_soon.set(_WAIT_FOR_FINAL_SIGNATURES * self.session.slowness)
            self._known_records = max(self._known_records, ledger.next_number + ledger.game.seats)

    def _heard(self) -> None:
        timeout = self.session.timeout
        if self._players_are_done and not timeout:
            timeout = _WAIT_FOR_ANSWER * self.session.slowness
        self.session.rival_present = not (any if self._is_settled else all)(self._have_left)
        quiet = (_WAIT_FOR_ANSWER if self._is_settled else _QUIET_FOR) * self.session.slowness
        self._quiet.set(quiet)
        self._halfway.set(quiet / 2 if self._is_settled else timeout and timeout / 2)
        self._give_up.set(None if self._is_settled else timeout)

    def _on_quiet(self) -> None:
        self.session.rival_present = False
        if self._ledger:
            self._show_clocks(self._ledger)

    def _settle(self) -> None:
        """The ending is shown only now, when it is known whether both players signed it."""
        assert self._ledger and self._ledger.ended
        if not self._is_settled:
            self._is_settled = True
            self._heard()
            self.show(self._ledger.ended)
            self.show(Settled())
        if self._ledger.claim and self.is_open:  # It has no rematch.
            self.leave()
            self.close()
            self.session.rival_present = False

    def _on_timeout(self) -> None:
        if self._players_are_done:
            raise Trouble(
                Kind.NO_ROOM,
                "The match has ended, and the players left before its last steps came. Ask one for the log.",
            )
        if self._host_seems_older and not self._ledger:
            raise Trouble(Kind.VERSION, header.other_protocol(1, "The host"))
        if self._ledger:
            raise Trouble(Kind.TIMEOUT, f"No player was heard for {self.session.timeout:g} seconds.")
        raise Trouble(
            Kind.NO_ROOM,
            "Nobody answered for that ticket. The match may be over, paused, on other relays, or played "
            "with an older Deepdraft.",
        )
