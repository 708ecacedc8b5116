"""The private file: a match's keys and pending messages, kept until the match needs them no more."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from netplay.protocol.format import codec, mail_records, messages  # noqa: F401 - they register what is pending
from netplay.protocol.format.codec import Count, Malformed, Signed, record
from netplay.protocol.log.match_keys import Secrets
from netplay.storage import frames
from netplay.storage.disk import disk
from netplay.storage.home import data_folder, located
from netplay.trouble import Kind, Trouble

MAGIC = b"DEEPDRAFT-PRIVATE\x01"
_ID_BYTES = 12
_LARGEST_FILE = 32 * 1024 * 1024


@record(41, "setting")
class ResumeOptions(NamedTuple):
    """How the match was being played, so that it can go on the same way."""

    relays: tuple[tuple[str | None, ...], ...] = ()
    """Each relay's name, URL, username and password."""
    lan: str | None = None
    rival_bot: str | None = None
    seed: str | None = None


@record(42, "run")
class Run(NamedTuple):
    """Written each time that the match is opened: the count of openings, by whom, and the log's path."""

    number: Count
    process: Count
    log: bytes


@record(43, "kept")
class Pending(NamedTuple):
    """A message that I signed, saved so that a resumed game sends the same one again."""

    raw: bytes


@dataclass(frozen=True)
class PrivateFile:
    """A private file as it was read."""

    secrets: Secrets
    options: ResumeOptions
    run: Run
    pending: Sequence[Signed[Any]]
    content: bytes
    """The file without a torn tail."""

    @property
    def log(self) -> Path:
        return located(os.fsdecode(self.run.log))


def folder() -> Path:
    return data_folder() / "private"


def path_for(match_id: bytes, seat: int) -> Path:
    return folder() / f"{match_id[:_ID_BYTES].hex()}-{seat}.key"


def twin_mark(keys: Path) -> Path:
    """It is there once the keys have been in a backup."""
    return keys.with_suffix(".copied")


def is_same_match(one: Path, other: Path) -> bool:
    return one.name.partition("-")[0] == other.name.partition("-")[0]


def is_there(path: Path) -> bool:
    with suppress(OSError):
        return disk().exists(path)
    return False


def make_folder() -> None:
    disk().make_folder(folder(), private=True)


def check_writable() -> None:
    """Refuses a home that cannot hold a match before anybody is kept waiting."""
    try:
        make_folder()
    except OSError as error:
        mend = "Mend that, or set DEEPDRAFT_HOME to another folder."
        raise Trouble(
            Kind.FILE, f"Cannot keep matches in {data_folder()}: {error.strerror}. {mend}"
        ) from None


def all_paths() -> list[Path]:
    return [folder() / name for name in disk().names(folder()) if name.endswith(".key")]


def parse(data: bytes) -> PrivateFile:
    """Raises Malformed."""
    found = frames.scan(data, len(MAGIC))
    if not data.startswith(MAGIC) or not frames.only_the_tail_is_lost(data, found):
        raise Malformed("it is damaged")
    entries = [codec.unpack(raw) for raw in found.records]
    latest = {type(entry): entry for entry in entries}
    pending = [codec.unpack_signed(entry.raw) for entry in entries if isinstance(entry, Pending)]
    match latest.get(Secrets), latest.get(ResumeOptions), latest.get(Run):
        case Secrets() as secrets, ResumeOptions() as options, Run() as run:
            return PrivateFile(secrets, options, run, pending, data[: found.end])
    raise Malformed("it is cut short")


def read(path: Path) -> PrivateFile:
    try:
        return parse(disk().read(path, _LARGEST_FILE))
    except (OSError, Malformed) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Trouble(
            Kind.FILE,
            f"The match's keys in {path} cannot be read: {cause}. Its log can still be replayed.",
        ) from None


def this_run(number: int, log: str) -> Run:
    return Run(number, os.getpid(), os.fsencode(log))
