"""Lines out and lines in, with nothing drawn and no cursor moved."""

import asyncio
import shutil
import textwrap
from collections.abc import Sequence
from itertools import zip_longest
from typing import Protocol, TextIO, TypeVar

from cli.plain.lists import how_to_pick, numbered, place_meant, sentence
from untrusted.text import clean

T = TypeVar("T")

_TYPED_AHEAD_SECONDS = 0.03
"""Time enough for a line that the terminal already holds to reach us."""

QUITTING = ("quit", "exit", "q")
WAYS_OUT = (*QUITTING, "back")
_ONCE_MORE = ("again", "help", "?")


class LineSource(Protocol):
    async def read(self) -> str | None: ...


class Console:
    def __init__(self, lines: LineSource, output: TextIO, *, live: bool, wraps: bool = False) -> None:
        self.live = live
        """A person is typing. Otherwise the input is a pipe, whose answers wait for their questions."""
        self._wraps = wraps
        self._lines = lines
        self._output = output
        self._coming: asyncio.Future[str | None] | None = None

    def say(self, *lines: str) -> None:
        if self._wraps:
            columns = shutil.get_terminal_size().columns
            lines = tuple(_wrapped(line, columns) for text in lines for line in text.split("\n"))
        if lines:
            print(*lines, sep="\n", file=self._output, flush=True)

    def coming_line(self) -> "asyncio.Future[str | None]":
        """It is done once `read` would not have to wait. Awaiting it does not use up the line."""
        if self._coming is None:
            self._coming = asyncio.create_task(self._lines.read())
        return self._coming

    def interrupt(self, error: BaseException) -> None:
        """Whoever waits for a line gets this error in its place."""
        self.coming_line().cancel()
        self._coming = asyncio.get_running_loop().create_future()
        self._coming.set_exception(error)

    async def read(self) -> str:
        """The next line. Raises EOFError at the end of input."""
        await asyncio.wait([self.coming_line()])
        line = self.coming_line().result()
        if line is None:
            raise EOFError
        self._coming = None
        return clean(line)

    async def hears_a_line_within(self, seconds: float) -> bool:
        """Whether a person types one by then. It is left to be read."""
        if self.live:
            await asyncio.wait([self.coming_line()], timeout=seconds)
        return self.live and self.coming_line().done()

    async def spare_lines(self) -> list[str]:
        """What a person typed before the question that is about to be put, and so cannot answer it."""
        spare = []
        while (
            await self.hears_a_line_within(_TYPED_AHEAD_SECONDS) and self.coming_line().result() is not None
        ):
            spare.append(await self.read())
        return spare

    async def ask(self, *question: str) -> str:
        await self.spare_lines()
        self.say(*question)
        return await self.read()

    async def pick(
        self,
        question: str,
        choices: Sequence[tuple[str, T]],
        way_out: str = "Go back",
        notes: Sequence[str] = (),
        afresh: T | None = None,
    ) -> T | None:
        """What the chosen label stands for, or None for the way out. Each note is read after its label.

        For a list that may have changed, `afresh` is what a wish to hear it again stands for.
        """
        labels = [*(label for label, _ in choices), way_out]
        lines = (
            f"{line} {sentence(note)}" if note else line
            for line, note in zip_longest(numbered(labels), notes)
        )
        listing = ["", question, *lines]
        answer = await self.ask(*listing)
        while (place := place_meant(answer, labels)) is None and answer.lower() not in WAYS_OUT:
            if afresh and answer.lower() in _ONCE_MORE:
                return afresh
            answer = await self.ask(*listing if answer.lower() in _ONCE_MORE else [how_to_pick(labels)])
        return None if place is None or place == len(choices) else choices[place][1]


def _wrapped(line: str, columns: int) -> str:
    """A terminal would break it in the middle of a word. Commands, which have no stop, stay whole."""
    if not line.endswith((".", "!", "?")):
        return line
    return textwrap.fill(line, max(columns - 1, 1), break_long_words=False, break_on_hyphens=False)
