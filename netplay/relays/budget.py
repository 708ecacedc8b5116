"""The idle budget: relays are a gift, so a quiet game sends each one message per gap at most. No I/O."""

from math import inf


class IdleBudget:
    """A probe cannot wait, so it borrows, and idle messages are dropped until the debt is paid."""

    def __init__(self, gap: float, now: float) -> None:
        self._gap = gap
        self._paid_until = now
        self._last_idle = -inf

    def charge(self, now: float) -> None:
        self._paid_until = max(self._paid_until, now - self._gap) + self._gap

    def admit_idle(self, now: float) -> bool:
        if now < max(self._paid_until, self._last_idle + self._gap):
            return False
        self._last_idle = now
        self.charge(now)
        return True
