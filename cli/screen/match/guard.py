"""Keeps an Enter that was meant for the last question from answering the next."""

from collections.abc import Callable
from math import inf

CONFIRMING_KEYS = ("enter", "space", "click")
_PAUSE_BETWEEN_KEYS = 0.3
_TIME_TO_SEE = 0.15


class SpareKeyGuard:
    """A new question takes a confirming key only after a pause, or after some other key."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._last_confirm = -inf
        self._asked: float | None = None

    def new_question(self) -> None:
        self._asked = self._clock()

    def is_spare(self, key: str) -> bool:
        """Every key must be shown to the guard, whatever else it is used for."""
        now = self._clock()
        if key in CONFIRMING_KEYS:
            pause, self._last_confirm = now - self._last_confirm, now
            if self._asked is not None and (pause < _PAUSE_BETWEEN_KEYS or now - self._asked < _TIME_TO_SEE):
                return True
        self._asked = None
        return False
