"""A match as far as it is agreed, and the one check of every record: for players, spectators and `verify`."""

import re
from collections.abc import Sequence
from typing import Any

from engine import CHANCE, IllegalAction, Result
from engine.deal import Deal
from netplay.events import Ended, Stepped
from netplay.protocol.format import codec, crypto, limits
from netplay.protocol.format.codec import Malformed, Signed
from netplay.protocol.format.messages import (
    Abandonment,
    Acceptance,
    Claim,
    Closure,
    Concession,
    ConcessionRecord,
    FinalSignature,
    Header,
    HeldMove,
    LinkReveal,
    LossOnTime,
    LossOnTimeRecord,
    Move,
    NumberedRecord,
    Ready,
    Resignation,
    ResignationRecord,
    StepRecord,
    TakeBackWord,
)
from netplay.protocol.log import diff, header, take_back
from netplay.protocol.log.dice import Chain, KnownChain, Roller
from netplay.protocol.log.header import Terms
from netplay.protocol.log.trial_step import TrialStep
from netplay.protocol.log.visits import Visits
from untrusted.text import clean

HOST, JOINER = 0, 1
ABANDONED = "abandoned"
"""The reason in the result of a claimed match."""


class Forged(Exception):
    """Not signed for this place in this match. Anyone could have made it, so it proves nothing."""


class Foul(Exception):
    """Validly signed, and against the rules. The message says what the signer did."""


class Ledger:
    """Holds only records that passed every check, and the position that they lead to."""

    def __init__(self, signed_header: Signed[Header]) -> None:
        """Raises Malformed if the header describes no game that can be played."""
        self.header = self.offer = signed_header.message
        """Over days, `header` gains the joiner, and `offer` stays as it was signed."""
        self.match_id = header.match_id(self.header)
        self.names = header.names(self.header)
        self.terms = header.terms_of(self.header)
        self.game = self.terms.game
        self.opening = [signed_header.raw]
        self.records: list[bytes] = []
        """Steps, then perhaps a concession, then final signatures. A record's number is its index."""
        self.result: Result | None = None
        self.claim: Signed[Abandonment] | None = None
        """It closes the log in place of the final signatures."""
        self.steps = self._final_signatures = 0
        self._moves = [0] * self.game.seats
        self._state = self.game.state()
        self._state_hash = diff.state_hash(self._state).hex()
        self._hashes = [self.match_id]
        self._chains = [KnownChain(tip) for tip in self.header.tips]
        self._visits: Visits | None = None
        self.choices = take_back.Choices()
        self._deal = Deal(self.terms.daily) if self.terms.daily else None
        self._began: int | None = None

    @property
    def next_number(self) -> int:
        return len(self.records)

    @property
    def actor(self) -> int | None:
        """Who makes the next step. The host makes the set-up."""
        if self.result:
            return None
        return self.game.actor if self.records else HOST

    @property
    def writer(self) -> int:
        """Who signs the next step or concession: the host, or over days whoever is at the table."""
        return self.writer_at(self.steps)

    def writer_at(self, number: int) -> int:
        return self._visits.writers[min(number, self.steps)] if self._visits else HOST

    def signer_of(self, message: NumberedRecord | Abandonment) -> int:
        is_own_word = isinstance(message, FinalSignature | Abandonment)
        return message.seat if is_own_word else self.writer_at(message.number)

    @property
    def next_to_sign(self) -> int | None:
        """The writer signs the result first, so that both logs come out the same."""
        is_due = self.result and not (self.finished or self.claim)
        return self.writer ^ self._final_signatures if is_due else None

    @property
    def finished(self) -> bool:
        return self._final_signatures == self.game.seats

    @property
    def ended(self) -> Ended | None:
        return self.ending(self.result) if self.result else None

    def ending(self, result: Result) -> Ended:
        return Ended(result, self._state_hash, sealed=self.finished)

    def rematch_terms(self, result: Result | None = None, *, swap: bool = False) -> Terms:
        result = self.result or result
        return self.terms.of_the_rematch(result.winner if result else None, self._began, swap=swap)

    def allowance_ms(self, seat: int) -> int:
        """All the thinking time that the seat has been given so far, in a match with clocks."""
        assert self.terms.clock
        return self.terms.clock.allowance_ms(self._moves[seat])

    def move_at(self, number: int) -> Move | None:
        logged = codec.unpack_signed(self.records[number]).message if number < self.next_number else None
        return move_in(logged) if isinstance(logged, StepRecord) else None

    def name_of(self, seat: int) -> str:
        return self.names[seat] or ("the host" if seat == HOST else "the joiner")

    def head(self, number: int) -> bytes:
        """The running hash of so many records."""
        return self._hashes[number]

    def context(self, number: int) -> bytes:
        """What a signature covers, to hold it to one place in one match."""
        return self.match_id + self._hashes[number]

    def reveal_context(self, move: Move) -> bytes:
        return self.context(move.number) + crypto.digest("answered move", codec.pack(move))

    def is_by(self, seat: int, signed: Signed[Any], context: bytes) -> bool:
        return seat < len(self.header.keys) and signed.is_by(self.header.keys[seat], context)

    def is_next_by(self, seat: int, signed: Signed[Move] | Signed[HeldMove]) -> bool:
        """Whether the seat signed this move for the very next place in the log."""
        number = self.next_number
        return signed.message.number == number and self.is_by(seat, signed, self.context(number))

    def accusation(self, seat: int, foul: Foul) -> str:
        return (
            f"The match is stopped at step {self.next_number}, because {self.name_of(seat)} {foul}. "
            "The signed message is kept beside the log, as evidence."
        )

    def countersign(self, ready: Signed[Any]) -> None:
        """Raises Forged, and then changes nothing."""
        if self.terms.days:
            self._seat_the_joiner(ready)
        elif not isinstance(ready.message, Ready) or not self.is_by(JOINER, ready, self.match_id):
            raise Forged
        self.opening.append(ready.raw)

    def is_an_acceptance(self, signed: Signed[Any]) -> bool:
        joiner = signed.message
        return (
            isinstance(joiner, Acceptance)
            and len(joiner.name) <= limits.NAME_CHARACTERS
            and joiner.key != self.offer.keys[HOST]
            and KnownChain(joiner.tip).holds(0, joiner.seed)
            and signed.is_by(joiner.key, self.match_id)
        )

    def _seat_the_joiner(self, signed: Signed[Any]) -> None:
        """Every later signature covers the acceptance, and so the host's choice of it."""
        if not self.is_an_acceptance(signed):
            raise Forged
        joiner = signed.message
        self.header = header.with_joiner(self.header, joiner)
        self.names, self._visits = header.names(self.header), Visits(joiner.seed)
        self._chains.append(KnownChain(joiner.tip))
        self._hashes = [crypto.digest("record", self.match_id, signed.raw)]

    def check_move(self, move: Move) -> TrialStep:
        """Raises Foul unless it is legal, in turn, and brings the mover's link just when chance follows."""
        trial = self._try(move.seat, move.action)
        if trial.wants_chance != (move.link is not None):
            raise Foul("held back a dice link" if trial.wants_chance else "asked for dice when none were due")
        if move.link is not None:
            self.check_link(move.seat, move.link)
        return trial

    def _try(self, seat: int, action: str | None) -> TrialStep:
        if seat != self.actor:
            raise Foul("moved out of turn")
        if (action is None) != (self.next_number == 0):
            raise Foul("mixed up the set-up and a move")
        try:
            return self.trial(action)
        except IllegalAction as error:
            raise Foul(f"made an illegal move ({clean(str(error), 200).rstrip('.')})") from None

    def trial(self, action: str | None) -> TrialStep:
        """Raises IllegalAction, or for a take-back Foul."""
        if not (action and take_back.is_one(action)):
            return TrialStep(self.game, action)
        asker, signature = int(action.startswith(f"{take_back.WORD} 1")), b""
        if self.game.seats > 1 and re.search("[0-9a-f]{128}$", action):
            signature = bytes.fromhex(action[-128:])
            consent = codec.with_signature(TakeBackWord(self.next_number, asker, True), signature)
            mover = (
                self.writer if self._visits else self.actor
            )  # A writer makes the rival's forced moves too.
            is_agreed = self.is_by(int(mover == 0), consent, self.context(self.next_number))
        else:
            is_agreed = self.game.seats == 1
        if not is_agreed or action != take_back.action_for(asker, signature):
            raise Foul("took a move back without the other player's signature")
        if not (choice := self.choices.last(asker)):
            raise Foul("took back a move that was never made")
        return take_back.TakeBackStep(self.game, action, asker, choice)

    def check_link(self, seat: int, link: bytes, ahead: int = 0) -> None:
        if not self._chains[seat].holds(self.next_number + ahead, link):
            raise Foul("tried to bend the dice with a link that is not on the agreed chain")

    def write_step(
        self, trial: TrialStep, links: Sequence[bytes], countersignature: bytes | None, host: crypto.Signer
    ) -> Stepped:
        """For the host: rolls a checked move, then signs and enters the step that it makes."""
        return self._sign_step(self._roll(trial, links), links, countersignature, host)

    def write_visit_step(self, action: str | None, chain: Chain, writer: crypto.Signer) -> Stepped:
        """For whoever is at the table of a match over days."""
        assert self._visits
        links = [chain.link(self.next_number)]
        stepped = self._roll(self.trial(action), self._visits.rolling_links(links[0]))
        if self._visits.is_ended_by(stepped.after):
            links.append(chain.link(self.next_number + 1))
        return self._sign_step(stepped, links, None, writer)

    def _sign_step(
        self, stepped: Stepped, links: Sequence[bytes], countersignature: bytes | None, writer: crypto.Signer
    ) -> Stepped:
        assert self.actor is not None
        changes = self._sendable_diff(stepped)
        outcomes = () if changes is None else stepped.chance
        fields = (tuple(links), countersignature, outcomes, changes, bytes.fromhex(stepped.hash))
        step = StepRecord(stepped.n, self.actor, stepped.action, *fields)
        self._enter_step(codec.sign(step, writer, self.context(step.number)), stepped)
        return stepped

    def write_concession(self, concession: Signed[Concession], writer: crypto.Signer) -> None:
        kind = ResignationRecord if isinstance(concession.message, Resignation) else LossOnTimeRecord
        record: ConcessionRecord = kind(self.next_number, concession.message.seat, concession.signature)
        self.admit(codec.sign(record, writer, self.context(record.number)))

    def write_final_signature(self, signer: crypto.Signer) -> None:
        self.admit(codec.sign(self._final_signature_due(), signer, self.context(self.next_number)))

    def write_claim(self, seat: int, signer: crypto.Signer, *, wins: bool) -> Signed[Abandonment]:
        word: Abandonment = (Claim if wins else Closure)(self.next_number, seat)
        claim = codec.sign(word, signer, self.context(self.next_number))
        self.admit_claim(claim)
        return claim

    def check_claim(self, signed: Signed[Abandonment]) -> None:
        """Raises Forged. The log may hold later steps, which never reached the claimant."""
        claim = signed.message
        if claim.number > self.next_number or not self.is_by(claim.seat, signed, self.context(claim.number)):
            raise Forged

    def admit_claim(self, signed: Signed[Abandonment]) -> None:
        """Raises Forged or Foul, and then changes nothing."""
        self.check_claim(signed)
        if self.result or self.header.local or self.game.seats < 2:
            raise Foul("claimed a match that nobody could have abandoned")
        number, seat = signed.message
        if self._visits and (not number or self.writer_at(number) == seat):
            raise Foul("claimed the match with no move to wait for")
        self.claim, self.result = signed, claimed(signed.message)

    def admit(self, signed: Signed[Any], *, own_part: bytes | None = None) -> Stepped | None:
        """Checks the next record and enters it. Raises Forged or Foul, and then changes nothing.

        `own_part` is my own signed move or link reveal for this very step, which need not be verified.
        """
        message = signed.message
        if not isinstance(message, NumberedRecord) or message.number != self.next_number:
            raise Forged
        if not self.is_by(self.signer_of(message), signed, self.context(message.number)):
            raise Forged
        if isinstance(message, StepRecord):
            visits = self._visits
            stepped = (
                self._check_visit_step(message, visits) if visits else self._check_step(message, own_part)
            )
            self._check_report(message, stepped)
            self._enter_step(signed, stepped)
            return stepped
        if isinstance(message, ConcessionRecord):
            self._admit_concession(signed)
        else:
            self._admit_final_signature(signed)
        return None

    def _check_step(self, step: StepRecord, own_part: bytes | None) -> Stepped:
        if len(step.links) not in (0, self.game.seats) or step.seat >= self.game.seats:
            raise Foul("sent a step that does not fit the players")
        trial = self.check_move(move_in(step))
        for seat, link in enumerate(step.links):
            self.check_link(seat, link)
        self._check_countersignature(step, own_part)
        return self._roll(trial, step.links)

    def _check_visit_step(self, step: StepRecord, visits: Visits) -> Stepped:
        trial = self._try(step.seat, step.action)
        if len(step.links) not in (1, 2) or step.countersignature:
            raise Foul("sent a step that does not fit a match over days")
        for ahead, link in enumerate(step.links):
            self.check_link(visits.writer, link, ahead)
        stepped = self._roll(trial, visits.rolling_links(step.links[0]))
        if visits.is_ended_by(stepped.after) != (len(step.links) == 2):
            raise Foul("handed the table over early" if step.links[1:] else "held back the next visit's seed")
        return stepped

    def _check_countersignature(self, step: StepRecord, own_part: bytes | None) -> None:
        move = move_in(step)
        part: Move | LinkReveal
        if step.seat == JOINER:
            part, context = move, self.context(step.number)
        elif len(step.links) > JOINER:
            part, context = LinkReveal(step.number, step.links[JOINER]), self.reveal_context(move)
        elif step.countersignature is None:
            return
        else:
            raise Foul("added a signature that nothing calls for")
        signed = codec.with_signature(part, step.countersignature or b"")
        if not step.countersignature or not (signed.raw == own_part or self.is_by(JOINER, signed, context)):
            raise Foul("played for the other player, who signed no such thing in this match")

    def _check_report(self, step: StepRecord, stepped: Stepped) -> None:
        if step.diff is None:
            if step.outcomes or self._sendable_diff(stepped) is not None:
                raise Foul("called a step too large when it was not")
        elif step.outcomes != stepped.chance:
            raise Foul("bent the dice: the outcomes are not those that the two links give")
        elif _too_large(stepped, step.diff) or not self._leads_to(step.diff, stepped):
            raise Foul("sent a false diff: it does not give the position that the rules give")
        if step.state_hash.hex() != stepped.hash:
            raise Foul("sent a false hash of the position")

    def _leads_to(self, changes: bytes, stepped: Stepped) -> bool:
        try:
            return bool(diff.apply(self._state, changes) == stepped.state)
        except Malformed:
            return False

    def _roll(self, trial: TrialStep, links: Sequence[bytes]) -> Stepped:
        if deal := self._deal:
            trial.roll(lambda _: trial.after.dealt(deal))
        elif links:
            trial.roll(Roller(self.next_number, links).pick)
        return trial.stepped(self.next_number)

    def _sendable_diff(self, stepped: Stepped) -> bytes | None:
        changes = diff.between(self._state, stepped.state)
        return None if _too_large(stepped, changes) else changes

    def _enter_step(self, signed: Signed[StepRecord], stepped: Stepped) -> None:
        step = signed.message
        if self._visits:
            self._chains[self.writer].advance(step.number, step.links[0])
            self._visits.note_step(step.links[1] if step.links[1:] else None)
        else:
            for chain, link in zip(self._chains, step.links, strict=False):
                chain.advance(step.number, link)
        self.game, self._state, self._state_hash = stepped.after, stepped.state, stepped.hash
        self._moves[step.seat] += step.action is not None and not stepped.take_back
        self._began = self._began if self.steps else self.game.actor
        self.choices.note(stepped)
        self.steps += 1
        self._enter(signed)
        self.result = self.game.result
        if step.diff is None or (not self.result and self.next_number >= limits.MATCH_STEPS):
            self.result = Result(None, (0,) * self.game.seats, "undecided")

    def _admit_concession(self, signed: Signed[ConcessionRecord]) -> None:
        seat, is_resignation = signed.message.seat, isinstance(signed.message, ResignationRecord)
        concession: Concession = Resignation(seat) if is_resignation else LossOnTime(seat)
        did = "resigned" if is_resignation else "called time"
        if self.result:
            raise Foul(f"{did} after the end")
        if not (is_resignation or self.terms.clock):
            raise Foul("called time in a match with no clock")
        if not self.is_by(seat, codec.with_signature(concession, signed.message.signature), self.match_id):
            raise Foul(f"{did} for the other player, who signed no such thing in this match")
        self._enter(signed)
        self.result = conceded(concession, self.game.seats)

    def _admit_final_signature(self, signed: Signed[FinalSignature]) -> None:
        if self.next_to_sign is None or signed.message != self._final_signature_due():
            raise Foul("sealed a result that the match does not have")
        self.records.append(signed.raw)
        self._hashes.append(self._hashes[-1])
        self._final_signatures += 1

    def _final_signature_due(self) -> FinalSignature:
        assert self.result
        return FinalSignature(
            self.next_number,
            self.writer ^ self._final_signatures,
            self.result.winner,
            tuple(self.result.scores),
            self.result.reason,
        )

    def _enter(self, signed: Signed[Any]) -> None:
        self.records.append(signed.raw)
        self._hashes.append(crypto.digest("record", self._hashes[-1], signed.raw))


def conceded(concession: Concession, seats: int) -> Result:
    reason = "resign" if isinstance(concession, Resignation) else "time"
    return Result(1 - concession.seat if seats > 1 else None, (0,) * seats, reason)


def claimed(claim: Abandonment) -> Result:
    return Result(claim.seat if isinstance(claim, Claim) else None, (0, 0), ABANDONED)


def move_in(step: StepRecord) -> Move:
    link = step.links[step.seat] if step.seat < len(step.links) else None
    return Move(step.number, step.seat, step.action, link)


def _too_large(stepped: Stepped, changes: bytes) -> bool:
    return (
        stepped.after.actor == CHANCE or len(changes) + len(codec.dumps(stepped.chance)) > limits.STEP_BYTES
    )
