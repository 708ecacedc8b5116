"""The seam for slow work: a bot's move, a hint, a review. None of it may hold up the screen or the relays."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol, TypeAlias, TypeVar

from netplay.seam import Seam

T = TypeVar("T")
Progress: TypeAlias = Callable[[int, int], None]
"""Takes how much is done, and the total."""


class Thinker(Protocol):
    async def run(self, job: Callable[..., T], progress: Progress | None) -> T:
        """Gives `job()`, or `job(progress=...)` if progress is wanted, which is reported on the event loop.

        The job and its result can be pickled, so it may run in another interpreter.
        """


class ThreadThinker:
    """A computer's thinker. A job stops at its next report once it is cancelled, or `progress` has raised."""

    async def run(self, job: Callable[..., T], progress: Progress | None) -> T:
        if progress is None:
            return await asyncio.to_thread(job)
        loop = asyncio.get_running_loop()
        stop: BaseException | None = None

        def tell(done: int, total: int) -> None:
            nonlocal stop
            try:
                if not stop:
                    progress(done, total)
            except Exception as error:
                stop = error

        def report(done: int, total: int) -> None:
            if stop:
                raise stop
            loop.call_soon_threadsafe(tell, done, total)

        try:
            return await asyncio.to_thread(job, progress=report)
        finally:
            stop = asyncio.CancelledError()


thinker: Seam[Thinker] = Seam(ThreadThinker)


async def think(function: Callable[..., T], *arguments: Any, progress: Progress | None = None) -> T:
    """Calls a module-level function off the event loop. Its arguments and result must be picklable."""
    return await thinker().run(partial(function, *arguments), progress)
