"""All that the screens need of the machine that shows them. Tests and tools stand in for a terminal.

A device owns an `App` and drives it:

    input     app.press(key), app.click(x, y), app.scroll(by), app.paste(text); `keys` names the keys
    output    app.draw(columns, rows) gives a Canvas, to paint in app.theme under app.title
    when      after every input, after `redraw`, and app.still_for() seconds after each picture
    the end   after `close`: await app.shut_down(), then app.tables.farewell() and app.exit_status()
"""

from abc import abstractmethod
from dataclasses import dataclass

from cli.app.machine import Machine
from cli.screen.draw import glyphs
from cli.screen.draw.glyphs import Repertoire
from cli.screen.draw.theme import Depth

_SAMPLE = " ".join(
    (glyphs.HEALTH + glyphs.MANA + glyphs.TREASURE + glyphs.MONSTER + glyphs.TRAP)
    + (glyphs.SPELL + glyphs.MOON + glyphs.BANNERS[0] + glyphs.DIE + glyphs.YES)
)


@dataclass(frozen=True, slots=True)
class Display:
    """What a screen can do. The settings' automatic values follow it."""

    depth: Depth = Depth.TRUE
    is_dark: bool = True
    encodes_symbols: bool = True
    """False if nothing but ASCII can be written, whatever the settings say."""
    repertoire: Repertoire = Repertoire.UNICODE
    """The symbols that its font is thought to have."""


class Device(Machine):
    """`display` may be replaced at any time."""

    display = Display()
    about_symbols = (
        f"These should be ten symbols, in line: {_SAMPLE}  If any is a box, choose basic or ASCII."
    )

    @abstractmethod
    def close(self) -> None:
        """The app has stopped."""
