"""A platform in memory, with the limits of a browser: saves finish later, and jobs are pickled."""

import asyncio
import pickle
from contextlib import asynccontextmanager, contextmanager

from netplay.relays.mqtt.broker import BrokerClient
from netplay.relays.transport import Transport, transport
from netplay.storage.disk import disk
from netplay.thinking import thinker
from tools.memory_disk import MemoryDisk

RELAY = "mqtt+ws://127.0.0.1:9/mqtt"


class LaterDisk(MemoryDisk):
    def flush(self, done):
        asyncio.get_running_loop().call_soon(done, None)


class PicklingThinker:
    async def run(self, job, progress):
        await asyncio.sleep(0)
        result = pickle.loads(pickle.dumps(job))(**{"progress": progress} if progress else {})
        return pickle.loads(pickle.dumps(result))


class MemoryTransport(Transport):
    """Every relay is the same MQTT broker."""

    def __init__(self):
        super().__init__()
        self.clients = set()

    @asynccontextmanager
    async def open_socket(self, relay, subprotocols, deadline):
        replies = _Replies()
        client = BrokerClient(replies, self.clients)
        self.clients.add(client)
        try:
            yield _Socket(client, replies)
        finally:
            self.clients.discard(client)

    async def nostr_key(self, secret=None):
        raise AssertionError("there is no Nostr relay here")

    async def post(self, url, text):
        raise AssertionError("there is no ntfy server here")


class _Replies(asyncio.Queue):
    backed_up = False
    send = asyncio.Queue.put_nowait


class _Socket:
    backed_up = False

    def __init__(self, client, replies):
        self.send, self.receive = client.read, replies.get

    def ping(self):
        return False

    async def close(self):
        pass


@contextmanager
def in_memory():
    with disk.using(LaterDisk()), thinker.using(PicklingThinker()), transport.using(MemoryTransport()):
        yield disk().files
