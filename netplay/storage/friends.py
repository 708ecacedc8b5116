"""The file of friends. It is private, is only ever replaced whole, and never stops play.

Each change is written to a second file too, which stands in if the first is damaged.
"""

import os
import secrets
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from netplay.protocol.core.effects import RememberFriend
from netplay.protocol.format import codec, limits
from netplay.protocol.format.codec import Malformed, Record
from netplay.protocol.format.crypto import Entropy
from netplay.protocol.format.friend_records import Friend, FriendMatch, Identity, OtherDevice
from netplay.protocol.friends.book import FriendBook, ended, is_real_name
from netplay.storage import frames, matches
from netplay.storage.disk import disk
from netplay.storage.home import data_folder, located
from netplay.trouble import Kind, Trouble
from untrusted.text import clean, quoted

_WORD = b"DEEPDRAFT-FRIENDS"
_FORMAT = 2
"""It adds a friend's other devices. A file with none stays in format 1."""
MAGIC = _WORD + bytes([1])
_IDENTITY_BYTES = 32
_LONGEST_WORD = 40


class Loaded(NamedTuple):
    book: FriendBook
    complaint: str | None = None


def path() -> Path:
    return data_folder() / "friends.bin"


def load() -> Loaded:
    """Whatever can be read, and a complaint about the rest."""
    try:
        book, complaint = _last_good(_read())
    except Trouble as trouble:
        return Loaded(FriendBook(), trouble.message)
    _follow_the_logs(book)
    return Loaded(book, complaint)


def load_for_play(*, remember: bool, entropy: Entropy = secrets.token_bytes) -> Loaded:
    """With `remember` the book has an identity, if the file can hold one. Without, it has none."""
    book, complaint = load()
    if remember and (complaint or not book.identity):
        try:
            _give_an_identity(entropy(_IDENTITY_BYTES))
            book = load().book
        except Trouble as trouble:
            book.identity, complaint = None, trouble.message
    if not remember:
        book.identity = None
    return Loaded(book, complaint)


def find(book: FriendBook, name: str) -> Friend:
    """By my name for them, or else by a name that only they have played me under."""
    if friend := book.named(name):
        return friend
    played_as = {
        match.friend
        for match in book.matches.values()
        if (summary := _summary_of(match)) and summary.names[1 - match.seat].casefold() == name.casefold()
    }
    if len(played_as) == 1:
        return book.friends[played_as.pop()]
    names = ", ".join(friend.name for friend in book.latest_first()[:10])
    others = (
        f"Your friends are: {names}." if names else "Play someone by a code once, and they are remembered."
    )
    raise Trouble(Kind.USAGE, f"You have no friend called {quoted(name)}. {others}")


def my_name_with(book: FriendBook, friend: Friend) -> str | None:
    """The name that this friend took down for me, as far as our logs show."""
    names = [
        summary.names[match.seat] for match in book.matches_with(friend) if (summary := _summary_of(match))
    ]
    return next(filter(is_real_name, names), names[0] if names else None)


def _follow_the_logs(book: FriendBook) -> None:
    """A result may have reached its log and not this file, as when the disk filled between the two."""
    for match in [match for match in book.matches.values() if match.reason is None]:
        if summary := _summary_of(match):
            book.note(ended(match, summary.result))


def _summary_of(match: FriendMatch) -> matches.Summary | None:
    summary = (log := log_of(match)) and matches.summary_of(log, match.seat)
    return summary if summary and summary.match_id == match.match_id else None


def log_of(match: FriendMatch) -> Path | None:
    """None if it has been moved or deleted."""
    with suppress(OSError, ValueError):
        if match.log and disk().exists(log := located(os.fsdecode(match.log))):
            return log
    return None


def remember(saves: Iterable[RememberFriend]) -> None:
    """Raises Trouble."""
    with _changing() as book:
        for match, friend, is_new, was in saves:
            if is_new or book.knows(was or friend):
                book.meet(friend, was)
            book.note(match)


def rename(name: str, new_name: str) -> str:
    """Gives the new name as it is kept. Raises Trouble."""
    kept = clean(new_name, limits.NAME_CHARACTERS)
    with _changing() as book:
        friend, other = find(book, name), book.namesake(kept)
        if not kept:
            raise Trouble(Kind.USAGE, "A friend's name cannot be empty.")
        if other not in (None, friend):
            raise Trouble(
                Kind.USAGE, f"You already have a friend called {quoted(kept)}. Choose another name."
            )
        book.friends[friend.secret] = friend._replace(name=kept)
    return kept


def merge(name: str, other_name: str) -> str:
    """Makes one friend of two entries, under the first name, which it gives. Raises Trouble."""
    with _changing() as book:
        kept, other = find(book, name), find(book, other_name)
        if kept == other:
            raise Trouble(Kind.USAGE, f"Both names are {quoted(kept.name)}. Name two of your friends.")
        # A live room goes to the device that I met last.
        latest, earlier = sorted((kept, other), key=book.latest_first().index)
        book.merge(latest._replace(name=kept.name), earlier)
    return kept.name


def forget(name: str) -> str:
    """Erases the friend's secret and our record, and leaves the logs. Gives their name. Raises Trouble."""
    with _changing() as book:
        book.forget(friend := find(book, name))
    disk().delete(_damaged_copy())
    return friend.name


def exported() -> bytes:
    """Raises Trouble."""
    book = _last_good(_read()).book
    _follow_the_logs(book)
    return _packed(book)


def check_room_for(data: bytes) -> None:
    """Raises Trouble if `absorb` would."""
    book = _last_good(_read()).book
    book.absorb(parse(data)[0])
    if len(book.friends) > limits.FRIENDS:
        raise Trouble(Kind.FILE, f"That would make over {limits.FRIENDS} friends. Forget some to make room.")
    _packed(book)


def absorb(data: bytes, logs: Mapping[bytes, str]) -> None:
    """Merges in another file of friends. `logs` says where its matches now are. Raises Trouble."""
    other = parse(data)[0]
    for match_id, match in other.matches.items():
        other.matches[match_id] = match._replace(log=os.fsencode(logs.get(match_id, "")))
    with _changing() as book:
        book.absorb(other)


@contextmanager
def letting_go(match_id: bytes, *, is_given_up: bool) -> Iterator[None]:
    """Around a log's deletion: its result is kept, and a match that will never have one is dropped."""
    if match_id not in load().book.matches:
        yield
        return
    with _changing() as book:
        yield
        if is_given_up and (noted := book.matches.get(match_id)) and noted.reason is None:
            del book.matches[match_id]


@contextmanager
def _changing() -> Iterator[FriendBook]:
    """The book as it is on disk now, to be written back. A damaged file is kept aside. Raises Trouble."""
    try:
        disk().make_folder(data_folder())
        with _locked():
            book, complaint = _last_good(data := _read())
            _follow_the_logs(book)
            yield book
            if complaint:
                disk().replace(_damaged_copy(), data, private=True)
            # The copy goes first, so that it never holds a friend whom the file has forgotten.
            for each in (_good_copy(), path()):
                disk().replace(each, _packed(book), private=True)
    except OSError as error:
        raise Trouble(Kind.FILE, f"Cannot save your friends in {path()}: {error.strerror}.") from None


def _last_good(data: bytes) -> Loaded:
    """The file's book. If it is damaged, the copy's, or else the records before the damage."""
    book, is_damaged = parse(data)
    if is_damaged or (not data and disk().exists(path())):
        with suppress(OSError, Trouble):
            copy, is_damaged_too = parse(disk().read(_good_copy(), limits.FRIENDS_BYTES + 1))
            if (copy.identity or copy.friends) and not is_damaged_too:
                return Loaded(copy, f"{path()} is damaged, so its last good copy is used.")
    lost = f"{path()} is damaged, so some friends or results may be missing. Meet by a code to get one back."
    return Loaded(book, lost if is_damaged else None)


def parse(data: bytes) -> tuple[FriendBook, bool]:
    """The book, and whether any of the file was unreadable. Raises Trouble for what must be left alone."""
    if len(data) > limits.FRIENDS_BYTES:
        raise Trouble(Kind.FILE, f"{path()} is too large to be a file of friends. Move it away.")
    found = frames.scan(data, len(MAGIC))
    if data.startswith(_WORD) and found.records and data[len(_WORD)] > _FORMAT:
        raise Trouble(Kind.FILE, f"{path()} was written by a newer Deepdraft. Upgrade to see your friends.")
    is_whole = data.startswith((MAGIC, _WORD + bytes([_FORMAT]))) and found.end == len(data)
    book, raws = FriendBook(), found.records
    taken = sum(_take(book, raw) for raw in raws)
    return book, bool(data) and not (is_whole and taken == len(raws))


def _take(book: FriendBook, raw: bytes) -> bool:
    entry: Record = ()
    with suppress(Malformed):
        entry = codec.unpack(raw)
    if isinstance(entry, Identity):
        book.earlier_identities += filter(None, [book.identity])
        book.identity = entry.seed
    elif isinstance(entry, OtherDevice) and entry.friend in book.friends:
        book.other_devices[entry.secret] = entry
    elif isinstance(entry, Friend) and len(book.friends) < limits.FRIENDS:
        book.add(entry)
    elif isinstance(entry, FriendMatch):
        reason = entry.reason and clean(entry.reason, _LONGEST_WORD)
        book.note(entry._replace(game=clean(entry.game, _LONGEST_WORD), reason=reason))
    else:
        return False
    return True


def _packed(book: FriendBook) -> bytes:
    identities = [Identity(seed) for seed in (*book.earlier_identities, book.identity) if seed]
    entries = [*identities, *book.friends.values(), *book.other_devices.values(), *book.matches.values()]
    data = (_WORD + bytes([_FORMAT]) if book.other_devices else MAGIC) + frames.framed(
        map(codec.pack, entries)
    )
    if len(data) > limits.FRIENDS_BYTES:
        raise Trouble(Kind.FILE, f"{path()} is full. Forget a friend to make room.")
    return data


def _give_an_identity(seed: bytes) -> None:
    with suppress(OSError):  # A first launch need not wait for the lock's library to load.
        disk().create(path(), _packed(FriendBook(seed)), private=True)
        disk().delete(_good_copy())  # It is of a file that the player has removed.
        return
    with _changing() as book:
        book.identity = book.identity or seed


def _read() -> bytes:
    try:
        if disk().size(path()) is None:
            raise Trouble(Kind.FILE, f"{path()} is not a file, so no friend is remembered. Move it away.")
        return disk().read(path(), limits.FRIENDS_BYTES + 1)
    except FileNotFoundError:
        return b""
    except OSError as error:
        raise Trouble(Kind.FILE, f"Cannot read your friends in {path()}: {error.strerror}.") from None


def _good_copy() -> Path:
    return path().with_suffix(".bak")


def _damaged_copy() -> Path:
    return path().with_suffix(".damaged")


@contextmanager
def _locked() -> Iterator[None]:
    """It never waits, since that would stop the event loop. A match tries again with its next save."""
    lock = data_folder() / "private" / "book.lock"
    disk().make_folder(lock.parent, private=True)
    if not disk().lock(lock):
        raise Trouble(Kind.BUSY, f"Another window is changing {path()}. Try again.")
    try:
        yield
    finally:
        disk().unlock(lock)
