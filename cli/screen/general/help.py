"""The keys and the legend of the screen at hand."""

from collections.abc import Sequence
from itertools import zip_longest

from cli.screen.app import App
from cli.screen.dialogs import Dialog
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import Span, width, wrap
from cli.screen.layer import Layer
from cli.screen.legend import KeyHelp
from cli.screen.screen import UP_DOWN
from cli.screen.widgets.scroller import Scroller

_SIDE_BY_SIDE = 70
_MOUSE = KeyHelp("Mouse", "click what you would choose")
_QUIT = KeyHelp("Ctrl-C", "quit at once; nothing is lost")


class Help(Dialog):
    def __init__(self, app: App, screen: Layer) -> None:
        super().__init__(app)
        self._keys = [((key.keys, "key"), key.does) for key in (*screen.all_keys(), _MOUSE, _QUIT)]
        self._symbols = [((symbol.glyph, symbol.style), symbol.meaning) for symbol in screen.legend()]
        self._scroller = Scroller()

    def draw(self, window: Region) -> None:
        room = self.room(window, 116 if self._symbols else 60)
        lines = self._lines(room - 2)
        self._scroller.draw(self.draw_frame(window, "Help", room, len(lines)), lines)

    def _lines(self, room: int) -> list[list[Span]]:
        if not self._symbols:
            return _table("Keys", self._keys, room)
        if room < _SIDE_BY_SIDE:
            return [*_table("Keys", self._keys, room), [], *_table("Legend", self._symbols, room)]
        half = room // 2
        keys, legend = _table("Keys", self._keys, half - 2), _table("Legend", self._symbols, half)
        pairs = zip_longest(keys, legend, fillvalue=[("", "")])
        return [[*left, (" " * (half - width(left)), ""), *right] for left, right in pairs]

    def keys(self) -> Sequence[KeyHelp]:
        return [KeyHelp(UP_DOWN, "scroll"), KeyHelp("Esc", "close")]

    def press(self, key: str) -> None:
        if not self._scroller.press(key):
            self.close()


def _table(heading: str, rows: Sequence[tuple[Span, str]], room: int) -> list[list[Span]]:
    indent = max(width([sign]) for sign, _ in rows) + 2
    lines = [[(heading, "strong")]]
    for sign, meaning in rows:
        for n, line in enumerate(wrap(meaning, room - indent)):
            start = [] if n else [sign]
            lines.append([*start, (" " * (indent - width(start)), ""), *line])
    return lines
