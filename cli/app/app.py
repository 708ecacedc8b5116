"""What lasts for one run of the game, under any front end for people."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from cli.app import settings
from cli.app.machine import Machine
from cli.app.open_tables import OpenTables
from cli.app.prompts import Message, Next
from cli.app.seen import Seen
from cli.app.setup import Setup
from cli.options import Options
from cli.sound import Cue
from netplay.trouble import Trouble

_PACES = {"slow": 1.6, "normal": 1.0, "fast": 0.5}


class App(ABC):
    """A front end subclasses it, and supplies the ways to reach the player."""

    def __init__(
        self, options: Options, machine: Machine, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.options, self.machine, self.clock = options, machine, clock
        self.tables = OpenTables(self.spawn, clock)
        self.settings, self._complaint = settings.load()
        self.setup, self.seen = Setup.load(), Seen()
        self.has_asked_name = False
        self._tasks: set[asyncio.Task[None]] = set()

    @abstractmethod
    def report(self, trouble: Trouble) -> None: ...

    @abstractmethod
    def fail(self, error: BaseException) -> None:
        """Ends the run with this error."""

    @contextmanager
    def reporting_trouble(self) -> Iterator[None]:
        try:
            yield
        except Trouble as trouble:
            self.report(trouble)

    def explain(self, trouble: Trouble, then: Next = None) -> Message:
        return Message("That did not work", self.machine.wording.explain(trouble), "danger", then=then)

    def redraw(self) -> None:
        """Something has changed without any input."""
        self.machine.redraw()

    # Settings

    def take_complaint(self) -> str | None:
        """What is wrong with the settings file. It is said only once."""
        complaint, self._complaint = self._complaint, None
        return complaint

    def change(self, key: str, value: Any) -> None:
        """If the setting cannot be saved, this raises Trouble, and the change lasts for this run."""
        self.settings = replace(self.settings, **{key: value})
        if key == "remember_friends":
            self.options = replace(self.options, remember_friends=value)
        try:
            settings.change(key, value)
        except Trouble as trouble:
            raise Trouble(trouble.kind, f"{trouble.message} The change lasts until you quit.") from None

    @property
    def pace(self) -> float:
        """How long a second of animation takes; 0 when there is none."""
        return _PACES[self.settings.speed] if self.settings.animation and not self.options.no_animation else 0

    def sound(self, cue: Cue) -> None:
        if self.settings.sound and not self.options.no_sound:
            self.machine.play(cue)

    # Work in the background

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Its Trouble is reported, and any other error ends the run."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._on_done)
        return task

    def _on_done(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, Trouble):
            self.report(error)
        elif error:
            self.fail(error)
        self.redraw()

    async def shut_down(self) -> None:
        await self.tables.close_all()
        await asyncio.gather(*self._tasks, return_exceptions=True)
