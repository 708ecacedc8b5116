"""The two users of plain mode: a script in a pipe, and a person at a terminal."""

import asyncio
import io
from contextlib import asynccontextmanager, redirect_stdout, suppress

from cli.app import settings
from cli.plain.commands import perform
from cli.plain.console import Console
from cli.plain.context import Context
from tests.cli.asking import asked


class Script:
    def __init__(self, lines):
        self.lines = iter(lines)

    async def read(self):
        return next(self.lines, None)


def _perform(console, **values):
    request, options = asked(**values)
    return Context(console, options, perform).run(request)


async def piped(lines, **options):
    """All that is printed."""
    with redirect_stdout(io.StringIO()) as output, suppress(EOFError):
        await _perform(Console(Script(lines), output, live=False), **options)
    return output.getvalue()


class Person:
    def __init__(self):
        self.heard = ""
        self._heeded = 0
        self._typed = asyncio.Queue()
        self._news = asyncio.Event()

    def types(self, *lines):
        for line in lines:
            self._typed.put_nowait(line)

    async def hears(self, words):
        """Waits for the words, and gives all that was new up to the end of their line."""
        async with asyncio.timeout(40):
            while (at := self.heard.find(words, self._heeded)) < 0:
                self._news.clear()
                await self._news.wait()
        start, self._heeded = self._heeded, self.heard.index("\n", at)
        return self.heard[start : self._heeded]

    async def has_left(self):
        await asyncio.wait_for(self.running, 40)

    async def read(self):
        return await self._typed.get()

    def write(self, text):
        self.heard += text

    def flush(self):
        self._news.set()


@asynccontextmanager
async def at_a_terminal(*, live=True, is_new=False, **options):
    """Git Bash gives a person a pipe for a terminal: that is `live=False`."""
    if not is_new:
        settings.change("tips", False)
        settings.change("name", settings.load()[0].name)
    person = Person()
    running = person.running = asyncio.create_task(_perform(Console(person, person, live=live), **options))
    try:
        yield person
    finally:
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running
