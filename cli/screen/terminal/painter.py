"""Writes canvases to the terminal: only the changed stretch of each changed row, in runs of one style.

Every method may block for as long as the terminal is not reading, so all are called off the event loop.
"""

from base64 import b64encode
from functools import lru_cache
from typing import Any

from prompt_toolkit.output import ColorDepth, Output
from prompt_toolkit.styles import DEFAULT_ATTRS, Attrs

from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Canvas
from cli.screen.draw.text import width
from cli.screen.draw.theme import EFFECTS, Depth, Theme

PROBE_ROW = 1
"""Not the first, where the terminal's answer would read like F3 with a modifier."""
_COLOUR_DEPTHS = {
    Depth.NONE: ColorDepth.DEPTH_1_BIT,
    Depth.BASIC: ColorDepth.DEPTH_4_BIT,
    Depth.INDEXED: ColorDepth.DEPTH_8_BIT,
    Depth.TRUE: ColorDepth.DEPTH_24_BIT,
}


class Painter:
    def __init__(self, output: Output) -> None:
        self._output = output
        self._shown: Canvas | None = None
        self._manner: object = None
        self._title = ""

    def take_the_screen(self) -> None:
        output = self._output
        output.enter_alternate_screen()
        output.hide_cursor()
        output.disable_autowrap()
        output.reset_cursor_key_mode()
        output.enable_bracketed_paste()
        output.enable_mouse_support()
        output.flush()
        self.forget()

    def give_the_screen_back(self) -> None:
        output = self._output
        output.reset_attributes()
        output.disable_mouse_support()
        output.disable_bracketed_paste()
        output.enable_autowrap()
        output.quit_alternate_screen()
        output.show_cursor()
        output.clear_title()
        output.flush()

    def forget(self) -> None:
        """The next picture is painted whole."""
        self._manner, self._title = None, ""

    def probe_width(self) -> None:
        """Write a character of ambiguous width at the left edge, and ask where that left the cursor."""
        self._output.cursor_down(PROBE_ROW)
        self._output.write(glyphs.RULE)
        self._output.ask_for_cpr()

    def copy(self, text: str) -> None:
        """OSC 52, which also reaches through ssh."""
        self._output.write_raw(f"\x1b]52;c;{b64encode(text.encode(errors='replace')).decode()}\x07")
        self._output.flush()

    def paint(self, canvas: Canvas, theme: Theme, title: str) -> None:
        output, manner = self._output, (theme, canvas.width, canvas.height, canvas.ascii, canvas.basic)
        before = self._shown if manner == self._manner else None
        self._shown, self._manner, cursor_row = canvas, manner, None
        for y in range(canvas.height):
            if stretch := canvas.changed_stretch(before, y):
                if cursor_row is None:
                    output.cursor_goto(0, 0)
                output.cursor_down(y - (cursor_row or 0))
                self._paint_stretch(canvas, y, stretch, theme)
                cursor_row = y
        if title != self._title:
            output.set_title(title)
            self._title = title
        output.flush()

    def _paint_stretch(self, canvas: Canvas, y: int, stretch: range, theme: Theme) -> None:
        output, depth, in_force = self._output, _COLOUR_DEPTHS[theme.depth], None
        x = self._go_to(stretch.start)
        for style, cells in canvas.runs(y, stretch):
            characters = "".join(cells)
            if (attributes := _attributes(theme, style)) != in_force:
                output.set_attributes(in_force := attributes, depth)
            if characters.isascii() or glyphs.TWINS.keys() >= {c for c in characters if not c.isascii()}:
                output.write(characters)
                x += len(characters)
            else:
                x = self._write_unsure(x, characters)

    def _write_unsure(self, x: int, characters: str) -> int:
        """Terminals differ on the width of emoji and of some scripts. The rest of the row stays in line."""
        self._output.write(" " * width(characters))
        self._go_to(x)
        self._output.write(characters)
        return self._go_to(x + width(characters))

    def _go_to(self, x: int) -> int:
        self._output.write("\r")
        self._output.cursor_forward(x)
        return x


@lru_cache(maxsize=8192)
def _attributes(theme: Theme, paper_and_ink: tuple[str, str]) -> Attrs:
    paint = theme.paint(" ".join(paper_and_ink))
    effects: dict[str, Any] = {effect: effect in paint.effects for effect in EFFECTS}
    return DEFAULT_ATTRS._replace(
        color=paint.ink.lstrip("#"), bgcolor=paint.background.lstrip("#"), **effects
    )
