"""A match in progress as the front ends see it: events out, actions in."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Self, TypeAlias

from engine import Game, IllegalAction
from netplay.driver import Driver
from netplay.events import (
    ClocksChanged,
    CodeShown,
    Ended,
    Settled,
    Started,
    Stepped,
    TableEvent,
    TakeBackAsked,
    TimeUp,
    TurnCame,
    Undelivered,
    Venue,
    Warned,
)
from netplay.protocol.core.session import Session
from netplay.thinking import think
from netplay.trouble import Kind
from untrusted.text import clean

Bot: TypeAlias = Callable[[Game, int], str]
"""Chooses an action for a position and a step number. It runs through `think`."""

_LONGEST_ACTION = 100


class Table:
    """Runs inside `async with`. Leaving the block leaves the match, which can then be resumed."""

    def __init__(self, driver: Driver, bots: Mapping[int, Bot] | None = None) -> None:
        self.started: Started | None = None
        self.undelivered = Undelivered()
        """What the rival would still be missing if I left now."""
        self.has_ended = False
        self.starts_clock_itself = True
        """My clock starts as `TurnCame` is yielded. Clear this to call `start_clock` after an animation."""
        self.epilogue: Callable[[Started], Awaitable[TableEvent] | None] = lambda started: None
        """Gives any slow work that follows a match. Its event comes before `Settled`."""
        self._driver, self._bots = driver, bots or {}
        self._turn: TurnCame | None = None
        self._asked_again: TurnCame | None = None
        self._overtaken: TurnCame | None = None
        """A turn that is still in the queue, behind the event that ended it."""
        self._seconds_left: tuple[float, ...] | None = None
        self._bots_turn: TurnCame | None = None
        self._thinking: asyncio.Task[None] | None = None
        self._is_open = self._is_settled = self._start_is_out = False
        self._stack = AsyncExitStack()

    async def __aenter__(self) -> Self:
        """A block may be entered inside another, and the first to end leaves the match."""
        if not self._is_open:
            self._is_open = True
            await self._stack.enter_async_context(self._driver.running())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._set_bots_turn(None)
        await self._stack.aclose()

    def __aiter__(self) -> AsyncIterator[TableEvent]:
        return self

    async def __anext__(self) -> TableEvent:
        """Raises Trouble when play cannot go on."""
        if self._start_is_out:
            self._start_is_out = False
            self._driver.start_was_shown()
        while True:
            item = await self._driver.events.get()
            if item is None:
                raise StopAsyncIteration
            if isinstance(item, Exception):
                raise item
            if event := self._track(item):
                return event

    @property
    def held_log(self) -> Path | None:
        """The log, while there is more to play, or an ending that the rival has yet to get."""
        return self._driver.store.log_path if self._driver.store.has_keys else None

    @property
    def unfinished_log(self) -> Path | None:
        return None if self._is_settled else self.held_log

    @property
    def mail_lies_on(self) -> int:
        """On how many relays. It holds after the table has been left."""
        return self._driver.mail_lies_on

    @property
    def has_mail_unsent(self) -> bool:
        return self._driver.has_mail_unsent

    @property
    def in_view(self) -> bool:
        return self._driver.in_view

    def set_in_view(self, in_view: bool) -> None:
        """Out of view, the table keeps in step with the rival, but I count as away and no bot moves."""
        if in_view != self.in_view:
            self._driver.set_in_view(in_view)
            self._set_bots_turn(self._bots_turn)

    def act(self, action: str) -> None:
        """An illegal action brings a warning, and the same turn again."""
        if not self.in_view:
            self._refuse("Open the match to move in it.")
            return
        turn, self._turn = self._turn, None
        if turn is None:
            self._refuse("It is not your turn.")
            return
        words = " ".join(clean(action, _LONGEST_ACTION).lower().split())
        if words in turn.legal:
            self._driver.feed(lambda session: session.act(turn.n, words))
        else:
            self._refuse(_why_not(turn.game, words))
            self._asked_again = replace(turn, clock=self._seconds_left or turn.clock)
            self._driver.events.put_nowait(self._asked_again)

    def resign(self) -> None:
        if self.started and self.started.seat is not None:
            seat = self._turn.seat if self._turn else self.started.seat
            self._turn = None
            self._driver.feed(lambda session: session.resign(seat))

    def take_back(self) -> None:
        """Asks to undo my last move. On one machine it is done at once."""
        if self.started and self.started.people and self.started.venue in (Venue.ONLINE, Venue.LOCAL):
            self._driver.feed(partial(Session.take_back, seats=self.started.people))
        else:
            self._refuse("Only a player of a saved match can take a move back.")

    def answer(self, *, agrees: bool) -> None:
        """The rival's wish to take a move back."""
        self._driver.feed(partial(Session.answer, agrees=agrees))

    def note_hint(self) -> None:
        self._driver.feed(Session.note_hint)

    def end_ticket(self) -> None:
        self._driver.feed(Session.end_ticket)

    def say(self, text: str) -> None:
        if self._is_online:
            self._driver.feed(lambda session: session.say(text))
        else:
            self._refuse("Only the two players of a match over the network can chat.")

    def set_reading(self, reading: bool) -> None:
        """Tells the rival that I have the welcome or a tip open. My clock stands meanwhile."""
        self._driver.feed(lambda session: session.set_reading(reading))

    def start_clock(self) -> None:
        """The question is now in view. Does nothing out of turn, or in a match with no clock."""
        if self._turn:
            self._start_clock(self._turn)

    def claim(self) -> None:
        """Ends the match as abandoned by the rival. A claim that comes too early brings a warning."""
        if self._is_online:
            self._driver.feed(Session.claim)
        else:
            self._refuse("Only a player of a match over the network can claim it.")

    def rematch(self) -> None:
        self._driver.feed(Session.ask_rematch)

    def end_events(self) -> None:
        """The events so far still come, and then no more."""
        self._driver.events.put_nowait(None)

    @property
    def _is_online(self) -> bool:
        return self.started is not None and self.started.venue is Venue.ONLINE

    def _start_clock(self, turn: TurnCame) -> None:
        if turn.clock:
            self._driver.feed(lambda session: session.start_clock(turn.n))

    def _refuse(self, reason: str) -> None:
        self._driver.events.put_nowait(Warned(Kind.ILLEGAL, reason))

    def _track(self, event: TableEvent) -> TableEvent | None:  # noqa: C901
        match event:
            case Started():
                self.started, self._start_is_out, self._is_settled = self._with_bots(event), True, False
                self.undelivered, self.has_ended = Undelivered(), False
                return self.started
            case TurnCame() if event is self._overtaken:
                return None
            case TurnCame(seat=seat) if seat in self._bots:
                self._start_clock(event)
                self._set_bots_turn(event)
                return None
            case TurnCame():
                self._turn = event
                if self.starts_clock_itself:
                    self._start_clock(event)
            case TakeBackAsked(seat) if (
                self.started and not self.started.people and seat != self.started.seat
            ):
                self.answer(agrees=True)  # For a bot.
            case Undelivered():
                self.undelivered = event
            case ClocksChanged():
                self._seconds_left = event.left
            case Stepped() | TimeUp() | Ended():
                self._turn, self._overtaken = None, self._asked_again
                self.has_ended = isinstance(event, Ended)
                self._set_bots_turn(None)
            case Settled() if self.started and not self._thinking and (work := self.epilogue(self.started)):
                self._thinking = asyncio.create_task(self._sum_up(work))
                return None
            case Settled() | CodeShown():
                self._is_settled = isinstance(event, Settled)
                self.has_ended &= self._is_settled
        return event

    def _with_bots(self, started: Started) -> Started:
        people = tuple(seat for seat in started.people if seat not in self._bots)
        on_one_machine = started.venue in (Venue.LOCAL, Venue.PRACTICE)
        seat = people[0] if people else started.seat
        return replace(
            started, seat=seat, people=people, against_computer=on_one_machine and len(people) == 1
        )

    async def _bot_choice(self, turn: TurnCame) -> str:
        return await think(self._bots[turn.seat], turn.game.copy(), turn.n)

    async def _sum_up(self, work: Awaitable[TableEvent]) -> None:
        try:
            self._driver.events.put_nowait(await work)
            self._driver.events.put_nowait(Settled())
        except Exception as error:
            self._driver.events.put_nowait(error)

    async def _let_bot_play(self, turn: TurnCame) -> None:
        try:
            action = await self._bot_choice(turn)
        except Exception as error:
            self._driver.events.put_nowait(error)
        else:
            self._bots_turn = None
            self._driver.feed(lambda session: session.act(turn.n, action))

    def _set_bots_turn(self, turn: TurnCame | None) -> None:
        if self._thinking:
            self._thinking.cancel()
        self._bots_turn = turn
        self._thinking = asyncio.create_task(self._let_bot_play(turn)) if turn and self.in_view else None


def _why_not(game: Game, action: str) -> str:
    try:
        game.copy().apply(action)
    except IllegalAction as error:
        return str(error)
    return f"{action!r} is not one of your choices now."
