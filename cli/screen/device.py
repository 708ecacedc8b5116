"""All that the pages need of the machine that shows them. A terminal is one device, a browser another.

A device owns an `App` and drives it:

    input     app.press(key), app.click(x, y), app.scroll(by), app.paste(text); `keys` names the keys
    output    app.draw(columns, rows) gives a Canvas, to paint in app.theme under app.title
    when      after every input, after `redraw`, and app.still_for() seconds after each picture
    the end   after `close`: await app.shut_down(), then app.farewell() and app.exit_status()
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from cli.app.remedies import AS_COMMANDS
from cli.screen.draw.glyphs import Repertoire
from cli.screen.draw.theme import Depth
from cli.sound import Cue


@dataclass(frozen=True, slots=True)
class Display:
    """What a screen can do, and what its owner prefers. The settings' automatic values follow it."""

    depth: Depth = Depth.TRUE
    is_dark: bool = True
    reduces_motion: bool = False
    encodes_symbols: bool = True
    """False if nothing but ASCII can be written, whatever the settings say."""
    repertoire: Repertoire = Repertoire.UNICODE
    """The symbols that its font is thought to have."""


class FileTransfer(ABC):
    """How files come and go where the player cannot name a path, as in a browser."""

    @abstractmethod
    def choose(self, accept: Callable[[Path], None]) -> None:
        """Asks for a file. If one is chosen, `accept` gets a path to it, and its Trouble is shown."""

    @abstractmethod
    def download(self, name: str, data: bytes) -> None: ...


class Device(ABC):
    """No method may block. `display` may be replaced at any time."""

    display = Display()
    can_quit = True
    """False where the player closes the window instead, as in a browser."""
    can_write_the_page = True
    """False in the page itself."""
    wording = AS_COMMANDS
    """How it names a remedy."""
    files: FileTransfer | None = None
    """None where paths can be typed."""

    def licences(self) -> list[tuple[str, str]]:
        """A heading and a notice for each thing that is bundled with the game."""
        return []

    @abstractmethod
    def redraw(self) -> None:
        """Draw the app soon. Many calls may share one picture."""

    @abstractmethod
    def copy(self, text: str) -> None:
        """Put the text on the clipboard, if that can be done."""

    @abstractmethod
    def play(self, cue: Cue) -> None:
        """Make the sound. It is not called while sound is off."""

    @abstractmethod
    def close(self) -> None:
        """The app has stopped."""
