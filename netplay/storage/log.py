"""A match's log file: its format marker, its usual name, and reading it within limits."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import datetime
from itertools import count
from pathlib import Path

from netplay.protocol.format import limits
from netplay.protocol.format.messages import Header
from netplay.protocol.log import header
from netplay.storage import embedded_log, frames
from netplay.storage.disk import disk
from netplay.storage.home import data_folder
from netplay.trouble import Kind, Remedy, Trouble, cannot_write

_WORD = b"DEEPDRAFT"
SUFFIX = ".ddlog"
_USUAL_NAME = re.compile(r"\d{4}-\d\d-\d\d-\d{4}-(\w+)-")


def magic(log_format: int) -> bytes:
    """The first bytes of a log."""
    return _WORD + bytes([log_format])


def matches_folder() -> Path:
    return data_folder() / "matches"


def read(path: Path) -> bytes:
    """The bytes of a file that begins like a log of ours. Raises Trouble."""
    data = _read_file(path)
    _check_beginning(path, data)
    return data


def read_or_extract(path: Path) -> tuple[bytes, bool]:
    """A log to look at, never to add to, and whether it came out of a replay page. Raises Trouble."""
    data = _read_file(path)
    if is_page := embedded_log.is_page(data):
        data = embedded_log.extract(path, data)
    _check_beginning(path, data)
    return data, is_page


def _read_file(path: Path) -> bytes:
    try:
        if disk().size(path) is None:
            raise Trouble(Kind.FILE, f"{path} is not a file.", Remedy.LIST_MATCHES)
        return disk().read(path, limits.LOG_BYTES + 1)
    except OSError as error:
        raise Trouble(Kind.FILE, f"Cannot read {path}: {error.strerror}.", Remedy.LIST_MATCHES) from None


def scan(data: bytes) -> frames.Scan:
    return frames.scan(data, len(_WORD) + 1)


def _check_beginning(path: Path, data: bytes) -> None:
    if not data or not _WORD.startswith(data[: len(_WORD)]):
        raise Trouble(Kind.FILE, f"{path} is not a Deepdraft log.", Remedy.LIST_MATCHES)
    if len(data) > limits.LOG_BYTES:
        limit = f"{limits.LOG_BYTES >> 20} MiB, which is the limit for a log"
        raise Trouble(Kind.FILE, f"{path} is over {limit}. Ask for another copy.")
    if len(data) > len(_WORD) and data[len(_WORD)] not in limits.LOG_FORMATS:
        raise Trouble(
            Kind.FILE,
            f"{path} is in log format {data[len(_WORD)]}, and this Deepdraft reads up to format "
            f"{max(limits.LOG_FORMATS)}.",
            Remedy.UPGRADE,
        )


def usual_path(terms: Header) -> Path:
    date = datetime.fromtimestamp(terms.date)
    players = "-vs-".join(map(_spelt_plainly, header.names(terms)))
    players += "-over-days" if terms.log_format == header.OVER_DAYS else ""
    return matches_folder() / f"{date:%Y-%m-%d-%H%M}-{header.game_name(terms)}-{players}{SUFFIX}"


def may_be_of(game: str, path: Path) -> bool:
    """False if its usual name shows, without a read, that the log is of another game."""
    named = _USUAL_NAME.match(path.name)
    return not named or named[1] == game


def _spelt_plainly(name: str) -> str:
    """In ASCII, so that any terminal can show the file's name and any keyboard can type it."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub(r"\W+", "_", letters).strip("_")[: limits.NAME_CHARACTERS] or "player"


def numbered(path: Path) -> Iterator[Path]:
    yield path
    yield from (path.with_name(f"{path.stem}-{number}{path.suffix}") for number in count(2))


def check_free(path: Path) -> None:
    """Refuses a chosen path before anybody is kept waiting."""
    try:
        if disk().exists(path):
            never = "a log never overwrites. Choose another name."
            raise Trouble(Kind.FILE, f"{path} exists already, and {never}")
        disk().make_folder(path.parent)
        disk().create(path, b"")
        disk().delete(path)
    except OSError as error:
        raise cannot_write(path, error, "place") from None
