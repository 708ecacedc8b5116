"""Plain mode's loop at a table: it tells events as they come, and reads lines in between."""

import asyncio
from abc import ABC, abstractmethod
from typing import Any

from cli.app.open_table import OpenTable
from cli.plain.context import Context
from cli.plain.narrator import Narrator
from cli.requests import is_played_by_a_bot
from netplay.events import Chatted, LinkChanged, Stepped, TableEvent
from untrusted.text import clean

_CAUGHT_UP_AFTER_SECONDS = 0.3


class Leaving(Exception):
    """Raised to leave the table."""


class TableLoop(ABC):
    """Each event updates `state`, is told, and then goes to `attend`. Each line goes to `obey`."""

    def __init__(self, context: Context, opened: OpenTable) -> None:
        self.is_for_a_bot = is_played_by_a_bot(opened.request)
        self.context, self.console, self._opened = context, context.console, opened
        self.table, self.state, self.drafts = opened.table, opened.state, opened.drafts
        self.narrator = Narrator(self.state, context.sound)
        self.held: list[str] | None = None
        """While the player reads something else, what happens at the table is gathered here."""
        self._coming: asyncio.Task[TableEvent] | None = None

    @property
    @abstractmethod
    def is_asking(self) -> bool:
        """Whether a question is open. A pipe's answers are read only then."""

    @abstractmethod
    def can_interrupt(self, line: str) -> bool:
        """Whether this line from a pipe need not wait for a question."""

    @abstractmethod
    async def attend(self, event: TableEvent) -> None:
        """Do what an event calls for, once it has been told."""

    @abstractmethod
    async def obey(self, line: str) -> None: ...

    async def play(self) -> None:
        """Until the player leaves."""
        try:
            while True:
                await self.obey(await self.next_line())
        except Leaving:
            pass
        finally:
            if self._coming:
                self._coming.cancel()
                await asyncio.gather(self._coming, return_exceptions=True)
            self.context.tables.leave(self._opened)
            await self.context.tables.settle()

    async def next_line(self) -> str:
        """Tells all that happens until a line comes."""
        while True:
            event = self._coming = self._coming or asyncio.create_task(self._opened.next_event())
            awaited: list[asyncio.Future[Any]] = [event]
            if self._is_listening:
                awaited.append(self.console.coming_line())
            patience = _CAUGHT_UP_AFTER_SECONDS if self.narrator.missed else None
            done, _ = await asyncio.wait(awaited, timeout=patience, return_when=asyncio.FIRST_COMPLETED)
            if event in done:
                self._coming = None
                await self._take(event.result())
            elif not done:
                self._tell(self.narrator.catch_up())
            elif self._is_listening:
                return await self.console.read()

    @property
    def _is_listening(self) -> bool:
        """A pipe may hold a script or, as in Git Bash, a person. Either way its lines keep their order."""
        if self.console.live or self.is_asking:
            return True
        if self.is_for_a_bot or self.narrator.missed or not self.state.awaits_others:
            return False
        if not (coming := self.console.coming_line()).done():
            return True
        # Over days the rival may be long in coming, so the end of input ends the visit.
        return (
            self.state.is_safe_to_close
            if (line := coming.result()) is None
            else self.can_interrupt(clean(line))
        )

    def _tell(self, lines: list[str]) -> None:
        if self.held is None:
            self.console.say(*lines)
        else:
            self.held += lines

    async def _take(self, event: TableEvent) -> None:
        if not (
            isinstance(event, LinkChanged) or (isinstance(event, Stepped | Chatted) and event.catching_up)
        ):
            self._tell(self.narrator.catch_up())
        self._opened.follow()
        self._tell(self.narrator.tell(event))
        await self.attend(event)
