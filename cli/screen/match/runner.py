"""Hands an open table's events to the screen that shows it. The screen acts on `table` itself."""

from abc import abstractmethod
from collections.abc import Callable

from cli.app.open_table import OpenTable
from cli.app.prompts import Message
from cli.screen.app import App
from cli.screen.dialogs import TextDialog
from cli.screen.screen import Screen
from netplay.events import Coached, Started, TableEvent
from netplay.trouble import Trouble


class TableScreen(Screen):
    """A screen that shows a table. Closing it leaves the table."""

    def __init__(self, runner: "TableRunner") -> None:
        super().__init__(runner.app)
        self.runner, self.state = runner, runner.state

    @abstractmethod
    def receive(self, event: TableEvent) -> None:
        """`state` has followed the event already."""

    def closed(self) -> None:
        if self.runner.screen is self:
            self.runner.leave()


ScreenMaker = Callable[["TableRunner"], TableScreen]


class TableRunner:
    """Its screen is the lobby at first, and a new one for each match that starts."""

    def __init__(self, app: App, opened: OpenTable, lobby: ScreenMaker, match: ScreenMaker) -> None:
        self.app, self.opened = app, opened
        self.request, self.table = opened.request, opened.table
        self.state, self.drafts = opened.state, opened.drafts
        self.screen = lobby(self)
        self.has_interrupted = False
        """A rematch began while the player had something else open, which it closed."""
        self._make_match_screen = match
        self._reading = app.spawn(self._read())

    def leave(self) -> None:
        self._reading.cancel()
        self.app.tables.leave(self.opened)
        self.app.spawn(self._refresh_the_menu())

    async def _refresh_the_menu(self) -> None:
        """Its list of matches changes until the table has closed."""
        await self.app.tables.settle()
        if self.app.screens:
            self.app.screens[-1].uncovered()

    async def _read(self) -> None:
        try:
            while True:
                await self.opened.read_seen(self._show)
                self.app.device.redraw()
        except Trouble as trouble:
            self.app.report(trouble, ending=self.screen)

    def _begin_a_screen(self) -> None:
        """A line that is being typed stays open, so that its keys do not fall on the new board."""
        for answered in [screen for screen in self.app.screens if _asks_for_an_invitation(screen)]:
            self.app.withdraw(answered)
        over = self.app.screens[self.app.screens.index(self.screen) + 1 :]
        typing = [screen for screen in over if screen.takes_text]
        self.has_interrupted = self.state.matches_begun > 1 and len(over) > len(typing)
        old, self.screen = self.screen, self._make_match_screen(self)
        self.app.replace(old, self.screen)
        for screen in typing:
            self.app.open(screen)

    def _show(self, event: TableEvent) -> None:
        if isinstance(event, Started):
            self._begin_a_screen()
        if isinstance(event, Coached) and event.is_last:
            self.app.show(Message("Practice", event.text, "good"), instead_of=self.screen)
        else:
            self.screen.receive(event)


def _asks_for_an_invitation(screen: object) -> bool:
    return isinstance(screen, TextDialog) and screen.ask.is_an_invitation
