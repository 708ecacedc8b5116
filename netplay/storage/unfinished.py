"""Finds a match whose private file is here, checks its log, and reopens it for `resume`."""

from dataclasses import dataclass
from pathlib import Path

from netplay.protocol.core.session import Part, Session
from netplay.protocol.format import codec
from netplay.protocol.log import header
from netplay.protocol.log.ledger import HOST, JOINER, Ledger
from netplay.protocol.log.verify import VerifiedLog, verify_records
from netplay.protocol.resume import resume
from netplay.storage import frames, log, matches, private
from netplay.storage.disk import disk
from netplay.storage.home import absolute, portable
from netplay.storage.journal import Journal
from netplay.storage.lock import Lock
from netplay.storage.ongoing import Held, all_held
from netplay.storage.private import PrivateFile
from netplay.storage.store import Store
from netplay.trouble import Kind, Remedy, Trouble


@dataclass(frozen=True)
class Reopened:
    """A match that is locked and checked, and whose store is ready for more saves."""

    verified: VerifiedLog
    private: PrivateFile
    store: Store
    has_twin: bool

    def resume(self, session: Session) -> Part:
        found = self.private
        seed = None if found.options.seed is None else int(found.options.seed)
        run = found.run.number + 1
        return resume(session, self.verified, found.secrets, run, found.pending, seed, has_twin=self.has_twin)


def reopen_latest() -> Reopened:
    """The unfinished match last played, or else one whose start or seal my rival may still wait for."""
    held = sorted(all_held(), key=lambda each: not each.resumable())
    if not held:
        raise Trouble(Kind.FILE, "There is no unfinished match to resume.", Remedy.LIST_MATCHES)
    if not (with_logs := [each for each in held if each.has_log]):
        raise _log_is_gone(held[0], "You have an unfinished match")
    latest, *others = with_logs
    try:
        return reopen(latest.log)
    except Trouble as trouble:
        # Both players may share this home, and then the seat that is free is mine.
        other_seats = [each for each in others if private.is_same_match(each.keys, latest.keys)]
        if trouble.kind is not Kind.BUSY or not other_seats:
            raise
    return reopen(other_seats[0].log)


def joined_with(code: str) -> Path | None:
    """The log of the unfinished match that I joined with this code. Raises Trouble if it is gone."""
    joined = sorted(
        (each for each in all_held()[::-1] if each.file.secrets.code == code), key=lambda each: each.has_log
    )
    if joined and not joined[-1].has_log:
        raise _log_is_gone(joined[-1], f"You have already joined {code}")
    return joined[-1].log if joined else None


def reopen(path: Path, *, in_view: bool = True) -> Reopened:
    """Locks the match, and numbers this run. Raises Trouble, and then leaves both files alone.

    Any copy of the log will do, the rival's too.
    """
    *likelier, last = _private_paths(path)
    for private_path in likelier:
        try:
            return _reopen_with(path, private_path, in_view)
        except Trouble as trouble:
            if trouble.kind is not Kind.BUSY:
                raise
    return _reopen_with(path, last, in_view)


def _reopen_with(path: Path, private_path: Path, in_view: bool) -> Reopened:
    try:
        lock = Lock(private_path)
        try:
            return _reopen_locked(absolute(path), private_path, lock, in_view)
        except BaseException:
            lock.release()
            raise
    except OSError as error:
        raise Trouble(
            Kind.DISK, f"Cannot go on with {error.filename or path}: {error.strerror}. Mend that, and resume."
        ) from None


def _reopen_locked(path: Path, private_path: Path, lock: Lock, in_view: bool) -> Reopened:
    found, data = private.read(private_path), log.read(path)
    if _holds_more(own := found.log, data):
        path, data = own, log.read(own)
    whole = log.scan(data)
    verified = verify_records(whole.records)
    ledger = verified.ledger or verified.offer
    if verified.fault or not ledger or not frames.only_the_tail_is_lost(data, whole):
        fault = verified.fault or f"{verified.next_record} is damaged."
        raise _damaged(path, fault, is_local=found.secrets.match_key is None)
    _check_keys(ledger, found, private_path)
    if matches.seat_of(path) not in (None, found.secrets.seat):
        path = own  # Both players share this home, and the other still writes to that copy.
    store = Store(found.options)
    store.in_view = in_view
    log_journal = Journal(path, data[: whole.end])
    private_journal = Journal(private_path, found.content, private=True)
    store.adopt(log_journal, private_journal, lock, found.secrets.seat)
    log_journal.restore()
    private_journal.append([codec.pack(private.this_run(found.run.number + 1, portable(path)))])
    if in_view or matches.seat_of(path) is None:
        matches.remember(path, found.secrets.seat)
    return Reopened(verified, found, store, private.is_there(private.twin_mark(private_path)))


def _holds_more(own: Path, data: bytes) -> bool:
    """Whether my own log goes further than the copy that was named, which would take steps back."""
    try:
        mine, named = log.scan(log.read(own)), log.scan(data).records
    except Trouble:
        return False
    return not mine.damaged and len(mine.records) > len(named) and mine.records[: len(named)] == named


def _check_keys(ledger: Ledger, found: PrivateFile, private_path: Path) -> None:
    secrets = found.secrets
    held = ledger.game.seats if ledger.header.local else 1
    if not held == len(secrets.key_seeds) == len(secrets.chain_secrets):
        raise Trouble(Kind.FILE, f"{private_path} does not hold this match's keys. Its log can be replayed.")


def _private_paths(path: Path) -> list[Path]:
    """The keys that fit this log, likeliest first. Both seats' are here if both players share this home."""
    records = log.scan(log.read(path)).records
    try:
        match_id = header.match_id(header.read(records[0] if records else b"").message)
    except codec.Malformed:
        raise _damaged(path, "The header is damaged.") from None
    its_seat, orphans = matches.seat_of(path), {each.keys for each in all_held() if not each.has_log}
    keys = {seat: private.path_for(match_id, seat) for seat in (HOST, JOINER)}
    fitting = [seat for seat in keys if its_seat in (None, seat) or keys[seat] in orphans]
    fitting.sort(key=lambda seat: (seat != its_seat, keys[seat] not in orphans))
    if found := [keys[seat] for seat in fitting if disk().exists(keys[seat])]:
        return found
    raise Trouble(
        Kind.FILE,
        f"{path} cannot be resumed: the match is over, or was played under another home folder.",
        Remedy.REPLAY,
    )


def _damaged(path: Path, fault: str, *, is_local: bool = False) -> Trouble:
    remedy = Remedy.REPLAY_THE_START if is_local else Remedy.RESUME_RIVALS_COPY
    return Trouble(Kind.BAD_LOG, f"{path} cannot be resumed. {fault} It is left as it is.", remedy)


def _log_is_gone(held: Held, opening: str) -> Trouble:
    remedy = Remedy.RESUME_ANY_COPY if held.file.secrets.match_key else Remedy.RESUME_MOVED_LOG
    return Trouble(Kind.FILE, f"{opening}, but its log {held.log} has been moved or deleted.", remedy)
