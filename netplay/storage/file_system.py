"""A computer's storage: real files, each write synced before it returns, and the system's file locks."""

import errno
import glob
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_WRITE = os.O_WRONLY | getattr(os, "O_BINARY", 0)
_CHUNK = 256 * 1024


class FileSystem:
    """Implements `Disk`. It keeps no file open between calls, so it notices one that was deleted."""

    def __init__(self) -> None:
        self._releases: dict[Path, Callable[[], None]] = {}

    def read(self, path: Path, limit: int) -> bytes:
        data = bytearray()
        with _naming(path), path.open("rb") as file:
            while chunk := file.read(min(_CHUNK, limit - len(data))):
                data += chunk
        return bytes(data)

    def exists(self, path: Path) -> bool:
        try:
            path.lstat()
        except (FileNotFoundError, NotADirectoryError):
            return False
        return True

    def size(self, path: Path) -> int | None:
        found = path.stat()
        return found.st_size if stat.S_ISREG(found.st_mode) else None

    def names(self, folder: Path) -> list[str]:
        try:
            return [path.name for path in folder.iterdir()]
        except OSError:
            return []

    def make_folder(self, folder: Path, *, private: bool = False) -> None:
        folder.mkdir(mode=0o700 if private else 0o777, parents=True, exist_ok=True)
        if not os.access(folder, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(folder))

    def create(self, path: Path, data: bytes, *, private: bool = False) -> None:
        descriptor = os.open(path, _WRITE | os.O_CREAT | os.O_EXCL, 0o600 if private else 0o666)
        try:
            with _naming(path):
                _write_and_close(descriptor, 0, data)
        except OSError:
            _unlink(path)
            raise
        _sync_folder(path.parent)

    def append(self, path: Path, offset: int, data: bytes) -> None:
        with _naming(path):
            _write_and_close(os.open(path, _WRITE), offset, data)

    def replace(self, path: Path, data: bytes, *, private: bool = False) -> None:
        """A link stays a link, and a file that is not private keeps its permissions."""
        target = Path(os.path.realpath(path))
        draft = target.with_name(f"{target.name}.{os.getpid()}.new")
        # A killed game leaves its draft. A private file has one writer at a time, so no other is in use.
        for leftover in _drafts_of(target) if private else [draft]:
            _unlink(leftover)
        try:
            with _naming(path):
                self.create(draft, data, private=private)
                if not private:
                    with suppress(OSError):
                        draft.chmod(stat.S_IMODE(target.stat().st_mode))
                draft.replace(target)
        finally:
            _unlink(draft)
        _sync_folder(target.parent)

    def delete(self, path: Path) -> None:
        for each in (path, *_drafts_of(Path(os.path.realpath(path)))):
            _unlink(each)

    def lock(self, path: Path) -> bool:
        # Imported late, since showing a room's code need not wait for it.
        from filelock import FileLock, Timeout

        lock = FileLock(path, thread_local=False)
        with _naming(path), suppress(Timeout):
            lock.acquire(blocking=False)
            self._releases[path] = lock.release
        return lock.is_locked

    def unlock(self, path: Path) -> None:
        if release := self._releases.pop(path, None):
            release()

    def flush(self, done: Callable[[Exception | None], None]) -> None:
        done(None)


def _drafts_of(path: Path) -> list[Path]:
    with suppress(OSError):
        return list(path.parent.glob(f"{glob.escape(path.name)}.*.new"))
    return []


def _unlink(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _sync(descriptor: int) -> None:
    """On macOS, fsync leaves the data in the drive's cache. Some file systems there offer nothing better."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """An error from a descriptor names no file, and one from a draft names the wrong one."""
    try:
        yield
    except OSError as error:
        error.filename = str(path)
        raise


def _write_and_close(descriptor: int, offset: int, data: bytes) -> None:
    try:
        if os.lseek(descriptor, 0, os.SEEK_END) != offset:
            os.ftruncate(descriptor, offset)
            os.lseek(descriptor, offset, os.SEEK_SET)
        written = 0
        while written < len(data):
            written += os.write(descriptor, data[written:])
        _sync(descriptor)
    finally:
        os.close(descriptor)


def _sync_folder(folder: Path) -> None:
    """A new file's name is part of its folder. Windows cannot open a folder, and journals names itself."""
    if sys.platform != "win32":
        with suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                _sync(descriptor)
            finally:
                os.close(descriptor)
