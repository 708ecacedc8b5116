"""The challenges that friends have left for me: a file for each, which is emptied once it is answered."""

import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from netplay.protocol.format import codec, crypto, limits
from netplay.protocol.format.codec import Malformed
from netplay.protocol.format.friend_records import Challenge, Friend
from netplay.protocol.log.invitation import LongInvitation
from netplay.storage import frames
from netplay.storage.disk import disk
from netplay.storage.home import data_folder

_MAGIC = b"DEEPDRAFT-CHALLENGE\x01"
SUFFIX = ".challenge"
_LARGEST_FILE = 64 * 1024


class Kept(NamedTuple):
    path: Path
    friend: Friend
    challenge: Challenge
    invitation: LongInvitation


def folder() -> Path:
    return data_folder() / "challenges"


def keep(friend: Friend, challenge: Challenge) -> None:
    if not disk().exists(path := _path(challenge.invitation)):
        _write(path, _MAGIC + frames.framed(map(codec.pack, (friend, challenge))))


def drop(invitation: str) -> None:
    dismiss(_path(invitation))


def dismiss(path: Path) -> None:
    _write(path, b"")


def is_answered(invitation: str) -> bool:
    with suppress(OSError):
        return disk().size(_path(invitation)) == 0
    return False


def waiting() -> list[Kept]:
    """The latest first."""
    kept = filter(None, (read(folder() / name) for name in disk().names(folder())))
    fresh = (each for each in kept if each.challenge.date > time.time() - limits.MAIL_LASTS)
    return sorted(fresh, key=lambda each: -each.challenge.date)


def read(path: Path) -> Kept | None:
    with suppress(OSError, Malformed, ValueError):
        if path.suffix == SUFFIX and (data := disk().read(path, _LARGEST_FILE)).startswith(_MAGIC):
            friend, raw = frames.scan(data, len(_MAGIC)).records
            challenge = codec.unpack_as(Challenge, raw)
            if invitation := LongInvitation.read(challenge.invitation):
                return Kept(path, codec.unpack_as(Friend, friend), challenge, invitation)
    return None


def _path(invitation: str) -> Path:
    return folder() / f"{crypto.digest('challenge', invitation.encode())[:12].hex()}{SUFFIX}"


def _write(path: Path, content: bytes) -> None:
    disk().make_folder(folder(), private=True)
    disk().replace(path, content, private=True)
