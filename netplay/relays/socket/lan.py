"""What `host --lan` serves, so that players on one network need no internet: a relay, and the page."""

import asyncio
import errno
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from string import punctuation
from urllib.parse import quote, urlsplit

from websockets.datastructures import Headers
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from engine.text import clean
from netplay.relays.faults import Fault
from netplay.relays.mqtt.broker import BrokerClient
from netplay.relays.mqtt.client import SUBPROTOCOL
from netplay.relays.socket.stream import StreamSocket
from netplay.trouble import Kind, Trouble

USUAL_PORT = 4419
"""A browser keeps its matches by address and port, so the same port is worth having each time."""
MOST_CLIENTS = 64
_PAGE_PATHS = ("/", "/deepdraft.html")
_PAGE_HEADERS = {
    "Content-Type": "text/html; charset=utf-8",
    "Cache-Control": "no-cache",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Connection": "close",
}
_PAGE_CHUNK = 256 * 1024
_TIME_TO_TAKE_A_CHUNK = 60.0
_LARGEST_FRAME = 64 * 1024
_TIME_TO_GREET = 10.0
_LONGEST_SILENCE = 180.0
_PAUSE_AFTER_A_FAILED_ACCEPT = 0.05
# Reserved for examples (RFC 5737), so it is nobody's. It only serves to ask which way leads out.
_ELSEWHERE = ("192.0.2.1", 9)
_HOW = "Give this machine's address on your network, as in --lan 192.168.1.20 or --lan 192.168.1.20:4419."


@asynccontextmanager
async def serve_lan(
    address: str, page: Callable[[str], Awaitable[bytes]] | None = None
) -> AsyncIterator[str]:
    """See `Transport.serve_lan`."""
    host, port = _host_and_port(address.strip())
    with _listen(host or own_address(), port) as listener:
        url = _url(listener)
        serving = asyncio.create_task(_Server(partial(page, url) if page else None).run(listener))
        try:
            yield url
        finally:
            serving.cancel()
            await asyncio.wait([serving])


def own_address() -> str:
    """Connecting a datagram socket picks the route, and sends nothing."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as scout:
        scout.connect(_ELSEWHERE)
        return str(scout.getsockname()[0])
    with suppress(OSError):
        for address in socket.gethostbyname_ex(socket.gethostname())[2]:
            if not address.startswith("127."):
                return address
    raise Trouble(Kind.NO_RELAY, f"This machine seems to be on no network. {_HOW}")


def _host_and_port(address: str) -> tuple[str, int | None]:
    if address.count(":") > 1 and not address.startswith("["):
        return address, None
    with suppress(ValueError):
        parts = urlsplit(f"//{address}")
        if parts.netloc == address and "@" not in address:
            return parts.hostname or "", parts.port
    raise Trouble(Kind.USAGE, f'"{clean(address, 60)}" is not an address. {_HOW}')


def _listen(host: str, port: int | None) -> socket.socket:
    if port is None:
        with suppress(Trouble):
            return _listen(host, USUAL_PORT)
        return _listen(host, 0)
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Trouble(
                Kind.NO_RELAY, f"Port {port} is in use. Close what uses it, or give another."
            ) from None
        place = clean(f"{host}:{port}" if port else host, 60)
        raise Trouble(Kind.USAGE, f'Cannot serve a relay on "{place}". {_HOW}') from None


def _url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if host in ("0.0.0.0", "::"):
        host = own_address()
    return f"mqtt+ws://[{host}]:{port}/mqtt" if ":" in host else f"mqtt+ws://{host}:{port}/mqtt"


class _Server:
    def __init__(self, build_page: Callable[[], Awaitable[bytes]] | None) -> None:
        self._build_page, self._page, self._building = build_page, b"", asyncio.Lock()
        self._clients: set[BrokerClient] = set()
        self._visits: set[asyncio.Task[None]] = set()

    async def run(self, listener: socket.socket) -> None:
        """Accepts by itself, because on Windows asyncio's server stops for good after one failed accept."""
        listener.setblocking(False)
        try:
            while True:
                try:
                    accepted, _ = await asyncio.get_running_loop().sock_accept(listener)
                    stream = await asyncio.open_connection(sock=accepted)
                except OSError:
                    await asyncio.sleep(_PAUSE_AFTER_A_FAILED_ACCEPT)
                else:
                    self._admit(*stream)
        finally:
            for visit in self._visits:
                visit.cancel()
            await asyncio.gather(*self._visits, return_exceptions=True)

    def _admit(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if len(self._visits) >= 2 * MOST_CLIENTS:
            writer.transport.abort()
            return
        self._visits.add(visit := asyncio.create_task(self._visit(reader, writer)))
        visit.add_done_callback(self._visits.discard)
        visit.add_done_callback(lambda _: writer.transport.abort())

    async def _visit(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        protocol = ServerProtocol(subprotocols=[Subprotocol(SUBPROTOCOL)], max_size=_LARGEST_FRAME)
        websocket = StreamSocket(protocol, reader, writer)
        with suppress(Fault, OSError):
            async with asyncio.timeout(_TIME_TO_GREET):
                request = await websocket.next_event()
            # Older versions of websockets refuse every other method themselves.
            if not isinstance(request, Request) or getattr(request, "method", "GET") != "GET":
                return
            if "Upgrade" not in request.headers:
                await self._answer_a_browser(request.path, writer)
                return
            if len(self._clients) >= MOST_CLIENTS:
                response = protocol.reject(503, "This relay is full.\n")
            else:
                response = protocol.accept(request)
            protocol.send_response(response)
            websocket.flush()
            if protocol.state is State.OPEN:
                await self._relay(websocket)

    async def _answer_a_browser(self, target: str, writer: asyncio.StreamWriter) -> None:
        """The page, under any host name. No request reaches a file."""
        address, is_escaped, fragment = target.partition("%23")
        if not (self._build_page and address.partition("?")[0] in _PAGE_PATHS):
            words = "This is a Deepdraft relay. Open the host's link, or pass the relay's URL to --relay.\n"
            await _respond(writer, ServerProtocol().reject(404, words))
            return
        if is_escaped:  # A chat app has escaped the link's #.
            response = ServerProtocol().reject(302, "")
            response.headers["Location"] = f"/#{quote(fragment, safe=punctuation, errors='replace')}"
            await _respond(writer, response)
            return
        try:
            async with self._building:
                self._page = self._page or await self._build_page()
        except Trouble as trouble:
            words = f"The host has no page to serve. On their computer: {trouble.message}\n"
            await _respond(writer, ServerProtocol().reject(503, words))
        else:
            headers = Headers({**_PAGE_HEADERS, "Content-Length": str(len(self._page))})
            await _respond(writer, Response(200, "OK", headers), self._page)

    async def _relay(self, websocket: StreamSocket) -> None:
        self._clients.add(client := BrokerClient(websocket, self._clients))
        try:
            while client.read(await _next_frame(websocket, client)):
                await asyncio.sleep(0)
        finally:
            self._clients.remove(client)
        await websocket.close()


async def _respond(writer: asyncio.StreamWriter, response: Response, body: bytes = b"") -> None:
    """In chunks, so that a crowd of slow readers costs no copies of the page."""
    writer.write(response.serialize())
    for start in range(0, len(body), _PAGE_CHUNK):
        writer.write(body[start : start + _PAGE_CHUNK])
        async with asyncio.timeout(_TIME_TO_TAKE_A_CHUNK):
            await writer.drain()
    writer.close()
    async with asyncio.timeout(_TIME_TO_TAKE_A_CHUNK):
        await writer.wait_closed()


async def _next_frame(websocket: StreamSocket, client: BrokerClient) -> bytes:
    async with asyncio.timeout(_LONGEST_SILENCE if client.greeted else _TIME_TO_GREET):
        return await websocket.receive()
