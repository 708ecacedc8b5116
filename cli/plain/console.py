"""Lines out and lines in, with nothing drawn and no cursor moved."""

import asyncio
from collections.abc import Mapping
from typing import Protocol, TextIO, TypeVar

from engine.text import clean

T = TypeVar("T")

_TYPED_AHEAD_SECONDS = 0.03
"""Time enough for a line that the terminal already holds to reach us."""

_WAYS_OUT = ("quit", "back", "q")


class LineSource(Protocol):
    async def read(self) -> str | None: ...


class Console:
    def __init__(self, lines: LineSource, output: TextIO, *, live: bool) -> None:
        self.live = live
        """A person is typing. Otherwise the input is a script, and is read only to answer a question."""
        self._lines = lines
        self._output = output
        self._coming: asyncio.Task[str | None] | None = None

    def say(self, *lines: str) -> None:
        if lines:
            print(*lines, sep="\n", file=self._output, flush=True)

    def coming_line(self) -> "asyncio.Task[str | None]":
        """Done once `read` would not have to wait. Waiting on it takes nothing away."""
        if self._coming is None:
            self._coming = asyncio.create_task(self._lines.read())
        return self._coming

    async def read(self) -> str:
        """The next line. Raises EOFError at the end of input."""
        line = await asyncio.shield(self.coming_line())
        if line is None:
            raise EOFError
        self._coming = None
        return clean(line)

    async def spare_lines(self) -> list[str]:
        """What a person typed before the question that is about to be put, and so cannot answer it."""
        spare = []
        while self.live:
            coming = self.coming_line()
            await asyncio.wait([coming], timeout=_TYPED_AHEAD_SECONDS)
            if not coming.done() or coming.result() is None:
                break
            spare.append(await self.read())
        return spare

    async def ask(self, *question: str) -> str:
        await self.spare_lines()
        self.say(*question)
        return await self.read()

    async def pick(self, question: str, choices: Mapping[str, T], way_out: str = "Go back") -> T | None:
        """What the chosen label stands for, or None for the way out."""
        labels = [*choices, way_out]
        answer = await self.ask("", question, *numbered(labels))
        while (label := label_meant(answer, labels)) is None and answer.lower() not in _WAYS_OUT:
            answer = await self.ask(f"Type a number from 1 to {len(labels)}.")
        return choices.get(label or way_out)


def numbered(labels: list[str]) -> list[str]:
    return [f"{number}. {sentence(label)}" for number, label in enumerate(labels, 1)]


def sentence(text: str) -> str:
    """Ends in a stop, so that a screen reader pauses."""
    return text if text.endswith((".", "!", "?")) else f"{text}."


def number_in(text: str) -> int | None:
    digits = text.removesuffix(".")
    return int(digits) if digits.isdecimal() and len(digits) < 10 else None


def label_meant(answer: str, labels: list[str]) -> str | None:
    if (number := number_in(answer)) is not None:
        return labels[number - 1] if 1 <= number <= len(labels) else None
    begun = [label for label in labels if answer and label.lower().startswith(answer.lower())]
    return begun[0] if len(begun) == 1 else None
