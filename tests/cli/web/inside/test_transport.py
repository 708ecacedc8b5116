import asyncio
from contextlib import asynccontextmanager

import pytest

from cli.web.inside.transport import BrowserTransport
from netplay import openings
from netplay.network import Network
from netplay.relays.config import load_relays
from netplay.relays.faults import Fault
from netplay.relays.relay import relay_at
from netplay.relays.transport import transport
from netplay.trouble import Trouble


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
async def opened(window, url="mqtt+ws://127.0.0.1:9", page="file:///deepdraft.html"):
    sockets = BrowserTransport(None, window, page)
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


@pytest.mark.parametrize(
    ("page", "relay", "answer", "names_private_relay", "names_the_link"),
    [
        ("http://192.168.1.20:4419/", "ws://192.168.1.20:4419", None, True, False),
        ("file:///deepdraft.html", "ws://ada.local", None, True, False),
        ("file:///deepdraft.html", "ws://[fd00::1]", "closed", False, False),
        ("file:///deepdraft.html", "wss://10.0.0.2", None, False, False),
        ("http://example.org/", "ws://10.0.0.2", None, True, True),
        ("https://example.org/", "ws://[fd00::1]", "closed", False, True),
        ("https://example.org/", "wss://club", "closed", False, True),
        ("https://example.org/", "ws://relay.example.org", None, False, False),
    ],
)
async def test_the_advice_for_a_local_relay(page, relay, answer, names_private_relay, names_the_link):
    with pytest.raises(Fault) as raised:
        async with opened(Window(answer), f"mqtt+{relay}", page):
            pass
    assert ("iCloud Private Relay" in raised.value.advice) == names_private_relay
    assert ("host's own link" in raised.value.advice) == names_the_link


async def test_a_joiner_gets_that_advice_without_checking_the_relays():
    sockets = BrowserTransport(None, Window("closed"), "https://example.org/")
    with transport.using(sockets), pytest.raises(Trouble, match="host's own link"):
        async with openings.join("KQZT", "Ada", Network(load_relays(["mqtt+ws://127.0.0.1:9"]))) as table:
            async for _ in table:
                pass
