"""One file with all my matches, keys and friends, and how it is merged into a home folder."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from netplay.protocol.format import codec
from netplay.protocol.format.codec import Count, Malformed, Record, Seat, record
from netplay.protocol.format.mail_records import Line
from netplay.protocol.format.messages import Chat, Header, Resignation
from netplay.protocol.log import header
from netplay.protocol.log.verify import verify_records
from netplay.storage import frames, friends, log, matches, private
from netplay.storage.disk import disk
from netplay.storage.home import data_folder, portable
from netplay.storage.lock import Lock
from netplay.storage.matches import Summary
from netplay.storage.private import Pending, PrivateFile
from netplay.trouble import Kind, Remedy, Trouble

WORD = b"DEEPDRAFT-BACKUP"
_MAGIC = WORD + b"\x01"
LARGEST = 256 * 1024 * 1024


@record(80, "stored match")
class StoredMatch(NamedTuple):
    seat: Seat | None
    log: bytes
    keys: bytes | None


@record(81, "stored friends")
class StoredFriends(NamedTuple):
    content: bytes


@record(82, "stored file")
class StoredFile(NamedTuple):
    """One of the app's own, such as the settings."""

    name: str
    content: bytes


@record(83, "end of backup")
class End(NamedTuple):
    records: Count


class _Match(NamedTuple):
    offer: Header
    seat: int | None
    log: bytes
    keys: PrivateFile | None

    @property
    def match_id(self) -> bytes:
        return header.match_id(self.offer)

    @property
    def keys_path(self) -> Path:
        return private.path_for(self.match_id, self.seat or 0)


@dataclass(frozen=True)
class Backup:
    """It is whole, and its friends, keys and logs' headers can be read. Its `files` are unchecked."""

    matches: Sequence[_Match]
    friends: bytes
    files: Mapping[str, bytes]


def pack(files: Mapping[str, bytes]) -> bytes:
    """From now on, each unfinished match counts as one that a second device may hold. Raises Trouble."""
    stored: list[Record] = [_stored(match) for match in reversed(matches.list_matches())]
    stored += [StoredFriends(friends.exported()), *map(StoredFile._make, files.items())]
    data = _MAGIC + frames.framed(map(codec.pack, [*stored, End(len(stored))]))
    if len(data) > LARGEST:
        raise Trouble(
            Kind.FILE, f"A backup holds at most {LARGEST >> 20} MiB. Delete some old matches first."
        )
    return data


def _stored(match: Summary) -> StoredMatch:
    keys = None
    if match.has_keys:
        keys = private.read(path := private.path_for(match.match_id, match.seat or 0)).content
        _mark_a_twin(path)
    return StoredMatch(match.seat, log.read(match.log), keys)


def read(path: Path) -> Backup:
    """Raises Trouble."""
    try:
        size = disk().size(path)
        data = disk().read(path, LARGEST + 1) if size and size <= LARGEST else b""
    except OSError as error:
        raise Trouble(Kind.FILE, f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if max(size or 0, len(data)) > LARGEST:
        raise Trouble(
            Kind.FILE, f"{path} is over {LARGEST >> 20} MiB, so it is no backup. Choose another file."
        )
    if not data.startswith(WORD):
        raise Trouble(Kind.FILE, f"{path} is not a Deepdraft backup. Choose the file that a backup wrote.")
    if data[: len(_MAGIC)] > _MAGIC:
        raise Trouble(Kind.FILE, f"{path} is in a later format.", Remedy.UPGRADE)
    try:
        return _parse(data)
    except (Malformed, Trouble):
        raise Trouble(
            Kind.FILE, f"{path} is damaged or cut short, so nothing was restored. Copy it again."
        ) from None


def _parse(data: bytes) -> Backup:
    found = frames.scan(data, len(_MAGIC))
    entries = [codec.unpack(raw) for raw in found.records]
    is_whole = data.startswith(_MAGIC) and found.end == len(data) and entries[-1:] == [End(len(entries) - 1)]
    book = b"".join(each.content for each in entries if isinstance(each, StoredFriends))
    if not is_whole or friends.parse(book)[1]:
        raise Malformed("it is not whole")
    return Backup(
        [_checked(each) for each in entries if isinstance(each, StoredMatch)],
        book,
        {each.name: each.content for each in entries if isinstance(each, StoredFile)},
    )


def _checked(stored: StoredMatch) -> _Match:
    """A log that fails `verify` is still its owner's, so only its header must be sound."""
    offer = codec.unpack_signed(next(iter(log.scan(stored.log).records), b"")).message
    if not isinstance(offer, Header) or not header.game_name(offer).isidentifier():
        raise Malformed("it has no header")
    return _Match(offer, stored.seat, stored.log, private.parse(stored.keys) if stored.keys else None)


def restore(backup: Backup) -> int:
    """Gives how many matches are new or go further. Doing it twice changes nothing more. Raises Trouble."""
    private.check_writable()
    mine: dict[bytes, list[Summary]] = {}
    for summary in matches.list_matches():
        mine.setdefault(summary.match_id, []).append(summary)
    try:
        with ExitStack() as locks:
            for path in {each.keys_path for each in backup.matches if private.is_there(each.keys_path)}:
                locks.callback(Lock(path).release)
            friends.check_room_for(backup.friends)
            merged = [(each, *_merge(each, mine.get(each.match_id, []))) for each in backup.matches]
    except OSError as error:
        where = error.filename or data_folder()
        raise Trouble(
            Kind.DISK, f"Cannot write {where}: {error.strerror}. Mend that, and restore again."
        ) from None
    friends.absorb(backup.friends, {match.match_id: portable(path) for match, path, _ in merged})
    return sum(is_news for _, _, is_news in merged)


def _merge(theirs: _Match, copies: Sequence[Summary]) -> tuple[Path, bool]:
    """Its log here, and whether that has changed."""
    own = next((each for each in copies if each.seat == theirs.seat), None)
    if own is None:
        path = _add_log(theirs)
        if theirs.seat is not None:
            matches.remember(path, theirs.seat)
        _merge_keys(theirs, path, is_as_far=True)
        return path, True
    records, own_records = log.scan(theirs.log).records, log.scan(log.read(own.log)).records
    is_as_far = records[: len(own_records)] == own_records
    is_news = not any(log.scan(log.read(each.log)).records[: len(records)] == records for each in copies)
    is_as_far = is_as_far and not (is_news and verify_records(records, keep_steps=False).fault)
    if is_news and is_as_far:
        disk().replace(own.log, theirs.log)
    elif is_news:
        _add_log(theirs)  # The two have gone different ways, and both are kept.
    if own.has_keys or not own.result:
        _merge_keys(theirs, own.log, is_as_far=is_as_far)
    return own.log, is_news


def _add_log(match: _Match) -> Path:
    disk().make_folder(log.matches_folder())
    paths = log.numbered(log.usual_path(match.offer))
    while True:
        with suppress(FileExistsError):
            disk().create(path := next(paths), match.log)
            return path


def _merge_keys(match: _Match, log_path: Path, *, is_as_far: bool) -> None:
    """From a copy that is behind, only chat and a resignation still count."""
    if not match.keys or match.seat is None:
        return
    path, added = match.keys_path, list[Record]()
    kept = private.read(path) if private.is_there(path) else match.keys
    if kept.secrets == match.keys.secrets:
        known = {signed.raw for signed in kept.pending}
        added += [
            Pending(signed.raw)
            for signed in match.keys.pending
            if signed.raw not in known
            and (is_as_far or isinstance(signed.message, Chat | Line | Resignation))
        ]
    if kept is match.keys:
        added.append(private.this_run(kept.run.number, portable(log_path)))
    _mark_a_twin(path)
    if added:
        disk().replace(path, kept.content + frames.framed(map(codec.pack, added)), private=True)


def _mark_a_twin(keys: Path) -> None:
    try:
        disk().replace(private.twin_mark(keys), b"", private=True)
    except OSError as error:
        raise Trouble(
            Kind.DISK, f"Cannot write in {keys.parent}: {error.strerror}. Mend that first."
        ) from None
