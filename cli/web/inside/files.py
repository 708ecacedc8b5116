"""The files that a player hands to the page, and those that it hands back."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from cli.app.machine import FileTransfer
from cli.web.inside.window import Window
from netplay.storage import backup, log
from netplay.storage.disk import disk
from netplay.storage.home import data_folder
from netplay.trouble import Kind, Trouble
from untrusted.text import clean


class BrowserFiles(FileTransfer):
    """A card set is kept under its own name, and a log among the matches.

    A file that is refused leaves no trace, since an earlier file of that name may be in use.
    """

    def __init__(self, window: Window) -> None:
        self._window = window
        self.accept: Callable[[Path], None] = lambda _: None

    def choose(self, accept: Callable[[Path], None]) -> None:
        self.accept = accept
        self._window.send("choose")

    def download(self, name: str, data: bytes) -> None:
        self._window.send("download", data, name=name)

    def hand(self, name: str, data: bytes | None, accept: Callable[[Path], None]) -> None:
        path = Path(re.sub(r"[/\\]|^\.*$", "_", clean(name, 60)))
        if data is None:
            raise Trouble(
                Kind.FILE, f"The browser could not read {path}. If it is a folder, choose a file in it."
            )
        if is_card_set(name, data) and not data.startswith(backup.WORD):
            path = data_folder() / "cards" / path
            disk().make_folder(path.parent)
        earlier = path.read_bytes() if path.is_file() else None
        disk().replace(path, data)
        try:
            accept(path)
        except Trouble:
            if earlier is None:
                disk().delete(path)
            else:
                disk().replace(path, earlier)
            raise
        with suppress(Trouble):  # It holds no log.
            _keep_log(path.stem, log.read_or_extract(path)[0])


def is_card_set(name: str, data: bytes) -> bool:
    """Whether it is meant as one, however faulty. A log may hold cards too, but never as TOML."""
    return name.lower().endswith((".toml", ".toml.txt")) or bool(re.search(rb"(?m)^\[\[tile\]\]", data))


def _keep_log(name: str, data: bytes) -> None:
    """Once, and never over another. A copy of a kept log, or of its start, adds nothing."""
    folder = log.matches_folder()
    if not any(kept.read_bytes().startswith(data) for kept in folder.glob(f"*{log.SUFFIX}")):
        disk().make_folder(folder)
        disk().create(
            next(path for path in log.numbered(folder / f"{name}{log.SUFFIX}") if not path.exists()), data
        )
