import asyncio
from contextlib import asynccontextmanager

import pytest

from cli.web.inside.transport import BrowserTransport
from netplay.relays.faults import Fault
from netplay.relays.relay import relay_at


class Window:
    """Stands in for js/sockets.js. It opens no real socket."""

    def __init__(self, answer="open"):
        self.answer, self.handlers, self.gone, self.read = answer, {}, 0, 0

    def on(self, kind, handler):
        self.handlers[kind] = handler

    def tell(self, news, *frame):
        self.handlers["socket-news"](*frame, id=0, news=news)

    def send(self, kind, *buffers, id, **fields):
        if kind == "socket-open" and self.answer:
            self.tell(self.answer)
        elif kind == "socket-count":
            self.handlers["socket-counted"](id=id, gone=self.gone)
        elif kind == "socket-read":
            self.read += fields["frames"]


@asynccontextmanager
async def opened(window, url="mqtt+ws://127.0.0.1:9"):
    sockets = BrowserTransport(None, window, is_https=False)
    async with sockets.open_socket(relay_at(url), [], asyncio.get_running_loop().time() + 0.01) as socket:
        yield socket


async def test_a_socket_is_backed_up_until_the_window_says_that_it_has_drained():
    async with opened(window := Window()) as socket:
        socket.send(bytes(256 * 1024))
        assert not socket.backed_up
        socket.send("x")
        await asyncio.sleep(0.2)
        assert socket.backed_up
        window.gone = 256 * 1024
        await asyncio.sleep(0.2)
        assert not socket.backed_up


async def test_frames_are_read_in_order_and_owned_up_to_only_then():
    async with opened(window := Window()) as socket:
        frames = [bytes(size) for size in range(64)]
        for frame in frames:
            window.tell("frame", frame)
        window.tell("closed")
        assert window.read == 0
        assert [await socket.receive() for _ in frames] == frames
        assert window.read == 64
        with pytest.raises(Fault, match="connection lost"):
            await socket.receive()
