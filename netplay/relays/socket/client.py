"""Opens a WebSocket, downloads a file or posts a line, with our roots and through the user's proxy."""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import Future
from contextlib import asynccontextmanager, suppress
from threading import Thread
from typing import Any

import aiohttp
from aiohttp.abc import AbstractResolver, ResolveResult

from netplay.relays.faults import Cause, Fault
from netplay.relays.relay import Relay
from netplay.relays.socket.adapter import TIME_TO_CLOSE, AiohttpSocket, Opened
from netplay.relays.socket.diagnosis import diagnose
from netplay.relays.socket.proxy import explained, proxy_for
from netplay.relays.socket.tls import tls_context

_LARGEST_MESSAGE = 4 * 1024 * 1024


@asynccontextmanager
async def open_socket(
    relay: Relay, subprotocols: Sequence[str], deadline: float
) -> AsyncIterator[AiohttpSocket]:
    async with _session(_refuse_redirects) as session:
        opened = await _connect(session, relay, subprotocols, deadline)
        websocket = AiohttpSocket(opened)
        try:
            yield websocket
        finally:
            websocket.drop()
            with suppress(TimeoutError):
                async with asyncio.timeout(TIME_TO_CLOSE):
                    await opened.close()


async def download(url: str, advance: Callable[[float], None], *, largest: int, patience: float) -> bytes:
    """`advance` is told the share that has come. Raises Fault, or OSError with words for a person."""
    proxy, data = await asyncio.to_thread(proxy_for, url), bytearray()
    tls = await asyncio.to_thread(tls_context)
    timeout = aiohttp.ClientTimeout(connect=patience, sock_read=patience)
    try:
        async with _session() as session, session.get(url, proxy=proxy, ssl=tls, timeout=timeout) as response:
            if not response.ok:
                raise OSError(f"HTTP {response.status}")
            async for chunk in response.content.iter_any():
                data += chunk
                if len(data) > largest:
                    raise OSError("the file is far too large")
                advance(len(data) / max(size, len(data)) if (size := response.content_length) else 0)
    except aiohttp.ClientPayloadError:
        raise OSError("the download was cut short") from None
    except (aiohttp.InvalidURL, aiohttp.NonHttpUrlClientError):
        raise OSError("not an http:// or https:// URL") from None
    except (aiohttp.ClientError, ValueError) as error:
        raise diagnose(error, proxy) from None
    return bytes(data)


async def post(url: str, text: str) -> bool:
    try:
        proxy = await asyncio.to_thread(proxy_for, url) if url.startswith("https:") else None
        tls = await asyncio.to_thread(tls_context)
        async with (
            _session(_refuse_redirects) as session,
            session.post(url, data=text, proxy=proxy, ssl=tls) as response,
        ):
            return response.ok
    except (aiohttp.ClientError, Fault, OSError, ValueError):
        return False


def _session(*middlewares: aiohttp.ClientMiddlewareType) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(resolver=_Resolver()),
        headers={"User-Agent": "deepdraft"},
        skip_auto_headers=("Accept", "Accept-Encoding"),
        middlewares=middlewares,
    )


async def _connect(
    session: aiohttp.ClientSession, relay: Relay, subprotocols: Sequence[str], deadline: float
) -> Opened:
    proxy = None
    try:
        async with asyncio.timeout_at(deadline):
            proxy = await asyncio.to_thread(proxy_for, relay.socket_url) if relay.is_secure else None
            return await session.ws_connect(
                relay.socket_url,
                protocols=subprotocols,
                proxy=proxy,
                ssl=await asyncio.to_thread(tls_context) if relay.is_secure else True,
                max_msg_size=_LARGEST_MESSAGE,
                autoping=False,
                decode_text=False,
            )
    except (aiohttp.ClientError, OSError, ValueError) as error:
        fault = diagnose(error, proxy)
    raise explained(fault) if relay.is_secure and not proxy else fault


async def _refuse_redirects(
    request: aiohttp.ClientRequest, handler: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    """A redirect could lead our login to another host, or out of TLS."""
    response = await handler(request)
    if response.status in range(300, 400):
        response.close()
        raise Fault(Cause.NOT_A_RELAY, f"HTTP {response.status}, a redirect")
    return response


class _Resolver(AbstractResolver):
    """Looks names up on threads that nobody waits for, so that a dead name server cannot hold up the exit."""

    async def resolve(self, host: str, port: int = 0, family: int = socket.AF_UNSPEC) -> list[ResolveResult]:
        found: Future[Sequence[Any]] = Future()
        found.set_running_or_notify_cancel()

        def look_up() -> None:
            try:
                found.set_result(socket.getaddrinfo(host, port, family, socket.SOCK_STREAM))
            except (OSError, ValueError) as error:
                found.set_exception(error)

        Thread(target=look_up, daemon=True).start()
        return [
            ResolveResult(hostname=host, host=place[0], port=place[1], family=kind, proto=proto, flags=0)
            for kind, _, proto, _, place in await asyncio.wrap_future(found)
        ]

    async def close(self) -> None:
        """It holds nothing."""
