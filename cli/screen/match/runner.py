"""Hands an open table's events to the page that shows it. The page acts on `table` itself."""

from abc import abstractmethod
from collections.abc import Callable

from cli.app.open_table import OpenTable
from cli.screen.app import App
from cli.screen.dialogs import TextDialog
from cli.screen.page import Page
from netplay.events import Settled, Started, TableEvent
from netplay.trouble import Trouble


class TablePage(Page):
    """A page that shows a table. Closing it leaves the table."""

    def __init__(self, runner: "TableRunner") -> None:
        super().__init__(runner.app)
        self.runner, self.state = runner, runner.state

    @abstractmethod
    def receive(self, event: TableEvent) -> None:
        """`state` has followed the event already."""

    def closed(self) -> None:
        if self.runner.page is self:
            self.runner.leave()


PageMaker = Callable[["TableRunner"], TablePage]


class TableRunner:
    """Its page is the lobby at first, and a new one for each match that starts."""

    def __init__(self, app: App, opened: OpenTable, lobby: PageMaker, match: PageMaker) -> None:
        self.app, self.opened = app, opened
        self.request, self.table = opened.request, opened.table
        self.state, self.drafts = opened.state, opened.drafts
        self.page = lobby(self)
        self.has_interrupted = False
        """A rematch began while the player had something else open, which it closed."""
        self._make_match_page = match
        self._reading = app.spawn(self._read())

    def leave(self) -> None:
        self._reading.cancel()
        self.app.tables.leave(self.opened)
        self.app.spawn(self._refresh_the_menu())

    async def _refresh_the_menu(self) -> None:
        """Its list of matches changes until the table has closed."""
        await self.app.tables.settle()
        if self.app.pages:
            self.app.pages[-1].uncovered()

    async def _read(self) -> None:
        try:
            while True:
                event = await self.opened.next_event()
                self.opened.follow()
                self._show(event)
        except Trouble as trouble:
            self.app.report(trouble, ending=self.page)

    def _begin_a_page(self) -> None:
        """A line that is being typed stays open, so that its keys do not fall on the new board."""
        for answered in [page for page in self.app.pages if _asks_for_an_invitation(page)]:
            self.app.withdraw(answered)
        over = self.app.pages[self.app.pages.index(self.page) + 1 :]
        typing = [page for page in over if page.takes_text]
        self.has_interrupted = self.state.matches_begun > 1 and len(over) > len(typing)
        old, self.page = self.page, self._make_match_page(self)
        self.app.replace(old, self.page)
        for page in typing:
            self.app.open(page)

    def _show(self, event: TableEvent) -> None:
        if isinstance(event, Started):
            self._begin_a_page()
        self.page.receive(event)
        if isinstance(event, Settled) and self.state.rematch_is_due:
            self.table.rematch()
        self.app.device.redraw()


def _asks_for_an_invitation(page: object) -> bool:
    return isinstance(page, TextDialog) and page.ask.is_an_invitation
