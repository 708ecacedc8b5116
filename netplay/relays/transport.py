"""The seam for what a platform gives the relays' code: WebSockets, keys for Nostr, and a POST."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from importlib import import_module
from typing import TypeAlias

from netplay.relays.nostr.key import NostrKey, SdkKey
from netplay.relays.relay import Relay
from netplay.relays.websocket import WebSocket
from netplay.seam import Seam
from netplay.trouble import Kind, Trouble

PageBuilder: TypeAlias = Callable[[str], Awaitable[bytes]]
"""Builds the page that joins through the relay at this URL. Raises Trouble if it cannot yet."""


class Transport(ABC):
    keeps_farewells = False
    """The program may be ended with no time to say so, but frames can be left to be sent then."""

    def __init__(self) -> None:
        self.on_wake: set[Callable[[], None]] = set()

    @abstractmethod
    def open_socket(
        self, relay: Relay, subprotocols: Sequence[str], deadline: float
    ) -> AbstractAsyncContextManager[WebSocket]:
        """Connects by `deadline`, on the event loop's clock, or raises Fault. Leaving drops the socket."""

    @abstractmethod
    async def nostr_key(self, secret: bytes) -> NostrKey:
        """Raises Fault."""

    @abstractmethod
    async def post(self, url: str, text: str) -> bool:
        """Whether the server took it."""

    def serve_lan(self, address: str, page: PageBuilder | None = None) -> AbstractAsyncContextManager[str]:
        """Serves a relay, and yields its URL. With `page`, a browser gets that at the same address.

        `address` is HOST:PORT, HOST, or empty for this machine's. The port is 4419 if that is free, unless
        one is given; 0 means any.
        """
        raise Trouble(Kind.USAGE, "A relay cannot be served from here. Use `--lan` in a terminal.")

    def keep_farewell(self, socket: WebSocket, table: int, frame: bytes | str | None) -> None:
        """Replaces that table's frame. Called only if `keeps_farewells`."""
        raise NotImplementedError

    def wake(self) -> None:
        """Checks every relay at once. Call it when timers may have stood still, as in a hidden tab."""
        for check in list(self.on_wake):
            check()


class NativeTransport(Transport):
    """A computer's. Its libraries load on first use, and on a thread, so that no screen waits for them."""

    @asynccontextmanager
    async def open_socket(
        self, relay: Relay, subprotocols: Sequence[str], deadline: float
    ) -> AsyncIterator[WebSocket]:
        await _load("netplay.relays.socket.client")
        from netplay.relays.socket.client import open_socket

        async with open_socket(relay, subprotocols, deadline) as socket:
            yield socket

    async def nostr_key(self, secret: bytes) -> NostrKey:
        return await asyncio.to_thread(SdkKey, secret)

    async def post(self, url: str, text: str) -> bool:
        await _load("netplay.relays.socket.client")
        from netplay.relays.socket.client import post

        return await post(url, text)

    @asynccontextmanager
    async def serve_lan(self, address: str, page: PageBuilder | None = None) -> AsyncIterator[str]:
        await _load("netplay.relays.socket.lan")
        from netplay.relays.socket.lan import serve_lan

        async with serve_lan(address, page) as url:
            yield url


async def _load(module: str) -> None:
    if module not in _loaded:  # sys.modules also lists one that is only half loaded.
        await asyncio.to_thread(import_module, module)
        _loaded.add(module)


_loaded: set[str] = set()
transport: Seam[Transport] = Seam(NativeTransport)
