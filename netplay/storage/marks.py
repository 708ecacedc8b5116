"""What is true of a match and has no place in its log. Each mark is a small file."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from netplay.storage.disk import disk
from netplay.storage.home import data_folder, located, portable


def mark_helped(match_id: bytes) -> None:
    _write(_helped(match_id), b"")


def is_helped(match_id: bytes) -> bool:
    return disk().exists(_helped(match_id))


def mark_unseen(log: Path) -> None:
    """The match has ended with nobody looking."""
    with suppress(OSError):
        _write(_unseen(log), portable(log).encode(errors="surrogateescape"))


def mark_seen(log: Path) -> None:
    disk().delete(_unseen(log))


def unseen_logs() -> list[Path]:
    folder, logs = data_folder() / "unseen", list[Path]()
    for name in disk().names(folder):
        with suppress(OSError):
            logs.append(located(disk().read(folder / name, 4096).decode(errors="surrogateescape")))
    return logs


def _helped(match_id: bytes) -> Path:
    return data_folder() / "helped" / match_id[:12].hex()


def _unseen(log: Path) -> Path:
    return data_folder() / "unseen" / sha256(ascii(portable(log)).encode()).hexdigest()[:24]


def _write(path: Path, content: bytes) -> None:
    disk().make_folder(path.parent)
    disk().replace(path, content)
