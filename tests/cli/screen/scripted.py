"""A table whose events come when the test says, as over a slow or broken link."""

import asyncio
import random
from contextlib import asynccontextmanager
from pathlib import Path

import engine
from cli.screen.routes import table_screen
from engine import CHANCE
from netplay.events import MoveSent, Started, Stepped, TurnCame, Venue
from tests.cli.asking import asked
from tests.cli.screen.desk import desk


class ScriptedTable:
    started = held_log = unfinished_log = None
    in_view = True

    def __init__(self, game):
        self.game = engine.new(game)
        self.asked, self.told = [], []
        self.has_been_left = False
        self._events = asyncio.Queue()
        self._dice = random.Random(1)
        self._steps = 0

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        self.has_been_left = True

    def __aiter__(self):
        return self

    async def __anext__(self):
        event = await self._events.get()
        self._events.task_done()
        if isinstance(event, Exception):
            raise event
        return event

    def set_in_view(self, in_view):
        self.in_view = in_view

    def act(self, action):
        self.asked.append(action)
        self._events.put_nowait(MoveSent(action))

    def say(self, text):
        self.asked.append(f"say {text}")

    def resign(self):
        self.asked.append("resign")

    def rematch(self):
        self.asked.append("rematch")

    def claim(self):
        self.asked.append("claim")

    def take_back(self):
        self.asked.append("takeback")

    def answer(self, *, agrees):
        self.asked.append("allow" if agrees else "decline")

    def end_ticket(self):
        self.asked.append("unticket")

    def note_hint(self):
        pass

    def set_reading(self, reading):
        self.told.append("reading" if reading else "done reading")

    def start_clock(self):
        self.told.append("thinking")

    async def send(self, *events):
        for event in events:
            self._events.put_nowait(event)
        await self._events.join()

    async def start(self, names=("Ada", "Bo"), venue=Venue.ONLINE, **more):
        facts = {"check": "amber fox lamp", "log": Path("2026-01-02-race-ada-bo.log"), "ticket": "T1CKET"}
        await self.send(Started(venue, self.game, names, 0, (0,), **facts | more))

    def step(self, action=None, catching_up=False):
        before, after, outcomes = self.game, self.game.copy(), []
        events = after.apply(action) if action else []
        while after.actor == CHANCE:
            outcomes.append(self._dice.choice(after.legal()))
            events += after.apply(outcomes[-1])
        seat, n = before.actor if action else None, self._steps
        self.game, self._steps = after, n + 1
        return Stepped(n, seat, action, tuple(outcomes), tuple(events), before, after, {}, "", catching_up)

    def any_step(self, catching_up=False):
        return self.step(self._dice.choice(self.game.legal()) if self._steps else None, catching_up)

    def turn(self):
        return TurnCame(self._steps, 0, tuple(self.game.legal()), self.game)

    async def play_to_my_turn(self):
        await self.send(self.any_step())
        while self.game.actor != 0:
            await self.send(self.any_step())
        await self.send(self.turn())


@asynccontextmanager
async def seated(command="resume", game="race", request=None, **options):
    """A desk in the lobby of a scripted table."""
    async with desk(None, **options) as screen:
        request = request or asked(command, **{"game": game} if command in ("host", "play") else {})[0]
        table = ScriptedTable(game)
        screen.app.open(table_screen(screen.app, screen.app.tables.adopt(request, table)))
        yield screen, table
