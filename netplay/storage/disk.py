"""The storage seam. All that is kept in the home folder goes through `disk()`, so the page can mirror it."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from netplay.seam import Seam
from netplay.storage.file_system import FileSystem


class Disk(Protocol):
    """Files by path. A write can be read back at once, and is safe from a crash once `flush` says so.

    A method that fails raises an OSError whose `filename` is set. `private` keeps other users out.
    """

    def read(self, path: Path, limit: int) -> bytes:
        """The file's first `limit` bytes."""

    def exists(self, path: Path) -> bool:
        """Whether the name is taken, even by a folder or a broken link."""

    def size(self, path: Path) -> int | None:
        """None for what is not a plain file, such as a folder or a pipe."""

    def names(self, folder: Path) -> list[str]:
        """What the folder holds, in no order. Empty if it cannot be read."""

    def make_folder(self, folder: Path, *, private: bool = False) -> None:
        """Makes sure that the folder exists and can be written to."""

    def create(self, path: Path, data: bytes, *, private: bool = False) -> None:
        """Never overwrites: raises FileExistsError. A failure leaves no file."""

    def append(self, path: Path, offset: int, data: bytes) -> None:
        """Cuts an existing file at `offset` and adds to it, so a failed call can simply be repeated."""

    def replace(self, path: Path, data: bytes, *, private: bool = False) -> None:
        """Creates or overwrites. A crash leaves the old content or the new, never a mix."""

    def delete(self, path: Path) -> None:
        """Never fails: a file that is missing, or must stay, is left as it is."""

    def lock(self, path: Path) -> bool:
        """False if the lock is held already, here or in another window. It ends with its window."""

    def unlock(self, path: Path) -> None: ...

    def flush(self, done: Callable[[Exception | None], None]) -> None:
        """Calls `done`, at once or later on the event loop, when every write so far is safe or has failed.

        After an OSError another flush tries those writes again. Any other error ends the match's run.
        """


disk: Seam[Disk] = Seam(FileSystem)


def append_or_create(path: Path, data: bytes) -> None:
    try:
        disk().append(path, disk().size(path) or 0, data)
    except FileNotFoundError:
        disk().create(path, data)
