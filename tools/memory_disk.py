"""Storage in memory, for tests and the simulator, which adds crashes and failed writes."""

import errno
import os
from collections.abc import Callable
from pathlib import Path


class MemoryDisk:
    """Implements `Disk`. A folder exists whenever it holds a file."""

    def __init__(self) -> None:
        self.files: dict[Path, bytes] = {}
        self.locks: set[Path] = set()

    def changed(self, path: Path) -> None:
        """Called after each write or deletion, for a subclass to keep it."""

    def read(self, path: Path, limit: int) -> bytes:
        return self._content(path)[:limit]

    def exists(self, path: Path) -> bool:
        return path in self.files or bool(self.names(path))

    def size(self, path: Path) -> int | None:
        return None if path not in self.files and self.names(path) else len(self._content(path))

    def names(self, folder: Path) -> list[str]:
        return sorted({path.parts[len(folder.parts)] for path in self.files if folder in path.parents})

    def make_folder(self, folder: Path, *, private: bool = False) -> None:
        if folder in self.files:
            raise _error(errno.EEXIST, folder)

    def create(self, path: Path, data: bytes, *, private: bool = False) -> None:
        if self.exists(path):
            raise _error(errno.EEXIST, path)
        self.replace(path, data)

    def append(self, path: Path, offset: int, data: bytes) -> None:
        self.replace(path, self._content(path)[:offset] + data)

    def replace(self, path: Path, data: bytes, *, private: bool = False) -> None:
        self.files[path] = data
        self.changed(path)

    def delete(self, path: Path) -> None:
        if self.files.pop(path, None) is not None:
            self.changed(path)

    def lock(self, path: Path) -> bool:
        is_free = path not in self.locks
        self.locks.add(path)
        return is_free

    def unlock(self, path: Path) -> None:
        self.locks.discard(path)

    def flush(self, done: Callable[[Exception | None], None]) -> None:
        done(None)

    def _content(self, path: Path) -> bytes:
        if path not in self.files:
            raise _error(errno.ENOENT, path)
        return self.files[path]


def _error(number: int, path: Path) -> OSError:
    return OSError(number, os.strerror(number), str(path))
