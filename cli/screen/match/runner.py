"""Keeps a table running, and hands its events to the page that shows it. The page acts on `table` itself."""

import asyncio
from abc import abstractmethod
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from cli.app import command_text
from cli.app.chat_drafts import ChatDrafts
from cli.app.match_state import MatchState
from cli.requests import InteractiveRequest, rematches_wanted
from cli.screen.app import App
from cli.screen.dialogs import InvitationDialog
from cli.screen.page import Page
from netplay.events import Settled, Started, TableEvent
from netplay.trouble import Trouble

if TYPE_CHECKING:
    from netplay.table import Table

_SECONDS_TO_SETTLE = 3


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

    def __init__(
        self, app: App, request: InteractiveRequest, table: "Table", lobby: PageMaker, match: PageMaker
    ) -> None:
        self.app, self.request, self.table = app, request, table
        self.state = MatchState(rematches_wanted(request), app.clock)
        self.drafts = ChatDrafts(table.say)
        table.starts_clock_itself = False
        self.page = lobby(self)
        self.has_interrupted = False
        """A rematch began while the player had something else open, which it closed."""
        self._make_match_page = match
        self._has_left = False
        self._owes_nothing = asyncio.Event()
        self._owes_nothing.set()
        self._task = app.spawn(self._run())

    def leave(self) -> None:
        self._has_left = True
        self.app.spawn(self._leave_when_settled())

    async def _leave_when_settled(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._owes_nothing.wait(), _SECONDS_TO_SETTLE)
        self._task.cancel()
        await asyncio.wait([self._task])
        if self.app.pages:
            self.app.pages[-1].uncovered()  # A menu's list of matches has only now stopped changing.

    async def _run(self) -> None:
        try:
            async with self.table:
                async for event in self.table:
                    self._take(event)
        except Trouble as trouble:
            self._owes_nothing.set()
            if not self._has_left:
                self.app.report(trouble, ending=self.page)

    def _take(self, event: TableEvent) -> None:
        self.state.follow(event)
        if self.state.owes_a_signature:
            self._owes_nothing.clear()
        else:
            self._owes_nothing.set()
        if not self._has_left:
            self._show(event)

    def _begin_a_page(self) -> None:
        """A line that is being typed stays open, so that its keys do not fall on the new board."""
        for answered in [page for page in self.app.pages if isinstance(page, InvitationDialog)]:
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
            if event.log:
                self.app.farewell = partial(command_text.resume_hint, self.table)
            self._begin_a_page()
        self.page.receive(event)
        if isinstance(event, Settled) and self.state.rematch_is_due:
            self.table.rematch()
        self.app.device.redraw()
