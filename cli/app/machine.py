"""What the app needs of the machine that it runs on, which may be a terminal's or a browser's."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path

from cli.app.remedies import AS_COMMANDS
from cli.sound import Cue


class FileTransfer(ABC):
    """How files come and go where the player cannot name a path, as in a browser."""

    @abstractmethod
    def choose(self, accept: Callable[[Path], None]) -> None:
        """Asks for a file. If one is chosen, `accept` gets a path to it, and its Trouble is shown."""

    @abstractmethod
    def download(self, name: str, data: bytes) -> None: ...


class Machine(ABC):
    """No method may block."""

    is_attended = True
    """False while a script gives the answers, and so expects no question but those of the menus."""
    can_quit = True
    """False where the player closes the window instead, as in a browser."""
    can_write_the_page = True
    """False in the page itself."""
    files: FileTransfer | None = None
    """None where paths can be typed."""
    wording = AS_COMMANDS
    """How it names a remedy."""
    about_symbols = ""
    """A sample of the symbols, where any are drawn."""
    idle_settings: tuple[str, ...] = ()
    """Those that change nothing here, and so are not offered."""

    def licences(self) -> list[tuple[str, str]]:
        """A heading and a notice for each thing that is bundled with the game."""
        return []

    def redraw(self) -> None:
        """Something has changed without any input. Many calls may share one picture."""
        return

    @abstractmethod
    def copy(self, text: str) -> None:
        """Put the text on the clipboard, if that can be done."""

    def share(self, text: str) -> None:
        """Through the system's own sheet, where there is one."""
        self.copy(text)

    @abstractmethod
    def play(self, cue: Cue) -> None:
        """Make the sound. It is not called while sound is off."""
