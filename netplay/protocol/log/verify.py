"""Checks a log's records in order, by the same ledger that checked them in play."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from netplay.events import Stepped
from netplay.protocol.format import codec
from netplay.protocol.format.codec import Malformed, UnknownKind
from netplay.protocol.format.messages import Abandonment, Acceptance, Ready
from netplay.protocol.log import header
from netplay.protocol.log.ledger import Forged, Foul, Ledger


@dataclass
class VerifiedLog:
    ledger: Ledger | None = None
    """None when the records stop before every player has signed the header."""
    steps: list[Stepped] = field(default_factory=list)
    step_count: int = 0
    fault: str | None = None
    """What is wrong with the first bad record. Nothing after it is read."""
    has_header: bool = False
    offer: Ledger | None = None
    """Of an invitation to a match over days that nobody has accepted."""

    @property
    def next_record(self) -> str:
        """The record that would come next, as a person would name it."""
        if self.ledger is None:
            return "The joiner's `ready`, which accepts the header," if self.has_header else "The header"
        if self.ledger.claim:
            return "What follows the claim"
        return "A seal" if self.ledger.result else f"Step {self.ledger.next_number}"


def verify_records(records: Sequence[bytes], *, keep_steps: bool = True) -> VerifiedLog:
    verified = VerifiedLog()
    try:
        if records:
            ledger = Ledger(header.read(records[0]))
            verified.has_header = True
            verified.ledger = _countersigned(ledger, records)
            verified.offer = ledger if ledger.terms.days and not verified.ledger else None
        if verified.ledger:
            for raw in records[len(verified.ledger.opening) :]:
                if stepped := _admit(verified.ledger, raw):
                    verified.step_count += 1
                    if keep_steps:
                        verified.steps.append(stepped)
    except UnknownKind:
        verified.fault = f"{verified.next_record} is of a kind that this Deepdraft does not know. Upgrade it."
    except Malformed as error:
        verified.fault = _sentence(f"{verified.next_record} cannot be read: {error}")
    except Forged:
        verified.fault = f"{verified.next_record} is not signed for that place in this match."
    except Foul as foul:
        verified.fault = _sentence(f"{verified.next_record} breaks the rules: {foul}")
    return verified


def _sentence(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."


def open_ledger(records: Sequence[bytes]) -> Ledger | None:
    """A ledger from the first records, if they hold every player's signature. Raises Malformed or Forged."""
    return _countersigned(Ledger(header.read(records[0])), records)


def _countersigned(ledger: Ledger, records: Sequence[bytes]) -> Ledger | None:
    if len(records) < ledger.game.seats:
        return None
    for raw in records[1 : ledger.game.seats]:
        ready = codec.unpack_signed(raw)
        if not isinstance(ready.message, Ready | Acceptance):
            raise Malformed("it is missing")
        ledger.countersign(ready)
    return ledger


def _admit(ledger: Ledger, raw: bytes) -> Stepped | None:
    signed = codec.unpack_signed(raw)
    try:
        if isinstance(signed.message, Abandonment):
            ledger.admit_claim(signed)
            return None
        return ledger.admit(signed)
    except Foul as foul:
        raise Foul(f"{ledger.name_of(ledger.signer_of(signed.message))} {foul}") from None
