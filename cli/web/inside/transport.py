"""The page's way to the relays: the browser's WebSockets, which js/sockets.js holds in the window."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from ipaddress import ip_address
from itertools import count
from urllib.parse import urlsplit

from cli.web.inside.crypto import NobleKey
from cli.web.inside.window import Window, Worker
from netplay.relays.faults import Cause, Fault, LocalFault
from netplay.relays.relay import Relay
from netplay.relays.transport import Transport
from netplay.relays.websocket import WebSocket

_MOST_UNSENT_BYTES = 256 * 1024
_BYTES_WORTH_COUNTING = 16 * 1024
_SECONDS_BETWEEN_COUNTS = 0.05
_FRAMES_PER_RECEIPT = 32
_SECONDS_TO_CLOSE = 0.5
_LOCAL_ENDINGS = (".local", ".localhost", ".lan", ".internal", ".home.arpa")


class BrowserSocket:
    """Implements `WebSocket`. The limits on unread and unsent data cover the way between the threads too."""

    def __init__(self, window: Window, number: int) -> None:
        self.tell = partial(window.send, id=number)
        self._news: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._frames_read = self._bytes_sent = self._bytes_gone = 0
        self._is_closed = self._is_counting = False

    @property
    def backed_up(self) -> bool:
        return self._bytes_sent - self._bytes_gone > _MOST_UNSENT_BYTES

    def send(self, frame: bytes | str) -> None:
        if isinstance(frame, str):
            self.tell("socket-send", text=frame, size=(size := len(frame.encode())))
        else:
            self.tell("socket-send", frame, size=(size := len(frame)))
        self._bytes_sent += size
        self._count_soon()

    def ping(self) -> bool:
        return False

    async def opened(self) -> bool:
        return await self._next() is not None

    async def receive(self) -> bytes:
        if (frame := await self._next()) is None:
            raise Fault(Cause.CLOSED)
        self._frames_read += 1
        if self._frames_read % _FRAMES_PER_RECEIPT == 0:
            self.tell("socket-read", frames=_FRAMES_PER_RECEIPT)
        return frame

    async def close(self) -> None:
        """The browser sends what is left before it closes, and goes on doing so after this returns."""
        self.tell("socket-close")
        with suppress(TimeoutError):
            async with asyncio.timeout(_SECONDS_TO_CLOSE):
                while await self._next() is not None:
                    pass

    def on_news(self, news: str, frame: bytes) -> None:
        self._news.put_nowait(None if news == "closed" else frame)

    def on_counted(self, gone: int) -> None:
        self._bytes_gone, self._is_counting = gone, False
        self._count_soon()

    def _count_soon(self) -> None:
        """No event says that a socket has drained, and only a worker's timers run in a hidden tab."""
        if not self._is_counting and self._bytes_sent - self._bytes_gone > _BYTES_WORTH_COUNTING:
            self._is_counting = True
            asyncio.get_running_loop().call_later(_SECONDS_BETWEEN_COUNTS, self.tell, "socket-count")

    async def _next(self) -> bytes | None:
        """None once the socket has closed."""
        if self._is_closed:
            return None
        if (news := await self._news.get()) is None:
            self._is_closed = True
            self._news.put_nowait(None)  # Both the reader and `close` may be waiting.
        return news


class BrowserTransport(Transport):
    keeps_farewells = True

    def __init__(self, worker: Worker, window: Window, address: str) -> None:
        """`address` is the page's own."""
        super().__init__()
        self._worker, self._window, self._is_https = worker, window, address.startswith("https:")
        self._is_public = address.startswith(("http:", "https:")) and not _is_local(address)
        self._numbers = count()
        self._sockets: dict[int, BrowserSocket] = {}
        window.on("socket-news", self._on_news)
        window.on("socket-counted", self._on_counted)

    @asynccontextmanager
    async def open_socket(
        self, relay: Relay, subprotocols: Sequence[str], deadline: float
    ) -> AsyncIterator[BrowserSocket]:
        number = next(self._numbers)
        socket = self._sockets[number] = BrowserSocket(self._window, number)
        socket.tell("socket-open", url=relay.socket_url, subprotocols=list(subprotocols))
        try:
            try:
                async with asyncio.timeout_at(deadline):
                    is_open = await socket.opened()
            except TimeoutError:
                raise self._fault(Cause.TIMEOUT, relay) from None
            if not is_open:
                # Some browsers do let an https page reach ws:// on this machine, so it is tried first.
                is_mixed = self._is_https and not relay.is_secure
                raise self._fault(Cause.INSECURE if is_mixed else Cause.UNEXPLAINED, relay)
            yield socket
        finally:
            del self._sockets[number]
            socket.tell("socket-close")

    async def nostr_key(self, secret: bytes) -> NobleKey:
        return NobleKey(self._worker, secret)

    async def post(self, url: str, text: str) -> bool:
        return await self._worker.httpPost(url, text)

    def keep_farewell(self, socket: WebSocket, table: int, frame: bytes | str | None) -> None:
        assert isinstance(socket, BrowserSocket)
        if isinstance(frame, bytes):
            socket.tell("socket-farewell", frame, table=table)
        else:
            socket.tell("socket-farewell", table=table, text=frame)

    def _fault(self, cause: Cause, relay: Relay) -> Fault:
        advice = [LocalFault.PUBLIC_PAGE] if self._is_public else []
        if cause is Cause.TIMEOUT and not relay.is_secure:
            advice += [LocalFault.SAME_NETWORK, LocalFault.PRIVATE_RELAY]
        return LocalFault(cause, advice=" ".join(advice)) if advice and _is_local(relay.url) else Fault(cause)

    def _on_news(self, frame: bytes = b"", *, id: int, news: str) -> None:
        if socket := self._sockets.get(id):
            socket.on_news(news, frame)

    def _on_counted(self, *, id: int, gone: int) -> None:
        if socket := self._sockets.get(id):
            socket.on_counted(gone)


def _is_local(url: str) -> bool:
    """By its look alone, since a page cannot resolve a name."""
    host = (urlsplit(url).hostname or "").rstrip(".")
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(_LOCAL_ENDINGS)
