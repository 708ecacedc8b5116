"""The first worker's program: puts the page's parts into the seams, and runs the app."""

import asyncio
import sys
from binascii import a2b_base64
from contextlib import ExitStack
from functools import partial
from typing import Any

from cli.app.page_links import own_address
from cli.requests import MenuRequest
from cli.web.inside.crypto import SodiumPrimitives, lend_spake2_our_hkdf
from cli.web.inside.device import BrowserDevice
from cli.web.inside.disk import MirroredDisk
from cli.web.inside.thinking import WorkerThinker
from cli.web.inside.transport import BrowserTransport
from cli.web.inside.window import Receiver, Window, Worker
from cli.web.layers.dialogs import ask_for_a_login
from netplay.links import without_fragment
from netplay.protocol.format.crypto import primitives
from netplay.relays.logins import Keyring, keyring
from netplay.relays.transport import transport
from netplay.storage.disk import disk
from netplay.storage.home import config_folder
from netplay.thinking import thinker

_SECONDS_TO_WARM_UP = 1.0
"""This long after the menu is shown the second worker starts, so that the first bot need not wait for it."""


class PageGame:
    """Lasts as long as the tab."""

    def __init__(self, worker: Worker, window: Window) -> None:
        self._worker, self._window = worker, window
        self._loop, self._parts = asyncio.get_running_loop(), ExitStack()
        self._loop.set_exception_handler(self._on_bug)
        window.on("begin", self._begin)

    def _begin(self, *contents: bytes, paths: list[str], address: str, relays: str) -> None:
        worker, window = self._worker, self._window
        sockets = BrowserTransport(worker, window, address)
        self._parts.enter_context(disk.using(MirroredDisk(window, dict(zip(paths, contents, strict=True)))))
        self._parts.enter_context(primitives.using(SodiumPrimitives(worker)))
        self._parts.enter_context(thinker.using(WorkerThinker(window)))
        self._parts.enter_context(transport.using(sockets))
        if address.startswith(("http:", "https:")):
            self._parts.enter_context(own_address.using(without_fragment(address)))
        _use_relays(relays)
        self._device = BrowserDevice(window)
        self._parts.enter_context(keyring.using(Keyring(partial(ask_for_a_login, self._device.app))))
        window.on("wake", sockets.wake)
        self._device.app.show(MenuRequest())
        self._loop.call_later(_SECONDS_TO_WARM_UP, window.send, "warm-up")

    def _on_bug(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """Pyodide's loop also reports each future that fails while nobody waits, even if it is read later."""
        if "handle" in context:
            self._window.fail(context["exception"])
        else:
            loop.default_exception_handler(context)


def start(worker: Worker) -> Receiver:
    sys.path.remove("")  # The files that a player opens go in the working folder, and must never be imported.
    lend_spake2_our_hkdf()
    window = Window(worker)
    PageGame(worker, window)
    return window.receive


def _use_relays(config: str) -> None:
    """Puts in place the list that this copy of the page carries, in base64, or else the default."""
    path = config_folder() / "relay_config.toml"
    path.unlink(missing_ok=True)
    if config:
        path.write_bytes(a2b_base64(config))
