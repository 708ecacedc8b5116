"""The whole app with no terminal, on a clock that the test moves."""

import asyncio
from contextlib import asynccontextmanager

from cli.screen import routes
from cli.screen.app import App
from cli.screen.device import Device, Display
from cli.screen.draw.theme import Depth
from tests.cli.asking import asked
from tests.cli.screen.harness import Seen

PATIENCE = 60


class SeenEverything:
    def __contains__(self, topic):
        return True


class Desk(Seen, Device):
    """Stands in for the terminal and the speaker."""

    def __init__(self, options, size, depth):
        self.size, self.display = size, Display(depth)
        self.now = 0.0
        self.copied, self.cues = [], []
        self.is_closed = False
        self._changed = asyncio.Event()
        self._on_redraw = lambda: None
        self.app = App(options, self, routes, lambda: self.now)

    def watch(self, on_redraw):
        self._on_redraw = on_redraw

    def redraw(self):
        self._changed.set()
        self._on_redraw()

    def copy(self, text):
        self.copied.append(text)

    def play(self, cue):
        self.cues.append(cue)

    def close(self):
        self.is_closed = True
        self._changed.set()

    @property
    def theme(self):
        return self.app.theme

    @property
    def top(self):
        return self.app.screens[-1]

    def draw(self):
        return self.app.draw(*self.size)

    def press(self, *keys, after=0.5):
        """Each key comes so many seconds after the last."""
        for key in keys:
            self.draw()
            self.now += after
            self.app.press(key)

    def type(self, text):
        self.press(*("space" if character == " " else character for character in text))

    def click(self, where, after=0.5):
        self.draw()
        self.now += after
        self.app.click(*(self.find(where) if isinstance(where, str) else where))

    def pass_time(self, seconds):
        """Like a terminal, it draws only while something moves, though at most four times a second."""
        end = self.now + seconds
        while self.now < end:
            self.draw()
            pause = self.app.still_for()
            self.now = end if pause is None else min(end, self.now + max(pause, 0.25))

    async def until(self, holds):
        """Wait for some words to show, or for a condition to hold."""
        try:
            async with asyncio.timeout(PATIENCE):
                while not ((self.draw() and holds()) if callable(holds) else holds in self.text):
                    self._changed.clear()
                    await self._changed.wait()
                    if self.is_closed:
                        self.app.exit_status()
        except TimeoutError:
            raise AssertionError(f"{holds!r} never came:\n{self.text}") from None


@asynccontextmanager
async def desk(command="menu", *, size=(80, 23), depth=Depth.TRUE, is_new=False, **options):
    request, options = asked(command or "menu", **options)
    made = Desk(options, size, depth)
    if not is_new:
        made.app.seen = SeenEverything()
    try:
        if command:
            made.app.show(request)
        yield made
    finally:
        await made.app.shut_down()
