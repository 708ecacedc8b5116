"""Real relays on this machine, for tests and benchmarks.

with Mosquitto() as broker:
    play(broker.url)
    broker.restart()
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self
from urllib.request import urlopen

LOOPBACK = "127.0.0.1"
_TIME_TO_START = 60.0


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as listener:
        return int(listener.getsockname()[1])


def find_mosquitto() -> str | None:
    folders = [os.environ.get("PATH", ""), "/usr/sbin", "/usr/local/sbin", "/opt/homebrew/sbin"]
    return shutil.which("mosquitto", path=os.pathsep.join(folders))


class Server(ABC):
    """A process that keeps its port through `stop`, `kill`, `start` and `restart`."""

    address = LOOPBACK

    def __init__(self, port: int | None = None) -> None:
        self.port = port or free_port()
        self._scratch = TemporaryDirectory(prefix="deepdraft-relay-", ignore_cleanup_errors=True)
        self.folder = Path(self._scratch.name)
        self._process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        self._scratch.cleanup()

    @property
    def url(self) -> str:
        return f"mqtt+ws://{self.address}:{self.port}/mqtt"

    @property
    def log(self) -> str:
        return (self.folder / "log").read_text(errors="replace")

    def start(self) -> None:
        with (self.folder / "log").open("ab") as log:
            self._process = subprocess.Popen(self.command(), stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        deadline = time.monotonic() + _TIME_TO_START
        while not self.is_listening():
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"{type(self).__name__} did not start:\n{self.log}")
            time.sleep(0.01)

    def stop(self) -> None:
        if self._process:
            self._process.terminate()
            self._process.wait()

    def kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()

    def send_signal(self, number: int) -> None:
        assert self._process
        self._process.send_signal(number)

    def restart(self) -> None:
        self.kill()
        self.start()

    def is_listening(self) -> bool:
        with socket.socket() as visitor:
            return visitor.connect_ex((self.address, self.port)) == 0

    def write(self, name: str, text: str) -> str:
        (self.folder / name).write_text(text, encoding="utf-8")
        return str(self.folder / name)

    @abstractmethod
    def command(self) -> Sequence[str]: ...


class Mosquitto(Server):
    def __init__(self, port: int | None = None, settings: str = "allow_anonymous true") -> None:
        super().__init__(port)
        self.settings = settings

    def command(self) -> Sequence[str]:
        return [find_mosquitto() or "mosquitto", "-c", self.write("mosquitto.conf", self.config())]

    def config(self) -> str:
        # Version 2.0 exits if it has only a WebSocket listener.
        plain = f"listener {free_port()} {LOOPBACK}"
        websockets = f"listener {self.port} {self.address}\nprotocol websockets\nsocket_domain ipv4"
        return f"{self.settings}\nset_tcp_nodelay true\n{plain}\n{websockets}\n"


class Amqtt(Server):
    """Version 0.12 sends each newcomer others' retained mail, and hangs up if anyone subscribes meanwhile."""

    def command(self) -> Sequence[str]:
        config = {
            "listeners": {"default": {"type": "ws", "bind": f"{self.address}:{self.port}"}},
            "plugins": {"amqtt.plugins.authentication.AnonymousAuthPlugin": {"allow_anonymous": True}},
        }
        return [sys.executable, "-c", _AMQTT, json.dumps(config)]


class NostrRelay(Server):
    """By default it says "rate-limited" after 60 events on a connection, and then allows one a second."""

    def __init__(self, port: int | None = None, events_per_minute: int = 60) -> None:
        super().__init__(port)
        self.events_per_minute = events_per_minute

    @property
    def url(self) -> str:
        return f"nostr+ws://{self.address}:{self.port}"

    def command(self) -> Sequence[str]:
        return [sys.executable, "-c", _NOSTR, self.address, str(self.port), str(self.events_per_minute)]


class Ntfy(Server):
    @property
    def url(self) -> str:
        return f"http://{self.address}:{self.port}"

    def command(self) -> Sequence[str]:
        config = f"listen-http: {self.address}:{self.port}\nbase-url: {self.url}\n"
        return [shutil.which("ntfy") or "ntfy", "serve", "--config", self.write("server.yml", config)]

    def messages(self, topic: str) -> list[str]:
        with urlopen(f"{self.url}/{topic}/json?poll=1") as answer:
            return [json.loads(line)["message"] for line in answer]


_AMQTT = """
import asyncio, json, sys
from amqtt.broker import Broker

async def serve():
    await Broker(json.loads(sys.argv[1])).start()
    await asyncio.Event().wait()

asyncio.run(serve())
"""

_NOSTR = """
import asyncio, sys
from nostr_sdk import LocalRelayBuilder, RateLimit

async def serve(address, port, events_per_minute):
    limit = RateLimit(max_reqs=500, notes_per_minute=int(events_per_minute))
    relay = LocalRelayBuilder().addr(address).port(int(port)).rate_limit(limit).build()
    await relay.run()
    await asyncio.Event().wait()

asyncio.run(serve(*sys.argv[1:]))
"""
