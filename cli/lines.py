"""Standard input as lines that can be awaited, from a terminal, a pipe or a file, on every system."""

import asyncio
import os
import stat
import sys
import threading
from contextlib import suppress

_CHUNK_BYTES = 4096
_LONGEST_LINE = 4096


class Lines:
    def __init__(self) -> None:
        self._buffer = b""
        self._at_end = sys.stdin is None
        self._chunk: asyncio.Future[bytes] | None = None

    async def read(self) -> str | None:
        """The next line, or None at the end of input. Cancelling it loses nothing."""
        while b"\n" not in self._buffer and not self._at_end:
            self._chunk = self._chunk or _read_chunk()
            chunk = await asyncio.shield(self._chunk)
            self._chunk, self._at_end = None, not chunk
            self._buffer = self._buffer[:_LONGEST_LINE] + chunk
        if not self._buffer:
            return None
        line, _, self._buffer = self._buffer.partition(b"\n")
        # A script writes UTF-8 even where the system's own encoding is another.
        encoding = sys.stdin.encoding if sys.stdin.isatty() else "utf-8"
        return line.decode(encoding, "replace").lstrip("\ufeff").rstrip("\r")


def _read_chunk() -> asyncio.Future[bytes]:
    loop = asyncio.get_running_loop()
    chunk: asyncio.Future[bytes] = loop.create_future()
    descriptor = sys.stdin.fileno()

    def read_now() -> None:
        loop.remove_reader(descriptor)
        chunk.set_result(_read(descriptor))

    def read_in_thread() -> None:
        data = _read(descriptor)
        with suppress(RuntimeError):  # The loop has closed meanwhile.
            loop.call_soon_threadsafe(chunk.set_result, data)

    # Windows' loop watches no descriptor. On macOS, kqueue takes a plain file but never reports its end.
    with suppress(NotImplementedError, OSError):
        if not stat.S_ISREG(os.fstat(descriptor).st_mode):
            loop.add_reader(descriptor, read_now)
            return chunk
    threading.Thread(target=read_in_thread, daemon=True).start()
    return chunk


def _read(descriptor: int) -> bytes:
    try:
        # Only Python's raw console object gives UTF-8 on Windows.
        raw = getattr(sys.stdin.buffer, "raw", None) if sys.platform == "win32" else None
        return bytes(raw.read(_CHUNK_BYTES)) if raw else os.read(descriptor, _CHUNK_BYTES)
    except OSError:
        return b""
