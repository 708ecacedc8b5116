"""Plays a table from standard input. Actions wait for my turn; `resign`, `say` and `rematch` do not."""

import asyncio
from contextlib import suppress

from cli.jsonlines.printer import Printer
from cli.lines import Lines
from cli.options import Options
from netplay.events import Ended, LinkChanged, Settled, Started, Stepped, TableEvent, TurnCame, Venue
from netplay.table import Table

_LAST_MOVE_LANDS_WITHIN = 5.0


class Script:
    def __init__(self, table: Table, options: Options) -> None:
        self._table, self._options = table, options
        self._rematches = options.rematches
        self._has_started, self._may_act, self._has_landed = asyncio.Event(), asyncio.Event(), asyncio.Event()
        self._has_landed.set()
        self._is_over = self._is_settled = self._wants_rematch = False
        self._rival_is_gone = False

    async def run(self) -> None:
        reads_input = not self._options.bot and self._options.command != "watch"
        reading = asyncio.create_task(self._read_input()) if reads_input else None
        printer = Printer()
        try:
            async for event in self._table:
                printer.print(event)
                self._follow(event)
                if self._is_done():
                    break
        finally:
            if reading:
                reading.cancel()

    def _follow(self, event: TableEvent) -> None:
        match event:
            case Started():
                self._is_over = self._is_settled = False
                self._wants_rematch, self._rematches = self._rematches > 0, self._rematches - 1
                self._has_started.set()
            case TurnCame():
                self._may_act.set()
                self._has_landed.set()
            case Stepped() if self._is_online():
                self._has_landed.set()
            case Ended():
                self._is_over = True
                self._may_act.clear()
                self._has_landed.set()
            case Settled():
                self._is_settled = True
                if self._wants_rematch:
                    self._table.rematch()
            case LinkChanged():
                self._rival_is_gone = event.relays_up > 0 and not event.rival

    def _is_done(self) -> bool:
        return self._is_settled and (not self._wants_rematch or self._rival_is_gone)

    def _is_online(self) -> bool:
        return self._table.started is not None and self._table.started.venue is Venue.ONLINE

    async def _read_input(self) -> None:
        lines = Lines()
        await self._has_started.wait()
        if not self._is_online():
            await self._may_act.wait()
        while (line := await lines.read()) is not None:
            await self._obey(line.strip())
        with suppress(TimeoutError):
            await asyncio.wait_for(
                self._has_landed.wait(), _LAST_MOVE_LANDS_WITHIN if self._is_online() else None
            )
        if not self._is_over:
            self._table.end_events()

    async def _obey(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        if word.lower() == "say":
            self._table.say(rest)
        elif line.lower() == "rematch":
            self._wants_rematch = True
            if self._is_over:
                self._table.rematch()
        elif line.lower() == "resign":
            if not self._is_online():
                await self._may_act.wait()
            self._has_landed.clear()
            self._table.resign()
        else:
            await self._may_act.wait()
            self._may_act.clear()
            self._has_landed.clear()
            self._table.act(line)
