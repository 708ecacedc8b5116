"""Owns every open table, over one pool of relays. A match with a rival runs on when it is out of view."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cli.app import launch
from cli.app.command_text import resume_hint
from cli.app.open_table import OpenTable
from cli.options import Options
from cli.requests import InteractiveRequest, ResumeRequest, TableRequest
from netplay.events import ChallengeFound
from netplay.storage.disk import disk
from netplay.storage.ongoing import with_mail
from netplay.trouble import Trouble

if TYPE_CHECKING:
    from netplay.relays.pool import Pool
    from netplay.table import Table

MOST_OUT_OF_VIEW = 20
"""So many keep to the relays' idle budget."""

Spawn = Callable[[Coroutine[Any, Any, None]], "asyncio.Task[None]"]


class OpenTables:
    def __init__(self, spawn: Spawn, clock: Callable[[], float]) -> None:
        self._spawn, self._clock = spawn, clock
        self.changed = asyncio.Event()
        """Set when a table has closed, or there is news of one that is out of view. Its reader clears it."""
        self._readers: dict[OpenTable, asyncio.Task[None]] = {}
        """Of the tables that are out of view, the one that was left last at the end."""
        self._closing: set[asyncio.Task[None]] = set()
        self._troubles: dict[Path | None, Trouble] = {}
        self._collector: asyncio.Task[None] | None = None
        self._left_last: Table | None = None

    @cached_property
    def pool(self) -> "Pool":
        from netplay.relays.pool import Pool

        return Pool()

    @property
    def out_of_view(self) -> dict[Path | None, OpenTable]:
        """By their logs."""
        return {table.log: table for table in self._readers}

    def open(self, request: TableRequest, options: Options) -> OpenTable:
        """Brings the match back if it is out of view. Raises Trouble, such as one that stopped it there."""
        log = launch.log_to_resume(request) if self._readers or self._troubles else None
        if log in self._troubles:
            raise self._troubles.pop(log)
        if table := self.out_of_view.get(log):
            self._readers.pop(table).cancel()
            table.bring_back()
            return table
        return self.adopt(request, launch.open_table(request, options, self.pool))

    def adopt(self, request: InteractiveRequest, table: "Table") -> OpenTable:
        return OpenTable(request, table, self._clock)

    def leave(self, table: OpenTable) -> None:
        """Its reader has stopped."""
        table.put_away()
        if table.log and (table.state.started or table.state.code) and not table.was_over:
            self._left_last = table.table
        if not table.is_worth_keeping:
            self._close(table)
            return
        self._readers[table] = self._spawn(self._read(table))
        if len(self._readers) > MOST_OUT_OF_VIEW:
            self._close(min(self._readers, key=lambda each: each.has_ended_unseen))

    async def open_the_unfinished(self, options: Options) -> None:
        """Opens my latest online matches out of view. One that will not open says why when it is chosen."""
        await self.settle()
        self._collector = self._collector or self._spawn(self._collect_challenges(options))
        for held in sorted(with_mail(), key=lambda each: not each.resumable()):
            log = held.log
            if log in self.out_of_view or log in self._troubles or len(self._readers) >= MOST_OUT_OF_VIEW:
                continue
            with suppress(Trouble):
                if launch.may_open_unseen(held.file.options, options):
                    request, was_over = ResumeRequest(log), not held.resumable()
                    table = self.adopt(request, launch.open_table(request, options, self.pool, in_view=False))
                    table.was_over = was_over
                    self.leave(table)
            await asyncio.sleep(0)  # Checking a log takes a while, and keys must be heard meanwhile.

    async def close(self, log: Path | None) -> None:
        if table := self.out_of_view.get(log):
            self._close(table)
        await self.settle()

    async def close_matches(self) -> None:
        """Those that are out of view. The next menu of games opens them again."""
        if collector := self._collector:
            collector.cancel()
            await asyncio.wait([collector])
        self._collector = None
        for table in list(self._readers):
            self._close(table)
        await self.settle()

    async def close_all(self) -> None:
        await self.close_matches()
        if "pool" in vars(self):
            await self.pool.close()

    def farewell(self) -> str | None:
        """How to go on with the match that I left last, once every table is closed."""
        table = self._left_last
        is_there = table and table.unfinished_log and disk().exists(table.unfinished_log)
        return resume_hint(table) if table and is_there else None

    async def settle(self) -> None:
        """Waits for the tables that are closing."""
        if self._closing:
            await asyncio.wait(self._closing)

    async def _collect_challenges(self, options: Options) -> None:
        with suppress(Trouble):
            if table := launch.collect_challenges(options, self.pool):
                async with table:
                    async for event in table:
                        if isinstance(event, ChallengeFound):
                            self.changed.set()
        self._collector = None  # I may have a friend by the next time.

    async def _read(self, table: OpenTable) -> None:
        try:
            while table.is_worth_keeping:
                before = _standing(table)
                await table.read_unseen()
                if _standing(table) != before:
                    self.changed.set()
        except Trouble as trouble:
            self._troubles[table.log] = trouble
        self._close(table)

    def _close(self, table: OpenTable) -> None:
        if reader := self._readers.pop(table, None):
            reader.cancel()
        self._closing.add(closing := self._spawn(table.close()))
        closing.add_done_callback(self._closing.discard)
        closing.add_done_callback(lambda _: self.changed.set())


def _standing(table: OpenTable) -> object:
    """What a list of games shows of it."""
    state = table.state
    return (
        state.turn is None,
        not state.started,
        state.rival_is_here,
        table.has_ended_unseen,
        table.unread_lines,
    )
