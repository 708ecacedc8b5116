"""What every kind of menu does: it keeps a cursor, takes keys, and follows its entries as they change."""

import asyncio
from collections.abc import Sequence

from cli.app.prompts import Act, Back, Entry, Menu, Option
from cli.screen.app import App
from cli.screen.screen import Screen
from cli.screen.widgets.listing import Listing


class MenuScreen(Screen):
    extra_rows = 0
    """Rows of the screen's own, after the entries."""
    opens_at_one_click = True

    def __init__(self, app: App, menu: Menu) -> None:
        super().__init__(app)
        self.menu, self.entries = menu, menu.entries()
        self.listing = Listing(self._rows, self.choose, one_click=self.opens_at_one_click)
        self.listing.move_to(menu.first)
        self._watching: asyncio.Task[None] | None = None

    @property
    def _rows(self) -> int:
        return len(self.entries) + self.extra_rows

    @property
    def chosen(self) -> Entry | None:
        return self.entries[self.listing.index] if self.listing.index < len(self.entries) else None

    @property
    def options(self) -> Sequence[Option]:
        return [*(self.chosen.more if self.chosen else ()), *self.menu.others]

    @property
    def title(self) -> str:
        return self.menu.title

    def choose(self, n: int) -> None:
        self.do(self.entries[n].act)

    def do(self, act: Act) -> None:
        if isinstance(shown := act(), Back):
            self.close()
            return
        self.app.show(shown)
        if self in self.app.screens[-1:]:
            self.uncovered()

    def press(self, key: str) -> None:
        if option := next((option for option in self.options if option.letter == key), None):
            self.do(option.act)
        elif not self.listing.press(key):
            super().press(key)

    def uncovered(self) -> None:
        """The cursor stays on its match, so that a list which changes by itself opens no other."""
        chosen, before, self.entries = self.chosen, self.entries, self.menu.entries()
        self.listing.resize(self._rows)
        logs = [entry.match and entry.match.log for entry in self.entries]
        if chosen and chosen.match and chosen.match.log in logs:
            self.listing.move_to(logs.index(chosen.match.log))
        elif self.menu.kind == "choices" and len(before) != len(self.entries):
            labels = [entry.label for entry in self.entries]
            self.listing.move_to(
                labels.index(chosen.label) if chosen and chosen.values and chosen.label in labels else 0
            )
        if not (self.entries or self.menu.when_empty):
            self.app.withdraw(self)

    def tick(self) -> None:
        if self is not self.app.in_view[0]:
            self.closed()
        elif self.menu.watch and not self._watching:
            self._watching = self.app.spawn(self.menu.watch(self._refresh))

    def closed(self) -> None:
        if self._watching:
            self._watching.cancel()
            self._watching = None

    def _refresh(self, *_news: str) -> None:
        self.uncovered()
        self.app.redraw()
