"""One running table, with all that is needed to show it again after it has been out of view."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from cli.app.chat_drafts import ChatDrafts
from cli.app.match_state import MatchState
from cli.requests import (
    HostRequest,
    InteractiveRequest,
    JoinRequest,
    ResumeRequest,
    is_played_by_a_bot,
    rematches_wanted,
)
from netplay.events import (
    Chatted,
    Ended,
    MoveSent,
    RematchAsked,
    Settled,
    Started,
    Stepped,
    TableEvent,
    Warned,
)
from netplay.trouble import Trouble

if TYPE_CHECKING:
    from netplay.table import Table

_SECONDS_TO_SETTLE = 3


class OpenTable:
    """It has one reader at a time, who takes its events in turn, and acts on `table` itself."""

    def __init__(self, request: InteractiveRequest, table: "Table", clock: Callable[[], float]) -> None:
        self.request, self.table = request, table
        self.state = MatchState(rematches_wanted(request), clock, is_unattended=is_played_by_a_bot(request))
        self.drafts = ChatDrafts(table.say)
        self.trouble: Trouble | None = None
        """What has stopped it."""
        self.has_ended_unseen = self.was_over = False
        """One that was over when it was opened is here only to deliver its ending."""
        self.unread_lines = 0
        table.starts_clock_itself = False
        self._past: list[TableEvent] = []
        self._unseen_warnings: list[TableEvent] = []
        self._to_repeat: deque[TableEvent] = deque()
        self._unfollowed: TableEvent | None = None
        self._entering = asyncio.create_task(table.__aenter__())

    @property
    def log(self) -> Path | None:
        return self.state.started.log if self.state.started else self.table.held_log

    @property
    def is_a_meeting(self) -> bool:
        """The check words may be new to me. Over days the host first sees them on a later visit."""
        is_first = isinstance(self.request, HostRequest | JoinRequest) or bool(self.state.days)
        return is_first and self.state.matches_begun == 1

    @property
    def is_worth_keeping(self) -> bool:
        """More may come from a rival, or has come and waits to be seen. Any other table is simply resumed."""
        if self.table.in_view:
            is_live = self.state.is_online and bool(self.table.held_log) and self.table.held_log == self.log
        else:  # The keys go before the events of the ending have been read.
            is_live = bool(self.table.held_log) or not self.state.is_settled
        return not self.trouble and (is_live or self.has_ended_unseen)

    async def next_event(self) -> TableEvent:
        """Raises Trouble when play cannot go on. If it is cancelled, no event is lost."""
        if self._to_repeat:
            return self._to_repeat.popleft()
        try:
            await asyncio.shield(self._entering)
            self._unfollowed = await anext(self.table)
        except Trouble as trouble:
            self.trouble = trouble
            raise
        return self._unfollowed

    def follow(self, *, is_shown: bool = True) -> None:
        """Brings `state` up to the last event."""
        event, self._unfollowed = self._unfollowed, None
        if event:
            self.state.follow(event)
        match event:
            case Started():
                self._past = [event]
            case Stepped() | Chatted():
                # A visit to a match over days plays out what has happened since the last one.
                is_news = self.state.days and not is_shown
                self._past.append(event if is_news else replace(event, catching_up=True))
                self.unread_lines += isinstance(event, Chatted) and not (is_shown or event.catching_up)
            case Warned() if not is_shown:
                self._unseen_warnings.append(event)
            case Ended() if not self.state.was_signed_later:
                self.has_ended_unseen = self.state.is_online and not (is_shown or self.was_over)

    async def read_seen(self, show: Callable[[TableEvent], None]) -> None:
        """Shows the next event, and then asks for a rematch if one is due."""
        event = await self.next_event()
        self.follow()
        show(event)
        if isinstance(event, Settled) and self.state.rematch_is_due:
            self.table.rematch()

    async def read_unseen(self) -> None:
        await self.next_event()
        self.follow(is_shown=False)

    def put_away(self) -> None:
        self.follow(is_shown=False)
        self._to_repeat.clear()
        if self.is_worth_keeping:
            self.table.set_in_view(False)

    def bring_back(self) -> None:
        """The next events tell the match so far, as those of a resumed one do."""
        state = self.state
        self.request = ResumeRequest(self.log)
        self.has_ended_unseen = self.was_over = state.was_signed_later = False
        self.unread_lines = 0
        now = [
            state.undelivered if state.started else state.code,
            MoveSent(state.sending) if state.sending else state.turn,
            *state.wishes.values(),
            state.ended,
            Settled() if state.is_settled else None,
            *map(RematchAsked, state.rematch_askers),
            state.link,
            state.mail,
        ]
        self._to_repeat.extend([*self._past, *filter(None, now), *self._unseen_warnings])
        self._past[1:] = [
            replace(e, catching_up=True) for e in self._past if isinstance(e, Stepped | Chatted)
        ]
        self._unseen_warnings.clear()
        self.table.set_in_view(True)

    async def close(self) -> None:
        """First it gives the rival a moment to sign an ending."""
        self.follow()
        self._to_repeat.clear()
        try:
            with suppress(TimeoutError, Trouble):
                async with asyncio.timeout(_SECONDS_TO_SETTLE):
                    while self.state.owes_a_signature and not self.trouble:
                        await self.read_unseen()
        finally:
            await asyncio.gather(self._entering, return_exceptions=True)
            await self.table.__aexit__()
