"""Choices that are selected first and confirmed after, by keys or by clicks."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import Span, fit, width
from cli.words import Choice

_MOVES = {"left": -1, "up": -1, "right": 1, "down": 1}
_WIDEST = 30


class Buttons:
    """A number or an arrow selects, and Enter confirms. There is at least one choice."""

    def __init__(
        self,
        choices: Sequence[Choice],
        barred: Collection[str] = (),
        click: Callable[[str], str | None] | None = None,
    ) -> None:
        """`barred` are actions that can be read and not confirmed: their `detail` says why.

        `click` is given the action that is clicked. Without it, a click confirms at once, as in a menu.
        """
        self.choices, self.barred, self._click = choices, barred, click or self._take
        self.index = 0

    @property
    def column_width(self) -> int:
        """What the widest button needs."""
        return max(width(self._face(n, _WIDEST)) for n in range(len(self.choices)))

    def select(self, action: str) -> None:
        self.index = next((n for n, c in enumerate(self.choices) if c.action == action), self.index)

    def press(self, key: str) -> str | None:
        if key in _MOVES:
            self.index = (self.index + _MOVES[key]) % len(self.choices)
        elif key in [str(n + 1) for n in range(len(self.choices))]:
            self.index = int(key) - 1
        return self._take(self.choices[self.index].action) if key == "enter" else None

    def rows_needed(self, room: int) -> int:
        """What `draw_row` takes at that width to show them all."""
        return self._places(room)[-1][1] + 1

    def _places(self, room: int) -> list[tuple[int, int, int]]:
        """The column, row and width of each button."""
        places, x, y = [], 0, 0
        for n in range(len(self.choices)):
            needed = width(self._face(n, room))
            if x and x + needed > room:
                x, y = 0, y + 1
            places.append((x, y, needed))
            x += needed + 1
        return places

    def draw_row(self, region: Region) -> int:
        """Side by side, on as many rows as they need, scrolled to the selected one. Gives the rows used."""
        places = self._places(region.width)
        y, hidden = places[-1][1], max(0, places[self.index][1] - region.height + 1)
        for n, (x, row, needed) in enumerate(places):
            self._draw_button(region.part(x, row - hidden, needed, 1), n)
        if y - hidden >= region.height:
            region.write(region.width - 1, region.height - 1, glyphs.POINT_DOWN, "key")
        return min(y + 1, region.height)

    def draw_column(self, region: Region, pitch: int) -> None:
        for n in range(len(self.choices)):
            self._draw_button(region.row(n * pitch), n)

    def _draw_button(self, region: Region, n: int) -> None:
        paper = "cursor" if n == self.index else "button"
        if n == self.index and self.choices[n].danger:
            paper = "alarm"
        elif self.choices[n].action in self.barred:
            paper = "raised muted"
        *face, closing = self._face(n, region.width)
        region.fill(paper).write(0, 0, face)
        region.write(region.width - 1, 0, [closing])
        region.on_click(partial(self._click, self.choices[n].action))

    def _face(self, n: int, room: int) -> list[Span]:
        choice, is_selected = self.choices[n], n == self.index
        opening, closing = ("[", "]") if is_selected else (" ", " ")
        number = (f"{n + 1} " if n < 9 else "", "" if is_selected else "key")
        sign = (f"{glyphs.TRAP} " if choice.danger else "", "" if is_selected else "danger")
        label = fit(choice.label, room - 2 - width([number, sign]))
        label_style = "strike" if choice.action in self.barred else ""
        return [(opening, ""), number, sign, (label, label_style), (closing, "")]

    def _take(self, action: str) -> str | None:
        self.select(action)
        return None if action in self.barred else action


def explanation(choice: Choice) -> list[Span]:
    """The danger comes first, so that a short region never cuts it off."""
    danger = [(f"{glyphs.TRAP} {choice.danger} ", "danger")] if choice.danger else []
    return [*danger, (choice.detail, "")]
