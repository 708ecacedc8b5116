"""One player's copy of a match over days, and how the letters that are found bring it up to date.

My steps enter the ledger as I sign them, but reach the log and the screen only once a letter that holds them
has been read back from a relay. So no die is shown that another copy of my files could not learn of.
"""

from collections import deque
from typing import Any, NoReturn

from netplay.events import Stepped
from netplay.protocol.core.effects import ReplaceLog, SaveEvidence, SavePending
from netplay.protocol.core.session import Session
from netplay.protocol.days import forks
from netplay.protocol.days.correspondent import Correspondent
from netplay.protocol.days.letters import Letters
from netplay.protocol.days.lines import Lines
from netplay.protocol.days.story import Story
from netplay.protocol.days.waiting import Waiting
from netplay.protocol.format import codec
from netplay.protocol.format.codec import Malformed, Record, Signed
from netplay.protocol.format.mail_records import Letter, Line
from netplay.protocol.format.messages import Claim, Resignation, TakeBackWord
from netplay.protocol.log.ledger import Forged, Foul
from netplay.protocol.log.verify import verify_records
from netplay.protocol.match.seat_state import SeatState
from netplay.protocol.match.seated import Cards, Seated
from netplay.protocol.match.wishes import Wishes
from netplay.trouble import Kind, Trouble


class Reader(Correspondent, Seated):
    def __init__(self, session: Session, seat: int, seat_state: SeatState) -> None:
        super().__init__(session)
        self.seat, self.rival, self.ledger, self.keys = seat, 1 - seat, seat_state.ledger, seat_state.keys
        self.cards, self.letters = Cards(), Letters(seat, seat_state)
        self.lines = Lines(session, seat, seat_state, self.keep)
        self.waiting = Waiting(session, seat_state, self.keep)
        self.story = Story(session, seat, seat_state, self.lines, self.keep)
        self.has_twin = self.has_own_twin = seat_state.has_twin
        """`has_twin` is also true on the rival's word."""
        self.wishes = Wishes(session, seat, seat_state)
        self.logged = self.ledger.next_number
        self.unlogged: deque[Stepped] = deque()
        self.resignation = seat_state.last_pending(Resignation)
        """Either player's, until the writer has given it its place in the log."""
        self.knows_rivals_claim = bool(self.ledger.claim and self.ledger.claim.message.seat == self.rival)
        self._has_warned_of_a_fork = False

    @property
    def rivals_name(self) -> str:
        return self.ledger.name_of(self.rival)

    def keep(self, note: Record) -> bytes:
        """Signs it, and saves it in the private file."""
        signed = codec.sign(note, self.keys.signer, self.ledger.match_id)
        self.save(SavePending(signed.raw))
        return signed.raw

    def read_letters(self) -> None:
        """Only once the relays have answered, so that the furthest letter comes first."""
        for letter in sorted(self.letters.unread, key=lambda each: -each.held):
            self.has_twin |= letter.has_twin
            if letter.seat == self.rival:
                self.cards.on_rivals(letter.card)
                self.lines.mark_delivered(letter.heard)
            log = self.letters.log_in(letter)
            if log is not None:
                self.letters.unread.remove(letter)
                self._take_log(log)
            self._take_loose(letter)

    def _take_log(self, log: list[bytes]) -> None:
        ledger, shared = self.ledger, forks.in_common(log, self.ledger.records)
        if shared < min(len(log), ledger.next_number):
            self._on_fork(log, shared)
        elif ledger.claim:
            self._on_steps_past_a_claim(log, ledger.claim.message.seat, ledger.claim.message.number)
        else:
            for raw in log[shared:]:
                if not self._admit(raw):
                    break
            self._write_log(forks.in_common(log, ledger.records), first_new=shared)

    def _admit(self, raw: bytes) -> bool:
        try:
            signed = codec.unpack_signed(raw)
            if stepped := self.ledger.admit(signed):
                self.unlogged.append(stepped)
        except (Forged, Malformed):
            self.session.dropped["it is not signed for this match"] += 1
            return False
        except Foul as foul:
            self._stop_for_cheating(signed, foul)
        return True

    def _write_log(self, count: int, first_new: int) -> None:
        ledger = self.ledger
        for raw in ledger.records[self.logged : count]:
            self.session.effects.append_to_log(raw)
        self.logged = max(self.logged, count)
        mine = [n for n in range(first_new, min(count, ledger.steps)) if ledger.writer_at(n) == self.seat]
        if mine and ledger.writer_at(mine[-1] + 1) != self.seat and mine[-1]:
            self.story.skip_to(mine[-1] + 1)  # I have played that far on another device.
        while self.unlogged and self.unlogged[0].n < count:
            self.story.add(self.unlogged.popleft())

    def _take_loose(self, letter: Letter) -> None:
        ledger = self.ledger
        try:
            loose = codec.known_records(letter.loose)
        except Malformed:
            return
        for signed in loose:
            match signed.message:
                case Line(seat) as line if line not in self.lines.all:
                    if ledger.is_by(seat, signed, ledger.match_id) and self.lines.hear(signed):
                        self.story.add(line)
                case Resignation(seat) if not (self.resignation or ledger.result):
                    if ledger.is_by(seat, signed, ledger.match_id):
                        self.resignation = signed
                        self.save(SavePending(signed.raw))
                case TakeBackWord():
                    self.wishes.hear(signed)
                case Claim() if signed != ledger.claim and not self.knows_rivals_claim:
                    self._on_claim(signed, is_accepted=letter.done and letter.seat != signed.message.seat)

    def _on_claim(self, signed: Signed[Claim], *, is_accepted: bool) -> None:
        """It stands against steps that never reached its claimant, and not against the claimant's own."""
        ledger, (number, claimant) = self.ledger, signed.message
        try:
            ledger.check_claim(signed)
        except Forged:
            return
        if not is_accepted and any(ledger.writer_at(n) == claimant for n in range(number, ledger.steps)):
            return
        self.knows_rivals_claim = claimant == self.rival
        if ledger.result:
            if self.knows_rivals_claim:
                how = "too" if ledger.claim else "before its ending arrived"
                self.warn(
                    Kind.CLAIM, f"{self.rivals_name} claimed this match {how}. That is their word alone."
                )
            return
        try:
            if claimant == self.rival and not self.has_own_twin:
                self.waiting.check(signed.message)
            ledger.admit_claim(signed)
        except Foul as foul:
            self._stop_for_cheating(signed, foul)
        self._write_log(ledger.next_number, first_new=ledger.next_number)
        self.session.effects.append_to_log(signed.raw)

    def _on_steps_past_a_claim(self, log: list[bytes], claimant: int, number: int) -> None:
        if claimant == self.seat and len(log) > number + 1:
            other = verify_records([*self.ledger.opening, *log], keep_steps=False).ledger
            if other and any(other.writer_at(n) == self.seat for n in range(number, other.steps)):
                self._give_way(other.records, number)

    def _on_fork(self, log: list[bytes], at: int) -> None:
        mine, other = self.ledger, verify_records([*self.ledger.opening, *log], keep_steps=False).ledger
        if not other or other.next_number <= at or (mine.finished and self.logged == mine.next_number):
            return
        answerer = 1 - mine.writer_at(at)
        held = [self.letters.log_in(letter) or [] for letter in self.letters.of(answerer)]
        held += [mine.records] if answerer == self.seat else []
        if at >= self.logged or forks.rank(other, at, held) > forks.rank(mine, at, held):
            self._give_way(other.records, at)
        elif answerer == self.seat and not self._has_warned_of_a_fork:
            self._has_warned_of_a_fork = True
            twice = f"{self.rivals_name} made step {at} on two devices."
            self.warn(Kind.COPY, f"{twice} The one that you have stands, and their game will follow it.")

    def _give_way(self, records: list[bytes], at: int) -> NoReturn:
        dropped = self.ledger.records[at : self.logged]
        self.save(SaveEvidence((*dropped, *([self.ledger.claim.raw] if self.ledger.claim else ()))))
        self.save(ReplaceLog((*self.ledger.opening, *records)))
        raise Trouble(
            Kind.COPY,
            f"From step {at}, this match has gone another way on a second device, and that way stands. "
            "Nobody has cheated. Open the match again to go on.",
        )

    def _stop_for_cheating(self, signed: Signed[Any], foul: Foul) -> NoReturn:
        self.save(SaveEvidence((signed.raw,)))
        raise Trouble(Kind.CHEAT, self.ledger.accusation(self.ledger.signer_of(signed.message), foul))
