import asyncio

import pytest
from aiohttp import WSMsgType

from netplay.relays.faults import Fault
from netplay.relays.relay import relay_at
from netplay.relays.socket.client import open_socket
from tests.netplay.relays.fakes import FakeNostr


class DeafRelay(FakeNostr):
    def __init__(self):
        super().__init__()
        self.may_read, self.read_all = asyncio.Event(), asyncio.Event()

    async def _serve(self, socket):
        await self.may_read.wait()
        async for message in socket:
            if message.data == "last":
                self.read_all.set()
            else:
                self.frames.append(message.data[0])


def socket_to(relay):
    return open_socket(relay_at(relay.url), [], asyncio.get_running_loop().time() + 30)


async def test_a_relay_that_does_not_read_backs_the_socket_up_and_no_frame_is_lost():
    async with DeafRelay() as relay, socket_to(relay) as socket:
        sent = 0
        while not socket.backed_up:
            assert sent < 250
            socket.send(bytes([sent]) * 256 * 1024)
            sent += 1
        socket.send("last")
        relay.may_read.set()
        await relay.read_all.wait()
        assert (relay.frames, socket.backed_up) == (list(range(sent)), False)


async def test_a_message_in_fragments_arrives_whole_and_a_ping_between_them_is_answered():
    async with FakeNostr() as relay, socket_to(relay) as socket:
        relay.sockets[0]._writer.transport.write(b"\x01\x02he" + b"\x89\x01?" + b"\x80\x03llo")
        relay.silent = True
        assert [await socket.receive() for _ in range(2)] == [b"", b"hello"]
        while not relay.frames:
            await asyncio.sleep(0)
        assert (relay.frames[0].type, relay.frames[0].data) == (WSMsgType.PONG, b"?")
        relay.silent = False


@pytest.mark.parametrize(
    "junk", [b"\xff" * 14, b"\x82\x7f" + (1 << 40).to_bytes(8)], ids=["junk", "a terabyte"]
)
async def test_a_bad_frame_ends_the_connection(junk):
    async with FakeNostr() as relay, socket_to(relay) as socket:
        relay.sockets[0]._writer.transport.write(junk)
        with pytest.raises(Fault, match="connection lost"):
            await socket.receive()
        socket.send("to nobody")
