"""A log read back and checked: every signature, roll and rule."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from engine import Result
from netplay.events import Ended, Started, Stepped, Venue
from netplay.protocol.core import announce
from netplay.protocol.format import limits
from netplay.protocol.log.header import Terms
from netplay.protocol.log.verify import VerifiedLog, verify_records
from netplay.storage import log
from netplay.trouble import Kind, Remedy, Trouble


@dataclass(frozen=True)
class Verdict:
    steps: int
    finished: bool
    fault: str | None
    has_match: bool = True
    """False if the file stops before a whole header, so that nothing could be checked."""
    result: Result | None = None
    """The ending that the log tells. It is agreed only if the log is `finished`."""
    in_a_page: bool = False
    """The log came out of a replay page, of which nothing else was checked."""
    days: int | None = None


@dataclass(frozen=True)
class Replay:
    started: Started
    steps: list[Stepped]
    ended: Ended | None
    date: datetime
    finished: bool
    """Every seal is there."""
    fault: str | None
    """What is wrong, if anything is. The steps are then those before it."""
    local: bool = False
    """One machine held every key, so the signatures prove nothing about who played."""
    in_a_page: bool = False
    log_bytes: bytes = field(default=b"", repr=False)


def next_terms(path: Path, *, swap: bool) -> Terms:
    """Of the match that follows this one. `swap`: the two change seats. Raises Trouble."""
    verified = _checked(path, log.read(path), keep_steps=False)
    if verified.fault or not verified.ledger:
        raise Trouble(Kind.BAD_LOG, f"No match can follow {path}. {verified.fault} Start a new one.")
    return verified.ledger.rematch_terms(swap=swap)


def verify(path: Path) -> Verdict:
    """Raises Trouble for a file that is no log."""
    data, in_a_page = log.read_or_extract(path)
    verified = _checked(path, data, keep_steps=False)
    result = verified.ledger.result if verified.ledger else None
    days = ledger.terms.days if (ledger := verified.ledger or verified.offer) else None
    return Verdict(
        verified.step_count,
        _is_finished(verified),
        verified.fault,
        verified.has_header,
        result,
        in_a_page,
        days,
    )


def load(path: Path) -> Replay:
    """Raises Trouble for a file that is no log, or that holds no match to show."""
    data, in_a_page = log.read_or_extract(path)
    verified = _checked(path, data, keep_steps=True)
    if not (ledger := verified.ledger):
        if verified.fault:
            raise Trouble(Kind.BAD_LOG, f"{path} fails its check. {verified.fault}")
        if verified.offer:
            raise Trouble(
                Kind.FILE, f"{path} is an invitation, and its match has not begun.", Remedy.LIST_MATCHES
            )
        raise Trouble(
            Kind.FILE, f"There is no match in {path}: it stops before one begins. Ask for another copy."
        )
    started = replace(announce.started(ledger, Venue.REPLAY, None), log=path)
    date = datetime.fromtimestamp(ledger.header.date)
    return Replay(
        started,
        verified.steps,
        ledger.ended,
        date,
        _is_finished(verified),
        verified.fault,
        ledger.header.local,
        in_a_page,
        data,
    )


def _checked(path: Path, data: bytes, *, keep_steps: bool) -> VerifiedLog:
    found = log.scan(data)
    try:
        verified = verify_records(found.records, keep_steps=keep_steps)
    except Trouble as other_rules:
        raise Trouble(Kind.FILE, f"{path} cannot be opened. {other_rules.message}") from None
    if verified.ledger and not data.startswith(log.magic(verified.ledger.header.log_format)):
        verified.fault = "The file and its header name different log formats."
    elif _is_finished(verified) and found.end < len(data):
        verified.fault = "Something has been added after the last seal."
    elif verified.ledger and verified.ledger.claim and found.end < len(data):
        verified.fault = "Something has been added after the claim."
    elif not found.records and (found.damaged or not _may_begin_a_header(data[found.end :])):
        verified.fault = "There is no match in it: what follows its first bytes is not a header."
    elif found.damaged and not verified.fault:
        verified.fault = f"{verified.next_record} is damaged: its checksum does not match."
    return verified


def _may_begin_a_header(frame: bytes) -> bool:
    return int.from_bytes(frame[:4].ljust(4, b"\0")) <= limits.MESSAGE_BYTES


def _is_finished(verified: VerifiedLog) -> bool:
    return verified.ledger is not None and verified.ledger.finished and verified.fault is None
