"""Opens a WebSocket to a relay, through a proxy if there is one, and names whatever goes wrong."""

import asyncio
import socket
import ssl
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import Future
from contextlib import asynccontextmanager, suppress
from threading import Thread
from typing import TYPE_CHECKING, Any, TypeAlias

from netplay.relays.certificates import roots_unread, tls_context
from netplay.relays.faults import Cause, Fault
from netplay.relays.proxy import proxy_for
from netplay.relays.relay import Relay

with roots_unread():
    import aiohttp

if TYPE_CHECKING:
    from aiohttp.abc import ResolveResult

Socket: TypeAlias = "aiohttp.ClientWebSocketResponse[Any]"

_TIME_TO_CLOSE = 0.4
_STATUS_CAUSES = {
    401: Cause.LOGIN,
    403: Cause.REFUSAL,
    429: Cause.RATE_LIMIT,
    **dict.fromkeys(range(500, 600), Cause.REFUSAL),
}


@asynccontextmanager
async def open_socket(relay: Relay, subprotocols: Sequence[str], deadline: float) -> AsyncIterator[Socket]:
    session = aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(resolver=_Resolver()),
        skip_auto_headers=("Accept", "Accept-Encoding"),
        headers={"User-Agent": "deepdraft"},
        middlewares=[_refuse_redirects],
    )
    try:
        opened = await _connect(session, relay, subprotocols, deadline)
        try:
            yield opened
        finally:
            await close_socket(opened, patience=0)
    finally:
        with suppress(TimeoutError):
            async with asyncio.timeout(_TIME_TO_CLOSE):
                await session.close()


async def next_frame(opened: Socket) -> bytes:
    """Empty for a ping or a pong, which show only that the socket lives."""
    message = await opened.receive()
    if message.type in (aiohttp.WSMsgType.BINARY, aiohttp.WSMsgType.TEXT):
        return bytes(message.data)
    if message.type is aiohttp.WSMsgType.PING:
        with suppress(OSError):
            await opened.pong(message.data)
    elif message.type is not aiohttp.WSMsgType.PONG:
        raise Fault(Cause.CLOSED)
    return b""


async def close_socket(opened: Socket, patience: float = _TIME_TO_CLOSE) -> None:
    """Waits a moment for the relay's answer, which shows that it has read all that went before."""
    with suppress(TimeoutError):
        async with asyncio.timeout(patience):
            await opened.close()


async def _connect(
    session: aiohttp.ClientSession, relay: Relay, subprotocols: Sequence[str], deadline: float
) -> Socket:
    proxy = None
    try:
        async with asyncio.timeout_at(deadline):
            tls = await asyncio.to_thread(tls_context) if relay.is_secure else True
            proxy = await asyncio.to_thread(proxy_for, relay) if relay.is_secure else None
            return await session.ws_connect(
                relay.socket_url,
                protocols=subprotocols,
                proxy=proxy,
                ssl=tls,
                autoping=False,
                decode_text=False,
            )
    except (aiohttp.ClientError, OSError, ValueError) as error:
        raise (_proxy_fault(error) if proxy else None) or _fault(error) from None


async def _refuse_redirects(
    request: aiohttp.ClientRequest, handler: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    """A redirect could lead our login to another host, or out of TLS."""
    response = await handler(request)
    if response.status in range(300, 400):
        response.close()
        raise Fault(Cause.NOT_A_RELAY, f"HTTP {response.status}, a redirect")
    return response


def _proxy_fault(error: Exception) -> Fault | None:
    """The errors' own texts may hold the proxy's password."""
    match error:
        case aiohttp.ClientHttpProxyError(status=status):
            return Fault(Cause.PROXY, "it refused the login" if status == 407 else f"it said HTTP {status}")
        case aiohttp.ClientProxyConnectionError() | aiohttp.ClientConnectorDNSError():
            return Fault(Cause.PROXY, "it cannot be reached")
        case TimeoutError():
            return Fault(Cause.PROXY, "no answer came through it")
        case ValueError() if not isinstance(error, ssl.SSLError):
            return Fault(Cause.PROXY, "its URL is not valid")
    return None


def _fault(error: Exception) -> Fault:
    match error:
        case aiohttp.ClientConnectorCertificateError(certificate_error=reason):
            return Fault(Cause.CERTIFICATE, getattr(reason, "verify_message", None) or "")
        case aiohttp.ClientSSLError():
            return Fault(Cause.TLS)
        case aiohttp.ClientConnectorDNSError() | ValueError():
            return Fault(Cause.NAME)
        case aiohttp.ClientConnectorError(os_error=ConnectionRefusedError()):
            return Fault(Cause.REFUSAL)
        case aiohttp.ClientConnectorError(os_error=reason) if not isinstance(reason, ConnectionError):
            return Fault(Cause.UNREACHABLE)
        case aiohttp.ClientResponseError(status=status):
            return Fault(_STATUS_CAUSES.get(status, Cause.NOT_A_RELAY), f"HTTP {status}")
        case TimeoutError():
            return Fault(Cause.TIMEOUT)
    return Fault(Cause.CLOSED)


class _Resolver(aiohttp.abc.AbstractResolver):
    """Looks names up on threads that nobody waits for, so that a dead name server cannot hold up the exit."""

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_UNSPEC
    ) -> list["ResolveResult"]:
        found: Future[list[ResolveResult]] = Future()
        found.set_running_or_notify_cancel()
        Thread(target=_look_up, args=(host, port, family, found), daemon=True).start()
        return await asyncio.wrap_future(found)

    async def close(self) -> None:
        """It holds nothing."""


def _look_up(host: str, port: int, family: int, found: Future[list["ResolveResult"]]) -> None:
    try:
        places = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)
    except (OSError, ValueError) as error:
        found.set_exception(error)
        return
    found.set_result(
        [
            {
                "hostname": host,
                "host": str(place[0]),
                "port": port,
                "family": kind,
                "proto": proto,
                "flags": 0,
            }
            for kind, _, proto, _, place in places
        ]
    )
