"""The base of every screen and dialog: it knows its app, and draws the usual top and bottom rows."""

from collections.abc import Sequence
from functools import partial

from cli.app.prompts import Act, Option
from cli.screen.app import App
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import Span, Text, width
from cli.screen.layer import Layer
from cli.screen.layout import WIDE
from cli.screen.legend import KeyHelp

FRAME_SECONDS = 1 / 25
UP_DOWN = glyphs.UP + glyphs.DOWN
LEFT_RIGHT = glyphs.LEFT + glyphs.RIGHT
_KEYS_BY_LABEL = {"Enter": "enter", "Esc": "escape", "Space": "space", "Tab": "tab"}


class Screen(Layer):
    def __init__(self, app: App) -> None:
        self.app = app

    def press(self, key: str) -> None:
        if key in ("escape", "q"):
            self.close()

    def close(self) -> None:
        self.app.close(self)

    def close_after(self, act: Act) -> None:
        """Do it, then go, leaving open any screen that it led to. If it raises, stay."""
        self.app.show(act())
        self.app.withdraw(self)

    def take_shortcut(self, key: str, options: Sequence[Option]) -> bool:
        """Whether the key was the letter of one of them."""
        option = next((option for option in options if option.letter == key), None)
        if option:
            self.app.show(option.act())
        return option is not None

    def draw_header(self, row: Region, words: Text = "", is_crowded: bool = False) -> int:
        """The game's name comes first, where there is room. Gives back the column after the words."""
        row.fill("panel")
        start = row.write(1, 0, "DEEPDRAFT", "title") + 2 if row.width >= WIDE + 20 * is_crowded else 1
        return row.write(start, 0, words, "strong")

    def draw_footer(self, row: Region, escape: str = "back") -> None:
        row.fill("panel")
        always = [] if self.takes_text else [KeyHelp("?", "help")]
        always += [KeyHelp("Esc", escape)]
        edge = row.width - sum(width(_label(key)) + 2 for key in always) + 1
        self.draw_keys(row.part(edge, 0), always)
        self.draw_keys(row.part(1, 0, edge - 2), self.keys())

    def draw_keys(self, row: Region, keys: Sequence[KeyHelp]) -> None:
        """As many as fit. A click on one presses it."""
        x = 0
        for key in keys:
            if x + width(_label(key)) <= row.width:
                drawn = row.part(x, 0).line(0, _label(key))
                x += drawn.width + 2
                if name := _key_named(key):
                    drawn.on_click(partial(self.app.press, name))


def shortcuts(options: Sequence[Option]) -> list[KeyHelp]:
    return [KeyHelp(option.letter, option.label.lower()) for option in options if option.letter]


def _key_named(key: KeyHelp) -> str | None:
    """None if the label stands for several keys."""
    return key.keys if len(key.keys) == 1 and key.keys.isascii() else _KEYS_BY_LABEL.get(key.keys)


def _label(key: KeyHelp) -> list[Span]:
    return [(key.keys, "key"), (f" {key.does}", "muted")]
