"""A pool, with a listener that tests can wait on."""

import asyncio
from contextlib import asynccontextmanager

from netplay.events import Health
from netplay.relays.config import RelayList, load_relays
from netplay.relays.doctor import examine
from netplay.relays.pool import Pool

TOPIC = "deepdraft/KQ/h"
PATIENCE = 30


class Player:
    def __init__(self, relays, pool=None):
        self.pool = (pool or Pool()).lease(relays, self)
        self.messages, self.ups, self.history = [], [], []
        self._news = asyncio.Event()

    def on_message(self, relay, topic, payload):
        self.messages.append((relay, topic, payload))
        self._news.set()

    def on_relay_up(self, relay, idle_gap):
        self.ups.append((relay, idle_gap))
        self._news.set()

    def on_relays_changed(self):
        self.history.append(self.pool.states)
        self._news.set()

    @property
    def payloads(self):
        return [payload for _, _, payload in self.messages]

    @property
    def state(self):
        return self.pool.states[0]

    @property
    def relays_up(self):
        return sum(state.health is Health.UP for state in self.pool.states)

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                self._news.clear()
                await self._news.wait()

    async def hears(self, payload):
        await self.until(lambda: payload in self.payloads)


@asynccontextmanager
async def player(*relays, topics=(TOPIC,), up=None, pool=None):
    """Enters once `up` of its relays are up: by default all. A relay is a URL or a server."""
    if not isinstance(listed := relays[0], RelayList):
        listed = load_relays([getattr(relay, "url", relay) for relay in relays])
    someone = Player(listed, pool)
    async with someone.pool:
        someone.pool.listen(set(topics))
        await someone.until(lambda: someone.relays_up >= (len(listed.relays) if up is None else up))
        yield someone


async def finding_for(url, timeout=None):
    (finding,) = [finding async for finding in examine(load_relays([url]), timeout)]
    return finding
