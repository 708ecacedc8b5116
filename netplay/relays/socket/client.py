"""Opens a WebSocket to a relay, stage by stage, so that a failure names its cause."""

import asyncio
import socket
from base64 import b64encode
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, asynccontextmanager
from threading import Thread
from typing import Any, TypeAlias
from urllib.parse import SplitResult, unquote

from aiohappyeyeballs import start_connection
from websockets.client import ClientProtocol
from websockets.http11 import Response
from websockets.typing import Subprotocol
from websockets.uri import WebSocketURI, parse_uri

from netplay.relays.faults import Cause, Fault
from netplay.relays.relay import Relay
from netplay.relays.socket.proxy import explained, proxy_for
from netplay.relays.socket.stream import StreamSocket
from netplay.relays.socket.tls import start_tls

_Stream: TypeAlias = tuple[asyncio.StreamReader, asyncio.StreamWriter]

_LARGEST_MESSAGE = 4 * 1024 * 1024
_NEXT_ADDRESS_AFTER = 0.25
_STATUS_CAUSES = {
    401: Cause.LOGIN,
    403: Cause.REFUSAL,
    429: Cause.RATE_LIMIT,
    **dict.fromkeys(range(500, 600), Cause.REFUSAL),
}


@asynccontextmanager
async def open_socket(
    relay: Relay, subprotocols: Sequence[str], deadline: float
) -> AsyncIterator[StreamSocket]:
    with ExitStack() as opened:
        yield await _connect(relay, subprotocols, deadline, opened)


async def _connect(
    relay: Relay, subprotocols: Sequence[str], deadline: float, opened: ExitStack
) -> StreamSocket:
    proxy = None
    try:
        async with asyncio.timeout_at(deadline):
            uri = _uri(relay)
            proxy = await asyncio.to_thread(proxy_for, uri.host, uri.port) if uri.secure else None
            stream = await (_tunnel(proxy, uri, opened) if proxy else _dial(uri.host, uri.port, opened))
            if uri.secure:
                await start_tls(stream[1], uri.host)
            return await _handshake(stream, uri, subprotocols)
    except TimeoutError:
        fault = Fault(Cause.PROXY, "no answer came through it") if proxy else Fault(Cause.TIMEOUT)
    except Fault as raised:
        fault = raised
    raise explained(fault) if relay.is_secure and not proxy else fault


def _uri(relay: Relay) -> WebSocketURI:
    try:
        return parse_uri(relay.socket_url)
    except ValueError:
        raise Fault(Cause.NAME) from None


async def _dial(host: str, port: int, opened: ExitStack) -> _Stream:
    try:
        addresses = await _look_up(host, port)
    except (OSError, ValueError):
        raise Fault(Cause.NAME) from None
    try:
        connected = await start_connection(addresses, happy_eyeballs_delay=_NEXT_ADDRESS_AFTER)
        reader, writer = await asyncio.open_connection(sock=connected)
    except ConnectionRefusedError:
        raise Fault(Cause.REFUSAL) from None
    except OSError as error:
        raise Fault(Cause.CLOSED if isinstance(error, ConnectionError) else Cause.UNREACHABLE) from None
    opened.callback(writer.transport.abort)
    return reader, writer


async def _look_up(host: str, port: int) -> Sequence[Any]:
    """On a thread that nobody waits for, so that a dead name server cannot hold up the exit."""
    found: Future[Sequence[Any]] = Future()
    found.set_running_or_notify_cancel()

    def look_up() -> None:
        try:
            found.set_result(socket.getaddrinfo(host, port, socket.AF_UNSPEC, socket.SOCK_STREAM))
        except (OSError, ValueError) as error:
            found.set_exception(error)

    Thread(target=look_up, daemon=True).start()
    return await asyncio.wrap_future(found)


async def _tunnel(proxy: SplitResult, uri: WebSocketURI, opened: ExitStack) -> _Stream:
    host, is_secure = proxy.hostname or "", proxy.scheme == "https"
    try:
        reader, writer = await _dial(host, proxy.port or (443 if is_secure else 80), opened)
        if is_secure:
            await start_tls(writer, host)
        writer.write(_connect_request(proxy, uri))
        status = (await reader.readuntil(b"\r\n\r\n")).partition(b" ")[2][:3].decode(errors="replace")
    except (Fault, OSError, EOFError, asyncio.LimitOverrunError) as error:
        cause = f": {error}" if isinstance(error, Fault) else ""
        raise Fault(Cause.PROXY, f"it cannot be reached{cause}") from None
    if status != "200":
        raise Fault(Cause.PROXY, "it refused the login" if status == "407" else f"it said HTTP {status}")
    return reader, writer


def _connect_request(proxy: SplitResult, uri: WebSocketURI) -> bytes:
    target = f"[{uri.host}]:{uri.port}" if ":" in uri.host else f"{uri.host}:{uri.port}"
    lines = [f"CONNECT {target} HTTP/1.1", f"Host: {target}"]
    if proxy.username:
        login = unquote(f"{proxy.username}:{proxy.password or ''}").encode(errors="replace")
        lines.append(f"Proxy-Authorization: Basic {b64encode(login).decode()}")
    return "\r\n".join([*lines, "", ""]).encode()


async def _handshake(stream: _Stream, uri: WebSocketURI, subprotocols: Sequence[str]) -> StreamSocket:
    """No redirect is followed, since one could lead our login to another host, or out of TLS."""
    offered = [Subprotocol(name) for name in subprotocols] or None
    protocol = ClientProtocol(uri, subprotocols=offered, max_size=_LARGEST_MESSAGE)
    websocket = StreamSocket(protocol, *stream)
    request = protocol.connect()
    request.headers["User-Agent"] = "deepdraft"
    protocol.send_request(request)
    websocket.flush()
    response = await websocket.next_event()
    if not (failure := protocol.handshake_exc):
        return websocket
    if not isinstance(response, Response):
        raise Fault(Cause.CLOSED if isinstance(failure.__cause__, EOFError) else Cause.NOT_A_RELAY)
    status = response.status_code
    detail = f"HTTP {status}, a redirect" if status in range(300, 400) else f"HTTP {status}"
    raise Fault(_STATUS_CAUSES.get(status, Cause.NOT_A_RELAY), detail)
