"""Keeps an Enter that was meant for the last question, or for the chat, from playing a move."""

from collections.abc import Callable, Collection
from math import inf

CONFIRMING_KEYS = ("enter", "space", "click")
TOO_FAST = "Not so fast! So that no move is made by accident, pause and then press once."
NOT_PLAYED = "Nothing was played, since letters came before that Enter. Press it again to play."
TIME_TO_SEE_THE_SCORE = 1.0
_PAUSE_BETWEEN_KEYS = 0.3
_TIME_TO_SEE = 0.15
_TAPPING_IS_WARNED, _TAPPING_IS_MEANT = 1.2, 2.5
_SLOWEST_KEY_REPEAT = 0.095
_PAUSE_IN_TYPING = 2.0


class SpareKeyGuard:
    """A new question takes a confirming key only after a pause, or after some other key.

    Tapping that goes on in spite of a warning is let through at last. A key that is held down never is.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._last_confirm = -inf
        self._seen: float | None = None
        """When the new question will have been seen. None once it has had a key."""

    def new_question(self, time_to_see: float = _TIME_TO_SEE) -> None:
        self._seen = self._clock() + time_to_see

    def dialog_closed(self) -> None:
        """The key that closed it may come twice."""
        self._last_confirm = self._clock()
        self._seen = max(self._seen or -inf, self._clock() + _TIME_TO_SEE)

    @property
    def has_held_long(self) -> bool:
        """Someone who taps steadily should hear why nothing happens."""
        return self._seen is not None and self._clock() - self._seen > _TAPPING_IS_WARNED

    def is_spare(self, key: str) -> bool:
        """Every key must be shown to the guard, whatever else it is used for."""
        now = self._clock()
        if key in CONFIRMING_KEYS:
            pause, self._last_confirm = now - self._last_confirm, now
            if self._seen is not None:
                needed = _PAUSE_BETWEEN_KEYS if now < self._seen + _TAPPING_IS_MEANT else _SLOWEST_KEY_REPEAT
                if pause < needed or now < self._seen:
                    return True
        self._seen = None
        return False


class StrayTextGuard:
    """Notices words that are typed at the table, as by someone who takes the chat line to be open.

    They begin with a letter that is no key there. Until a pause, what follows is text too, and no command.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._last_stray: float | None = None

    def note_text(self) -> None:
        self._last_stray = self._clock()

    def forget(self) -> None:
        self._last_stray = None

    def is_text(self, key: str, letters_in_use: Collection[str]) -> bool:
        """Whether the key goes on with such words. An Enter that does is their end, however late it comes."""
        last = self._last_stray
        if key == "enter":
            self.forget()
            return last is not None
        is_typed = len(key) == 1 or key in ("space", "backspace")
        goes_on = is_typed and last is not None and self._clock() - last < _PAUSE_IN_TYPING
        if len(key) == 1 and key.isalpha() and key not in letters_in_use:
            self.note_text()
        elif not goes_on and (not is_typed or key.isdigit() or key in letters_in_use):
            self.forget()
        return goes_on
