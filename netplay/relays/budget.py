"""The idle budget: relays are a gift, so a quiet game sends each one message per gap on average. No I/O."""

from math import inf

from netplay.relays.dialect import IdlePolicy

_BURST_PACE = 40
"""How many times faster than the budget's rate savings may be spent."""


class IdleBudget:
    """One relay's, for all tables. Those out of view spend only what the rest has left unused.

    A probe cannot wait, so it borrows, and idle messages are dropped until the debt is paid.
    """

    def __init__(self, policy: IdlePolicy, now: float) -> None:
        self._gap, self._most_saved = policy.idle_gap, policy.most_saved * policy.idle_gap
        self._paid_until = now
        self._all_paid_until = self._last_idle = self._last_spare = -inf

    def charge(self, now: float) -> None:
        self._paid_until = max(self._paid_until, now - self._gap) + self._gap
        self._draw_on_savings(now)

    def admit_idle(self, now: float) -> bool:
        if now < max(self._paid_until, self._last_idle + self._gap):
            return False
        self._last_idle = now
        self.charge(now)
        return True

    @property
    def spare_at(self) -> float:
        """When a table that is out of view may next send."""
        return max(self._all_paid_until + self._gap, self._last_spare + self._gap / _BURST_PACE)

    def spend_spare(self, now: float) -> None:
        self._last_spare = now
        self._draw_on_savings(now)

    def _draw_on_savings(self, now: float) -> None:
        self._all_paid_until = max(self._all_paid_until, now - self._most_saved) + self._gap
