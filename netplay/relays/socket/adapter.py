"""Our `WebSocket`, whose sends never wait, over aiohttp's, at either end of a connection."""

import asyncio
import logging
import socket
from collections import deque
from collections.abc import Coroutine
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from aiohttp import WSMsgType

from netplay.relays.faults import Cause, Fault

if TYPE_CHECKING:
    from aiohttp import ClientWebSocketResponse
    from aiohttp.web import WebSocketResponse

Opened: TypeAlias = "ClientWebSocketResponse[Literal[False]] | WebSocketResponse[Literal[False]]"
"""Made with `autoping=False` and `decode_text=False`."""

TIME_TO_CLOSE = 0.4
_BACKED_UP_AT = 512 * 1024


class AiohttpSocket:
    """A frame is written during `send`, so that it travels while the caller saves and draws."""

    def __init__(self, opened: Opened) -> None:
        self._opened = opened
        self._tcp: socket.socket | None = opened.get_extra_info("socket")
        self._waiting: deque[tuple[bytes, WSMsgType]] = deque()
        self._bytes_waiting = 0
        self._writing: asyncio.Task[None] | None = None

    @property
    def backed_up(self) -> bool:
        return self._bytes_waiting > _BACKED_UP_AT

    def send(self, frame: bytes | str) -> None:
        if isinstance(frame, str):
            self._queue(frame.encode(), WSMsgType.TEXT)
        else:
            self._queue(frame, WSMsgType.BINARY)

    def ping(self) -> bool:
        self._queue(b"", WSMsgType.PING)
        return True

    async def receive(self) -> bytes:
        message = await self._opened.receive()
        if message.type in (WSMsgType.BINARY, WSMsgType.TEXT):
            return bytes(message.data)
        if message.type is WSMsgType.PING:
            # Not queued, so that one who pings and never reads is made to wait.
            with suppress(OSError):
                await self._opened.pong(message.data)
        elif message.type is not WSMsgType.PONG:
            raise Fault(Cause.CLOSED)
        return b""

    async def close(self) -> None:
        """The other end's answer to our close shows that it has read all that went before."""
        with suppress(TimeoutError):
            async with asyncio.timeout(TIME_TO_CLOSE):
                if self._writing:
                    await asyncio.wait([self._writing])
                await self._opened.close()

    def drop(self) -> None:
        """Ends the connection now. aiohttp alone would keep it until the other end had read everything."""
        if self._tcp:
            with suppress(OSError):
                self._tcp.shutdown(socket.SHUT_RDWR)

    def _queue(self, data: bytes, kind: WSMsgType) -> None:
        self._waiting.append((data, kind))
        self._bytes_waiting += len(data)
        if not self._writing or self._writing.done():
            self._writing = _start_now(self._write())

    async def _write(self) -> None:
        while self._waiting:
            data, kind = self._waiting.popleft()
            self._bytes_waiting -= len(data)
            with suppress(OSError):
                await self._opened.send_frame(data, kind)


def _start_now(work: Coroutine[Any, None, None]) -> asyncio.Task[None] | None:
    """Runs it until it must wait, and the rest in a task: Python 3.11 has no `eager_start`."""

    async def finish(awaited: asyncio.Future[Any] | None) -> None:
        with suppress(StopIteration):
            while True:
                await (asyncio.wait([awaited]) if awaited else asyncio.sleep(0))
                awaited = work.send(None)

    try:
        return asyncio.create_task(finish(work.send(None)))
    except StopIteration:
        return None


def _is_worth_printing(record: logging.LogRecord) -> bool:
    """Windows' event loop logs a traceback when it accepts or shuts a socket that the other end has reset."""
    error = record.exc_info[1] if record.exc_info else None
    places = ("_call_connection_lost", "accept_coro")
    return not (isinstance(error, OSError) and any(place in record.getMessage() for place in places))


logging.getLogger("asyncio").addFilter(_is_worth_printing)
