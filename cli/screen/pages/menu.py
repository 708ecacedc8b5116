"""The frame that every menu shares: the name in torchlight, a list, and a word on the chosen entry."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from cli.screen.app import App
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import fit, width, wrap
from cli.screen.layout import WIDE
from cli.screen.legend import KeyHelp
from cli.screen.outline import Button, ButtonGroup, Outline, Paragraph
from cli.screen.page import LEFT_RIGHT, UP_DOWN, Page
from cli.screen.scenery import GATE_HEIGHT, GATE_WIDTH, GLOW, draw_cave, draw_gate, gate_picture, glowing
from cli.screen.widgets.letters import big_size, draw_big
from cli.screen.widgets.listing import Listing

T = TypeVar("T")

_NAME = "DEEPDRAFT"
_LIST_WIDTH = 38
_MOTTO = "Draft a dungeon. Race your friend through it."


@dataclass(frozen=True, slots=True)
class Entry:
    label: str
    about: str
    act: Callable[[], None]
    value: str = ""
    """Shown at the right."""
    act_backwards: Callable[[], None] | None = None
    """Set for an entry that steps through values."""
    value_widths: Sequence[int] = ()
    """Of each of those values, as it is shown."""


def dial(label: str, about: str, values: dict[T, str], now: T, choose: Callable[[T], None]) -> Entry:
    """An entry that steps through the values, shown by their names."""
    order = list(values)

    def step(by: int) -> Callable[[], None]:
        return lambda: choose(order[(order.index(now) + by) % len(order)])

    shown = {value: f"{glyphs.POINT_LEFT} {name} {glyphs.POINT_RIGHT}" for value, name in values.items()}
    return Entry(label, about, step(1), shown[now], step(-1), [width(each) for each in shown.values()])


def _bare_value(entry: Entry) -> str:
    return entry.value.strip(f"{glyphs.POINT_LEFT} {glyphs.POINT_RIGHT}")


class Menu(Page):
    def __init__(
        self, app: App, heading: str, list_entries: Callable[[], Sequence[Entry]], first: int = 0
    ) -> None:
        super().__init__(app)
        self._heading, self._list_entries = heading, list_entries
        self._entries = list_entries()
        self._listing = Listing(len(self._entries), lambda n: self._do(self._entries[n].act))
        self._listing.move_to(first)

    def uncovered(self) -> None:
        before, self._entries = self._entries, self._list_entries()
        self._listing.resize(len(self._entries))
        if len(before) != len(self._entries):
            self._listing.move_to(0)

    def _do(self, act: Callable[[], None]) -> None:
        act()
        if self in self.app.pages[-1:]:
            self.uncovered()

    @property
    def _chosen(self) -> Entry:
        return self._entries[self._listing.index]

    def press(self, key: str) -> None:
        if key in ("left", "right") and self._chosen.act_backwards:
            self._do(self._chosen.act if key == "right" else self._chosen.act_backwards)
        elif not self._listing.press(key):
            super().press(key)

    def keys(self) -> Sequence[KeyHelp]:
        then = KeyHelp(LEFT_RIGHT, "change") if self._chosen.act_backwards else KeyHelp("Enter", "open")
        return [KeyHelp(UP_DOWN, "choose"), then]

    def outline(self) -> Outline:
        buttons = [
            Button(
                entry.label,
                partial(self._listing.click, n),
                entry.about,
                _bare_value(entry),
                is_main=n == self._listing.index,
            )
            for n, entry in enumerate(self._entries)
        ]
        front = (glowing(_NAME), gate_picture(), Paragraph([(_MOTTO, "muted italic")], "centred"))
        setting = f"{self._chosen.label}: {_bare_value(self._chosen)}." if self._chosen.act_backwards else ""
        return Outline(
            self._heading,
            [*(() if self._heading else front), ButtonGroup(buttons)],
            way_out="" if self is self.app.pages[0] else "Back",
            news={setting: setting},
        )

    def draw(self, window: Region) -> None:
        draw_cave(window)
        is_wide, scale = window.width >= WIDE, 2 if window.width >= 116 and window.height >= 38 else 1
        room = _LIST_WIDTH + (GATE_WIDTH + 2) * scale if is_wide else window.width - 2
        about_rows = max(2, *(len(wrap(entry.about, room)) for entry in self._entries))
        name = [_NAME] if room >= big_size(_NAME)[0] else [_NAME[:4], _NAME[4:]]
        name_rows = big_size(_NAME, scale)[1]
        list_rows = max((GATE_HEIGHT * scale + 2) * is_wide, (len(self._entries) - 1) * scale + 3)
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
        leaving = "back" if self is not self.app.pages[0] else "quit" if self.app.device.can_quit else ""
        self.draw_footer(window.row(-1), leaving)

    def _draw_list(self, region: Region, pitch: int) -> None:
        inside = region.fill("panel").box(title=[(self._heading, "title")] if self._heading else "")
        margin = int(len(self._entries) * pitch < inside.height - 1)
        for n, row in self._listing.rows(inside.inset(1, margin), pitch):
            entry = self._entries[n]
            row.line(0, entry.label)
            value = fit(entry.value, row.width - width(entry.label) - 2)
            row.line(0, value, self._listing.ink(n, "key"), "right")
            if entry.act_backwards:
                # The left arrow moves with the value, so every place where it may stand steps back.
                left = max(row.width - max(entry.value_widths) - 1, width(entry.label) + 1)
                arrows = row.part(left, 0, row.width - min(entry.value_widths) + 2 - left)
                arrows.on_click(partial(self._step_back, n))

    def _step_back(self, n: int) -> None:
        self._listing.move_to(n)
        self.press("left")
