"""What `host --lan` serves, so that players on one network need no internet: a relay, and the page."""

import asyncio
import errno
import logging
import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from functools import partial
from string import punctuation
from typing import Literal
from urllib.parse import quote, urlsplit

from aiohttp import web

from netplay.relays.faults import Fault
from netplay.relays.mqtt.broker import BrokerClient
from netplay.relays.mqtt.client import SUBPROTOCOL
from netplay.relays.socket.adapter import AiohttpSocket
from netplay.trouble import Kind, Trouble
from untrusted.text import clean

USUAL_PORT = 4419
"""A browser keeps its matches by address and port, so the same port is worth having each time."""
MOST_CLIENTS = 64
_PAGE_PATHS = ("/", "/deepdraft.html")
_PAGE_HEADERS = {
    "Cache-Control": "no-cache",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
_LARGEST_FRAME = 64 * 1024
_TIME_TO_GREET = 10.0
_LONGEST_SILENCE = 180.0
_PAUSE_AFTER_A_FAILED_ACCEPT = 0.05
_TIME_TO_STOP = 0.01
# aiohttp would print a traceback over the board for each malformed request.
_SILENT = logging.Logger(__name__, logging.CRITICAL)
# Reserved for examples (RFC 5737), so it is nobody's. It only serves to ask which way leads out.
_ELSEWHERE = ("192.0.2.1", 9)
_WHAT_THIS_IS = "This is a Deepdraft relay. Open the host's link, or pass the relay's URL to --relay."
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

    async def run(self, listener: socket.socket) -> None:
        """Accepts by itself, because on Windows asyncio's server stops for good after one failed accept."""
        loop = asyncio.get_running_loop()
        server = web.Server(self._answer, logger=_SILENT, access_log=None, keepalive_timeout=_TIME_TO_GREET)
        listener.setblocking(False)
        try:
            while True:
                try:
                    accepted, _ = await loop.sock_accept(listener)
                    if len(server.connections) < 2 * MOST_CLIENTS:
                        await loop.connect_accepted_socket(server, accepted)
                    else:
                        accepted.close()
                except OSError:
                    await asyncio.sleep(_PAUSE_AFTER_A_FAILED_ACCEPT)
        finally:
            await server.shutdown(_TIME_TO_STOP)

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.method not in ("GET", "HEAD"):
            return _words(405, "Only GET and HEAD are answered.", Allow="GET, HEAD")
        return await (self._relay(request) if "Upgrade" in request.headers else self._serve_page(request))

    async def _serve_page(self, request: web.BaseRequest) -> web.StreamResponse:
        """Under any host name. No request reaches a file."""
        address, is_escaped, fragment = request.raw_path.partition("%23")
        if not (self._build_page and address.partition("?")[0] in _PAGE_PATHS):
            return _words(404, _WHAT_THIS_IS)
        if is_escaped:  # A chat app has escaped the link's #.
            return _words(302, "", Location=f"/#{quote(fragment, safe=punctuation, errors='replace')}")
        try:
            async with self._building:
                self._page = self._page or await self._build_page()
        except Trouble as trouble:
            return _words(503, f"The host has no page to serve. On their computer: {trouble.message}")
        return _response(200, self._page, "text/html", _PAGE_HEADERS)

    async def _relay(self, request: web.BaseRequest) -> web.StreamResponse:
        if SUBPROTOCOL not in map(str.strip, request.headers.get("Sec-WebSocket-Protocol", "").split(",")):
            return _words(400, _WHAT_THIS_IS)
        if len(self._clients) >= MOST_CLIENTS:
            return _words(503, "This relay is full.")
        opened: web.WebSocketResponse[Literal[False]] = web.WebSocketResponse(
            protocols=[SUBPROTOCOL],
            max_msg_size=_LARGEST_FRAME,
            compress=False,
            autoping=False,
            decode_text=False,
        )
        await opened.prepare(request)
        websocket = AiohttpSocket(opened)
        self._clients.add(client := BrokerClient(websocket, self._clients))
        try:
            with suppress(Fault, TimeoutError):
                while client.read(await _next_frame(websocket, client)):
                    await asyncio.sleep(0)
                await websocket.close()
        finally:
            self._clients.remove(client)
            websocket.drop()
        return opened


def _words(status: int, text: str, **headers: str) -> web.Response:
    return _response(status, f"{text}\n".encode(), "text/plain", headers)


def _response(status: int, body: bytes, kind: str, headers: Mapping[str, str]) -> web.Response:
    response = web.Response(status=status, body=body, content_type=kind, charset="utf-8", headers=headers)
    response.force_close()
    return response


async def _next_frame(websocket: AiohttpSocket, client: BrokerClient) -> bytes:
    async with asyncio.timeout(_LONGEST_SILENCE if client.greeted else _TIME_TO_GREET):
        return await websocket.receive()
