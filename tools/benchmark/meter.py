"""Stands between the players and a broker, counts the TCP payload both ways, and can delay it."""

import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Self

from tools.servers import LOOPBACK


class Meter:
    def __init__(self, broker_port: int, delay: float = 0.0) -> None:
        self._broker_port, self._delay = broker_port, delay
        self._listener = socket.create_server((LOOPBACK, 0))
        self._chunks: list[int] = []
        self.url = f"mqtt+ws://{LOOPBACK}:{self._listener.getsockname()[1]}/mqtt"

    def __enter__(self) -> Self:
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._listener.close()

    @property
    def bytes(self) -> int:
        return sum(self._chunks)

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                ends = self._listener.accept()[0], socket.create_connection((LOOPBACK, self._broker_port))
                for source, sink in (ends, ends[::-1]):
                    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._pump, args=(source, sink), daemon=True).start()

    def _pump(self, source: socket.socket, sink: socket.socket) -> None:
        with suppress(OSError), source, ThreadPoolExecutor(1) as in_order:
            while chunk := source.recv(65536):
                self._chunks.append(len(chunk))
                in_order.submit(_send_at, time.monotonic() + self._delay, sink, chunk)


def _send_at(when: float, sink: socket.socket, chunk: bytes) -> None:
    time.sleep(max(0.0, when - time.monotonic()))
    sink.sendall(chunk)
