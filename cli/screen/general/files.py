"""Chooses a file, by walking the folders or typing a path."""

import os
from collections.abc import Sequence
from pathlib import Path

from cli.app.pasted import read_path
from cli.app.prompts import FileWanted
from cli.screen.app import App
from cli.screen.draw.canvas import Region
from cli.screen.legend import KeyHelp
from cli.screen.screen import UP_DOWN, Screen
from cli.screen.widgets.field import Field
from cli.screen.widgets.listing import Listing
from netplay.storage.home import absolute, expanded, working_folder

_PARENT = os.pardir + os.sep


class FileChooser(Screen):
    """It lists what the typed path could go on to. If `accept` raises Trouble, it stays."""

    takes_text = True

    def __init__(self, app: App, wanted: FileWanted) -> None:
        super().__init__(app)
        self._heading, self._accept = wanted.heading, wanted.accept
        self._field = Field(4000)
        self._listing = Listing(0, self._choose)
        self._enter(working_folder())

    def draw(self, window: Region) -> None:
        self.draw_header(window.row(0), self._heading)
        body = window.inset(2, 2).centred(100, window.height)
        body.line(0, "Choose below, or type or paste a path.", "muted")
        self._field.draw(body.row(1))
        for n, row in self._listing.rows(body.part(0, 3)):
            row.line(
                0, self._names[n], self._listing.ink(n, "key" if self._names[n].endswith(os.sep) else "")
            )
        if not self._names:
            body.line(3, "Nothing here has that name.", "warning")
        self.draw_footer(window.row(-1))

    @property
    def showing(self) -> object:
        return self, self._folder

    def keys(self) -> Sequence[KeyHelp]:
        return [KeyHelp(UP_DOWN, "choose"), KeyHelp("Enter", "open"), KeyHelp("Ctrl-U", "clear the path")]

    def press(self, key: str) -> None:
        if key == "escape":
            self.close()
        elif key == "enter" and (dropped := self._dropped_as_keys()):
            self.close_after(lambda: self._accept(dropped))
        elif key in ("home", "end") or not self._listing.press(key):
            self._field.press(key)
            self._list()

    def paste(self, text: str) -> None:
        path = read_path(text)
        if path.is_absolute():
            self._field.set("")
        self._field.paste(str(path))
        self._list()

    def _dropped_as_keys(self) -> Path | None:
        """Some terminals type a dropped file's path instead of pasting it, so it follows the folder shown."""
        path = read_path(self._field.text.removeprefix(self._entered))
        return path if not self._names and os.path.isfile(path) else None  # noqa: PTH113

    def _enter(self, folder: Path) -> None:
        self._entered = str(folder).rstrip(os.sep) + os.sep
        self._field.set(self._entered)
        self._list()

    def _list(self) -> None:
        folder, start = os.path.split(self._field.text)
        self._folder = absolute(expanded(folder))
        self._names = ([] if start else [_PARENT]) + _names_in(self._folder, start)
        self._listing.resize(len(self._names))
        self._listing.move_to(0)

    def _choose(self, n: int) -> None:
        path = self._folder / self._names[n]
        if self._names[n].endswith(os.sep):
            self._enter(path.resolve())
        else:
            self.close_after(lambda: self._accept(path))


def _names_in(folder: Path, start: str) -> list[str]:
    """Folders first, but a file with the very name before all."""
    try:
        with os.scandir(folder) as entries:
            names = [entry.name + os.sep if entry.is_dir() else entry.name for entry in entries]
    except OSError:
        return []
    wanted = [n for n in names if n.lower().startswith(start.lower()) and (start or not n.startswith("."))]
    return sorted(wanted, key=lambda name: (name != start, not name.endswith(os.sep), name.lower()))
