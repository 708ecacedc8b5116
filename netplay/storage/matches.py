"""The list of matches. It reads each log's header and seal, and leaves checking to `verify`."""

import json
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from engine import Data, Result
from netplay.protocol.format import codec
from netplay.protocol.format.codec import Malformed
from netplay.protocol.format.mail_records import Challenged
from netplay.protocol.format.messages import Abandonment, Acceptance, FinalSignature, Header
from netplay.protocol.log import header
from netplay.protocol.log.ledger import claimed, conceded
from netplay.protocol.match.turn import last_concession
from netplay.series import Series
from netplay.storage import log, marks, private
from netplay.storage.disk import append_or_create, disk
from netplay.storage.home import data_folder, located, portable
from netplay.trouble import Trouble
from untrusted.text import clean

_SMALL_OPTIONS_BYTES = 256
_LARGEST_INDEX = 64 * 1024 * 1024
_A_CODE_MEANS_ONE_ROOM_FOR = 86_400


@dataclass(frozen=True)
class Summary:
    log: Path
    match_id: bytes
    date: datetime
    game: str
    options: Data
    """Small options, such as a difficulty. A card set is left out."""
    names: tuple[str, ...]
    seat: int | None
    """Mine; None for a log that a friend sent."""
    local: bool
    result: Result | None
    resumable: bool
    sealed: bool = True
    """False for a result that not every player has signed."""
    has_keys: bool = False
    """It can be opened again, if only to hand its ending to the rival."""
    days: int | None = None
    is_invitation: bool = False
    """To a match over days, and not yet accepted. The joiner's name is that of a friend, or empty."""
    daily: str | None = None
    """The date whose deal it is."""
    series: Series | None = None
    """As it stood before this match."""
    is_helped: bool = False
    """It has had a hint, or a take-back that nobody had to agree to, and so sets no record."""


class Note(NamedTuple):
    """That a match was opened or left."""

    place: int
    """A later note has a higher one."""
    log: Path
    seat: int
    date: datetime | None
    """Earlier releases wrote none."""
    code: object


def remember(path: Path, seat: int, code: str | None = None) -> None:
    """A log holds nothing of whose copy it is, and may lie anywhere, so both are noted here.

    The order of these notes, and not any date, says which match is the latest.
    """
    note = {"log": portable(path), "seat": seat, "date": int(time.time())} | ({"code": code} if code else {})
    append_or_create(_index(), b"\n" + json.dumps(note).encode())


def ended_unseen() -> list[Summary]:
    return list(_summaries((path, seat_of(path)) for path in marks.unseen_logs()))


def latest_of_room(code: str) -> Path | None:
    """The last match that I played at the table which I joined with this code, if that was lately."""
    lately = datetime.fromtimestamp(time.time() - _A_CODE_MEANS_ONE_ROOM_FOR)
    logs = (note.log for note in _notes(code) if note.code == code and note.date and note.date > lately)
    return next(filter(disk().exists, logs), None)


def seat_of(path: Path) -> int | None:
    note = last_note(path)
    return note.seat if note else None


def last_note(path: Path) -> Note | None:
    return next(_notes(portable(path)), None)


def list_matches() -> list[Summary]:
    """Newest first: mine in the order that they began, whatever the date was set to, and others by date."""
    seats, folder = {note.log: note.seat for note in reversed(list(_notes()))}, log.matches_folder()
    listed = list(_summaries(reversed(seats.items())))
    sent = {folder / name for name in disk().names(folder) if name.endswith(log.SUFFIX)} - seats.keys()
    for summary in _summaries((path, None) for path in sorted(sent)):
        older = (at for at, other in enumerate(listed) if other.date < summary.date)
        listed.insert(next(older, len(listed)), summary)
    return listed


def last_played_first(game: str | None = None) -> Iterator[Summary]:
    """My matches, or those of one game. Each log is read only when it is asked for."""
    notes = (note for note in _notes() if not game or log.may_be_of(game, note.log))
    return (each for each in _summaries((n.log, n.seat) for n in notes) if game in (None, each.game))


def latest_log() -> Path | None:
    """The match that I last played, or else the newest that someone sent."""
    latest = next(last_played_first(), None) or next(iter(list_matches()), None)
    return latest.log if latest else None


def _index() -> Path:
    return data_folder() / "matches.jsonl"


def _notes(holding: str = "") -> Iterator[Note]:
    """The latest first. Only those with this value are parsed, and each only when it is asked for."""
    try:
        index = disk().read(_index(), _LARGEST_INDEX)
    except OSError:
        return
    end, wanted = len(index), json.dumps(holding).encode() if holding else b"{"
    while (found := index.rfind(wanted, 0, end)) >= 0:
        stop, end = index.find(b"\n", found), index.rfind(b"\n", 0, found) + 1
        with suppress(ValueError, OverflowError, OSError, RecursionError):
            match json.loads(index[end : stop if stop >= 0 else None]):
                case {"log": str(stored), "seat": 0 | 1 as seat, **rest}:
                    date = datetime.fromtimestamp(at) if isinstance(at := rest.get("date"), int) else None
                    yield Note(end, located(stored), seat, date, rest.get("code"))


def summary_of(path: Path, seat: int | None) -> Summary | None:
    return next(_summaries([(path, seat)]), None)


def _summaries(seats: Iterable[tuple[Path, int | None]]) -> Iterator[Summary]:
    """One for each log that can be read, however often it is named."""
    seen = set()
    for path, seat in seats:
        if path not in seen:
            seen.add(path)
            with suppress(Trouble, Malformed):
                yield _summarise(path, seat)


def _summarise(path: Path, seat: int | None) -> Summary:
    records = log.scan(log.read(path)).records
    terms = codec.unpack_signed(records[0] if records else b"").message
    if not isinstance(terms, Header) or not terms.names:
        raise Malformed("it has no header")
    match_id, days = header.match_id(terms), header.days(terms)
    joiner = codec.unpack_signed(records[1]).message if days and records[1:] else None
    terms = header.with_joiner(terms, joiner) if isinstance(joiner, Acceptance) else terms
    ending = [codec.unpack_signed(raw).message for raw in records[-len(terms.keys) :]]
    last, finished = ending[-1], all(isinstance(each, FinalSignature) for each in ending)
    seal = last if isinstance(last, FinalSignature) and (last.winner or 0) < len(terms.names) else None
    result = Result(seal.winner, seal.scores, clean(seal.reason, 20)) if seal else None
    if isinstance(last, Abandonment) and len(terms.names) == 2:
        result = claimed(last)
    keys = None if seat is None else private.path_for(match_id, seat)
    has_keys = keys is not None and private.is_there(keys)
    if keys and has_keys and not result:
        result = _conceded_in(keys, seat or 0, steps=len(records) - len(terms.keys))
    is_invitation = bool(days) and len(terms.names) == 1
    return Summary(
        path,
        match_id,
        datetime.fromtimestamp(terms.date),
        header.game_name(terms),
        header.options(terms) if len(terms.options) <= _SMALL_OPTIONS_BYTES else {},
        (*header.names(terms), _invited_in(keys)) if is_invitation else header.names(terms),
        seat,
        terms.local,
        result,
        has_keys and not result,  # Even with no step: the host may have begun, and be waiting.
        sealed=finished or result is None,
        has_keys=has_keys,
        days=days,
        is_invitation=is_invitation,
        daily=header.daily(terms),
        series=header.series(terms),
        is_helped=terms.local and marks.is_helped(match_id),
    )


def _invited_in(keys: Path | None) -> str:
    with suppress(Trouble):
        notes = private.read(keys).pending if keys else ()
        return next((note.message.name for note in notes if isinstance(note.message, Challenged)), "")
    return ""


def _conceded_in(keys: Path, seat: int, steps: int) -> Result | None:
    """I have resigned or run out of time, and the host has yet to log it."""
    with suppress(Trouble):
        if (last := last_concession(private.read(keys).pending, seat)) and last.stands(steps):
            return conceded(last.signed.message, 2)
    return None
