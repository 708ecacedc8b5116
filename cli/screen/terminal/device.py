"""The device that is a real terminal: keys, the mouse and signals in, pictures out.

All output goes through one thread, with at most one picture on its way. A terminal that stops reading
therefore holds up neither the network nor a save, and gets the newest picture when it reads again.
"""

import asyncio
import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from threading import Thread
from typing import Any

from prompt_toolkit.output import create_output

from cli import terminal
from cli.options import Options
from cli.requests import InteractiveRequest
from cli.screen import routes
from cli.screen.app import App
from cli.screen.device import Device
from cli.screen.draw.glyphs import Repertoire
from cli.screen.terminal import decoder
from cli.screen.terminal.display import console_window_class, detect
from cli.screen.terminal.keyboard import Keyboard
from cli.screen.terminal.painter import PROBE_ROW, Painter
from cli.sound import Cue
from cli.sound.speaker import Speaker
from cli.terminal import INTERRUPTED, discard

_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
_SECONDS_BETWEEN_MEASURINGS = 0.5
"""Windows has no signal for a new size."""


def hold_the_terminal(request: InteractiveRequest, options: Options) -> int:
    """Until the user leaves. A Trouble that ends the command itself is raised."""
    return asyncio.run(Terminal(options).run(request))


class Terminal(Device):
    def __init__(self, options: Options) -> None:
        self.display = detect(os.environ, sys.stdout.encoding, console_window_class())
        self._app = App(options, self, routes)
        self._keyboard = Keyboard(self._on_input, partial(self._app.stop, INTERRUPTED))
        self._painter = Painter(create_output())
        self._writer = ThreadPoolExecutor(1, "terminal")
        self._speaker = Speaker(enabled=True)
        self._is_stale = asyncio.Event()
        self._is_suspending = False

    async def run(self, request: InteractiveRequest) -> int:
        """Hold the terminal until the app stops, and give its exit status."""
        asyncio.get_running_loop().set_exception_handler(self._on_bug)
        with self._writer, self._hearing_signals():
            try:
                self._app.show(request)
                while not self._app.is_stopping:
                    await self._hold_the_screen()
            finally:
                await self._app.shut_down()
                self._speaker.close()
                if farewell := self._app.tables.farewell():
                    await self._write(partial(print, self._app.writable(farewell), flush=True))
        return self._app.exit_status()

    def redraw(self) -> None:
        self._is_stale.set()

    def close(self) -> None:
        self.redraw()

    def play(self, cue: Cue) -> None:
        self._speaker.play(cue)

    def copy(self, text: str) -> None:
        """In both of the ways there are, since neither works everywhere."""
        self._writer.submit(self._painter.copy, text)
        Thread(target=terminal.copy, args=(text,), daemon=True).start()

    # Output

    async def _hold_the_screen(self) -> None:
        """Until the app stops, or Ctrl-Z hands the terminal back to the shell."""
        with self._keyboard.listening():
            try:
                await self._write(self._painter.take_the_screen)
                if self._app.repertoire is not Repertoire.ASCII:
                    await self._write(self._painter.probe_width)
                while not (self._app.is_stopping or self._is_suspending):
                    await self._show_a_picture()
            finally:
                await self._write(self._painter.give_the_screen_back)
        if self._is_suspending and sys.platform != "win32":
            os.kill(0, signal.SIGTSTP)
        self._is_suspending = False

    async def _show_a_picture(self) -> None:
        """Then wait until it is out of date."""
        app, size = self._app, _size()
        self._is_stale.clear()
        canvas, pause = app.draw(*size), app.still_for()
        alarm = None if pause is None else asyncio.get_running_loop().call_later(pause, self.redraw)
        await self._write(partial(self._painter.paint, canvas, app.theme, app.title))
        while not self._is_stale.is_set() and size == _size():
            with suppress(TimeoutError):
                async with asyncio.timeout(_SECONDS_BETWEEN_MEASURINGS if sys.platform == "win32" else None):
                    await self._is_stale.wait()
        if alarm:
            alarm.cancel()

    async def _write(self, output: Callable[[], None]) -> None:
        try:
            await asyncio.get_running_loop().run_in_executor(self._writer, output)
        except OSError:  # The window has been closed.
            discard(sys.stdout)
            self._app.stop(INTERRUPTED)

    # Input

    def _on_input(self, given: decoder.Input) -> None:
        try:
            self._dispatch(given)
        except Exception as error:
            self._app.fail(error)
        self.redraw()

    def _dispatch(self, given: decoder.Input) -> None:
        match given:
            case decoder.Key("c-c"):
                self._app.stop(INTERRUPTED)
            case decoder.Key("c-z"):
                self._is_suspending = sys.platform != "win32"
            case decoder.Key("c-l"):
                self._repaint()
            case decoder.CursorReport(x=2, y=y) if y == PROBE_ROW:
                # Every line and block is of ambiguous width, so only ASCII stays in line here.
                self.display = replace(self.display, repertoire=Repertoire.ASCII)
            case _:
                deliver(given, self._app)

    def _repaint(self) -> None:
        self._writer.submit(self._painter.forget)
        self.redraw()

    def _on_bug(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """What asyncio would print over the board ends the app instead, unless it is the network's noise."""
        error = context.get("exception")
        if isinstance(error, Exception) and not isinstance(error, OSError):
            self._app.fail(error)

    @contextmanager
    def _hearing_signals(self) -> Iterator[None]:
        loop = asyncio.get_running_loop()
        answers: dict[str, Callable[[], None]] = {"SIGWINCH": self._repaint}
        answers |= dict.fromkeys(_STOP_SIGNALS, partial(self._app.stop, INTERRUPTED))
        by_number = {getattr(signal, name): act for name, act in answers.items() if hasattr(signal, name)}

        def answer(number: int, _frame: object) -> None:
            loop.call_soon_threadsafe(by_number[number])

        before = {number: signal.signal(number, answer) for number in by_number}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)


def deliver(given: decoder.Input, app: App) -> None:
    match given:
        case decoder.Key(name):
            app.press(name)
        case decoder.Click(x, y):
            app.click(x, y)
        case decoder.Wheel(by):
            app.scroll(by)
        case decoder.Paste(text):
            app.paste(text)
        case decoder.NotEscape():
            app.take_back_escape()


def _size() -> tuple[int, int]:
    """A serial line, or a window that has closed, has none to tell."""
    columns = rows = 0
    with suppress(OSError):
        columns, rows = os.get_terminal_size(sys.stdout.fileno())
    return columns or 80, rows or 24
