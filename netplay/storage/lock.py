"""Makes sure that only one table at a time has a seat of a match open."""

from contextlib import suppress
from pathlib import Path

from netplay.storage import private
from netplay.storage.disk import disk
from netplay.trouble import Kind, Trouble


class Lock:
    """Taken when it is made, or else raises Trouble."""

    def __init__(self, private_path: Path) -> None:
        self._keys, self._path = private_path, private_path.with_suffix(".lock")
        if not disk().lock(self._path):
            window = "another window"
            with suppress(Trouble):  # A match that has ended has no private file.
                window += f" (process {private.read(private_path).run.process})"
            raise Trouble(Kind.BUSY, f"This match is open in {window}. Go on there, or close that one first.")

    def release(self) -> None:
        """Its file, and the mark of a twin, go once the keys have gone."""
        disk().unlock(self._path)
        if not private.is_there(self._keys):
            disk().delete(self._path)
            disk().delete(private.twin_mark(self._keys))
