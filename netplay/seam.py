"""A slot for one part that a platform, a front end or a test may swap for its own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

T = TypeVar("T")


class Seam(Generic[T]):
    """Called, it gives the part that `using` has put in, or else the default, which is made on first use."""

    def __init__(self, default: Callable[[], T]) -> None:
        self._default = default
        self._part: T | None = None

    def __call__(self) -> T:
        if self._part is None:
            self._part = self._default()
        return self._part

    @contextmanager
    def using(self, part: T) -> Iterator[None]:
        before, self._part = self._part, part
        try:
            yield
        finally:
            self._part = before
