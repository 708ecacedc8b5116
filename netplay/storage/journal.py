"""A file of framed records that grows: the log, and the private file."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

from netplay.storage.disk import disk
from netplay.storage.frames import framed


class Journal:
    """Remembers its content, so that a file which is deleted or cut while in use can be written again."""

    def __init__(self, path: Path, content: bytes, *, private: bool = False) -> None:
        """`content` is the file's whole records. Whatever follows them is cut off by the next append."""
        self.path, self._content, self._is_private = path, bytearray(content), private

    @classmethod
    def create(cls, path: Path, magic: bytes, records: Iterable[bytes], *, private: bool = False) -> Self:
        """Raises FileExistsError rather than overwrite."""
        content = magic + framed(records)
        disk().create(path, content, private=private)
        return cls(path, content, private=private)

    def append(self, records: Iterable[bytes]) -> None:
        """After an OSError it can simply be tried again."""
        data = framed(records)
        disk().append(self.path, len(self._content), data)
        self._content += data

    def replace(self, magic: bytes, records: Iterable[bytes]) -> None:
        disk().replace(self.path, content := magic + framed(records), private=self._is_private)
        self._content = bytearray(content)

    def restore(self) -> None:
        with suppress(FileNotFoundError):
            if (disk().size(self.path) or 0) >= len(self._content):
                return
        disk().make_folder(self.path.parent, private=self._is_private)
        disk().replace(self.path, bytes(self._content), private=self._is_private)
