"""The frame that every menu shares: the name in torchlight, a list, and a word on the chosen entry."""

from collections.abc import Sequence
from functools import partial

from cli.app.prompts import Entry
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import fit, width, wrap
from cli.screen.layout import WIDE
from cli.screen.legend import KeyHelp
from cli.screen.menus.base import MenuScreen
from cli.screen.scenery import GATE_HEIGHT, GATE_WIDTH, GLOW, draw_cave, draw_gate
from cli.screen.screen import LEFT_RIGHT, UP_DOWN, shortcuts
from cli.screen.widgets.letters import big_size, draw_big

_NAME = "DEEPDRAFT"
_LIST_WIDTH = 38
_MOTTO = "Draft a dungeon. Race your friend through it."


class ChoicesScreen(MenuScreen):
    @property
    def _chosen(self) -> Entry:
        return self.entries[self.listing.index]

    def press(self, key: str) -> None:
        if key in ("left", "right") and self._chosen.values:
            self.do(partial(self._chosen.turn, 1 if key == "right" else -1))
        else:
            super().press(key)

    def keys(self) -> Sequence[KeyHelp]:
        then = KeyHelp(LEFT_RIGHT, "change") if self._chosen.values else KeyHelp("Enter", "open")
        return [KeyHelp(UP_DOWN, "choose"), then, *shortcuts(self.options)]

    def draw(self, window: Region) -> None:
        draw_cave(window)
        is_wide, scale = window.width >= WIDE, 2 if window.width >= 116 and window.height >= 38 else 1
        room = _LIST_WIDTH + (GATE_WIDTH + 2) * scale if is_wide else window.width - 2
        about_rows = max(2, *(len(wrap(entry.about, room)) for entry in self.entries))
        name = [_NAME] if room >= big_size(_NAME)[0] else [_NAME[:4], _NAME[4:]]
        name_rows = big_size(_NAME, scale)[1]
        list_rows = max((GATE_HEIGHT * scale + 2) * is_wide, (len(self.entries) - 1) * scale + 3)
        spare = window.height - 1 - list_rows - about_rows
        name, gap = name if spare >= len(name) * name_rows else [], int(spare >= len(name) * name_rows + 3)
        top = len(name) * name_rows + gap * (scale + 1)
        whole = window.row(0, window.height - 1).centred(room, top + list_rows + gap + about_rows)
        for n, word in enumerate(name):
            draw_big(whole.row(n * name_rows, name_rows), word, GLOW, scale)
        if gap and name:
            whole.line(top - 2, _MOTTO if room >= len(_MOTTO) else "", "muted italic", "centre")
        body = whole.row(top, whole.height - top - gap - about_rows)
        self._draw_list(body.part(0, 0, _LIST_WIDTH if is_wide else room), pitch=scale)
        if is_wide:
            draw_gate(body.part(_LIST_WIDTH + 2 * scale, 0), scale)
        whole.row(-about_rows, about_rows).paragraph(0, self._chosen.about, align="centre")
        self.draw_footer(window.row(-1), "quit" if self is self.app.screens[0] else "back")

    def _draw_list(self, region: Region, pitch: int) -> None:
        inside = region.fill("panel").box(title=[(self.menu.heading, "title")] if self.menu.heading else "")
        margin = int(len(self.entries) * pitch < inside.height - 1)
        for n, row in self.listing.rows(inside.inset(1, margin), pitch):
            entry = self.entries[n]
            row.line(0, entry.label)
            value = fit(_value(entry), row.width - width(entry.label) - 2)
            row.line(0, value, self.listing.ink(n, "key"), "right")
            if entry.values:
                # The left arrow moves with the value, so every place where it may stand steps back.
                widths = [width(_between_arrows(value.label)) for value in entry.values]
                left = max(row.width - max(widths) - 1, width(entry.label) + 1)
                arrows = row.part(left, 0, row.width - min(widths) + 2 - left)
                arrows.on_click(partial(self._step_back, n))

    def _step_back(self, n: int) -> None:
        self.listing.move_to(n)
        self.press("left")


def _value(entry: Entry) -> str:
    if entry.values:
        return _between_arrows(entry.value)
    return f"{glyphs.STAR} {entry.value}" if entry.is_urged else entry.value


def _between_arrows(value: str) -> str:
    return f"{glyphs.POINT_LEFT} {value} {glyphs.POINT_RIGHT}"
