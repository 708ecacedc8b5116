"""How long to leave a lost relay alone. No I/O."""

import random

from netplay.relays.faults import Cause

_FIRST_WAIT = 0.25
_LONGEST_WHEN_NEEDED = 5.0
_LONGEST = 60.0
_STEADY = 10.0
_ASKED_TO_STAY_AWAY = {Cause.LOGIN: 30.0, Cause.CLOCK: 30.0, Cause.RATE_LIMIT: 60.0}


class Backoff:
    def __init__(self) -> None:
        self._wait = 0.0

    def after(self, cause: Cause, *, was_up_for: float, needed: bool) -> float:
        """Twice the last wait, less a random part so that a relay's clients do not all return together."""
        last = 0.0 if was_up_for >= _STEADY else self._wait
        self._wait = min(max(last * 2, _FIRST_WAIT), _LONGEST_WHEN_NEEDED if needed else _LONGEST)
        return max(self._wait, _ASKED_TO_STAY_AWAY.get(cause, 0.0)) * random.uniform(0.5, 1.0)
