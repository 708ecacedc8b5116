"""A file that only grows, and whose every write is on the disk before it counts."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

from netplay.storage.frames import framed

_WRITE = os.O_WRONLY | getattr(os, "O_BINARY", 0)


class Journal:
    def __init__(self, path: Path, descriptor: int, length: int) -> None:
        self.path, self._descriptor, self._length = path, descriptor, length
        self._is_torn = True

    @classmethod
    def create(cls, path: Path, magic: bytes, records: Iterable[bytes], mode: int = 0o666) -> Self:
        """Raises FileExistsError rather than overwrite."""
        journal = cls(path, os.open(path, _WRITE | os.O_CREAT | os.O_EXCL, mode), 0)
        try:
            journal._write(magic + framed(records))
            _sync_folder(path.parent)
        except OSError:
            journal.delete()
            raise
        return journal

    @classmethod
    def reopen(cls, path: Path, whole_bytes: int) -> Self:
        return cls(path, os.open(path, _WRITE), whole_bytes)

    def append(self, records: Iterable[bytes]) -> None:
        """After an OSError it can simply be tried again."""
        self._write(framed(records))

    def close(self) -> None:
        os.close(self._descriptor)

    def delete(self) -> None:
        self.close()
        with suppress(OSError):
            self.path.unlink()

    def _write(self, data: bytes) -> None:
        if self._is_torn:
            os.ftruncate(self._descriptor, self._length)
            os.lseek(self._descriptor, self._length, os.SEEK_SET)
        self._is_torn = True
        written = 0
        while written < len(data):
            written += os.write(self._descriptor, data[written:])
        os.fsync(self._descriptor)
        self._length += written
        self._is_torn = False


def _sync_folder(folder: Path) -> None:
    """A new file's name is part of its folder. Windows cannot open a folder, and journals names itself."""
    if sys.platform != "win32":
        with suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
