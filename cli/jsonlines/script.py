"""Plays a table from standard input.

On one machine each line waits for its turn, so a whole game can be piped in. Over the network no line waits,
so a spare one cannot answer a question that its writer has not seen.
"""

import asyncio
from contextlib import suppress

from cli.app.match_state import MatchState
from cli.jsonlines.printer import Printer
from cli.lines import Lines
from cli.requests import TableRequest, WatchRequest, is_played_by_a_bot, rematches_wanted
from netplay.events import (
    CodeShown,
    Ended,
    LinkChanged,
    MailChanged,
    MoveSent,
    Settled,
    Started,
    Stepped,
    TableEvent,
    TurnCame,
    Venue,
    Warned,
)
from netplay.table import Table
from netplay.trouble import Kind

_LAST_WORDS_LAND_WITHIN = 5.0
_TIME_TO_ASK_FOR_A_REMATCH = 1.0


class Script:
    def __init__(self, table: Table, request: TableRequest) -> None:
        self._table = table
        self._reads_input = not (is_played_by_a_bot(request) or isinstance(request, WatchRequest))
        self._state = MatchState(rematches_wanted(request), is_unattended=True)
        self._has_started, self._is_at_rest = asyncio.Event(), asyncio.Event()
        self._is_inviting = False
        self._orders = {
            "claim": table.claim,
            "takeback": self._ask_or_agree,
            "decline": lambda: table.answer(agrees=False),
            "unticket": table.end_ticket,
        }

    async def run(self) -> None:
        reading = asyncio.create_task(self._read_input()) if self._reads_input else None
        printer = Printer(self._state)
        try:
            async for event in self._table:
                printer.print(event)
                self._follow(event)
        finally:
            if reading:
                reading.cancel()

    def _follow(self, event: TableEvent) -> None:
        match event:
            case Started() | CodeShown(days=int()):
                self._has_started.set()
                self._is_inviting = False
            case Ended() if self._state.days and self._state.wants_rematch and not self._state.is_abandoned:
                self._invite_to_a_rematch()
            case MailChanged() | Settled() if self._is_inviting:
                pass
            case TurnCame() | MailChanged(awaits_rival=True) | Warned(Kind.NO_RELAY | Kind.COPY):
                self._is_at_rest.set()
            case Stepped() if self._state.is_online and not (event.after.result or self._state.days):
                self._is_at_rest.set()
            case Ended(sealed=False) if not (self._state.is_abandoned or self._state.days):
                self._is_at_rest.set()
            case MoveSent() | Stepped() | Ended():
                self._is_at_rest.clear()
            case Settled():
                self._on_settled()
            case LinkChanged() if self._state.is_settled and self._state.rival_is_away:
                self._table.end_events()

    def _invite_to_a_rematch(self) -> None:
        """Over days it does not wait for the rival's signature."""
        self._is_inviting = True
        self._is_at_rest.clear()
        self._table.rematch()

    def _on_settled(self) -> None:
        self._is_at_rest.set()
        if self._state.rematch_is_due:
            self._table.rematch()
        elif self._reads_input and self._state.is_online and not self._state.rival_is_away:
            asyncio.get_running_loop().call_later(_TIME_TO_ASK_FOR_A_REMATCH, self._leave_unless_asked)
        elif self._state.venue is not Venue.WATCHING or self._state.rival_is_away:
            self._table.end_events()

    def _leave_unless_asked(self) -> None:
        if self._state.is_settled and not self._state.wants_rematch:
            self._table.end_events()

    async def _read_input(self) -> None:
        lines = Lines()
        await self._has_started.wait()
        if self._state.days:  # A visit begins by reading the mail.
            await self._come_to_rest()
        while (line := await self._next_line(lines)) is not None:
            await self._obey(line.strip())
        await asyncio.sleep(0)  # Lets the table say whether the last line set something in flight.
        await self._come_to_rest()
        self._table.end_events()

    async def _come_to_rest(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_LAST_WORDS_LAND_WITHIN):
                # It can be set and cleared again before this wakes, as by a step that ends the match.
                while not self._is_at_rest.is_set():
                    await self._is_at_rest.wait()

    async def _next_line(self, lines: Lines) -> str | None:
        if not self._state.is_online:
            await self._is_at_rest.wait()
        return await lines.read()

    async def _obey(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        if word.lower() == "say":
            self._table.say(rest)
        elif order := self._orders.get(line.lower()):
            order()
        elif line.lower() == "rematch":
            self._state.wants_rematch = True
            if self._state.days and self._state.ended and not self._state.is_abandoned:
                self._invite_to_a_rematch()
            elif self._state.is_settled:
                self._table.rematch()
        else:
            await self._move(line)

    def _ask_or_agree(self) -> None:
        if not self._state.is_online:
            self._is_at_rest.clear()
        if self._state.rivals_wish:
            self._state.drop_rivals_wish()
            self._table.answer(agrees=True)
        else:
            self._table.take_back()

    async def _move(self, line: str) -> None:
        turn, self._state.turn = self._state.turn, None
        if not self._state.is_online:
            self._is_at_rest.clear()
        if line.lower() == "resign":
            self._table.resign()
            return
        self._table.act(line)
        if turn and " ".join(line.lower().split()) not in turn.legal:
            await asyncio.sleep(0)  # Lets the same turn come again, for the line that may be right behind.
