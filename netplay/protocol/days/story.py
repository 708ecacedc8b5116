"""Tells a match over days: at once as far as I have seen it, and step by step from there."""

from collections.abc import Callable
from dataclasses import replace

from netplay.events import Stepped
from netplay.protocol.core.session import Session
from netplay.protocol.days.lines import Lines
from netplay.protocol.format.codec import Record
from netplay.protocol.format.mail_records import Line, Viewed
from netplay.protocol.match.seat_state import SeatState


class Story:
    def __init__(
        self,
        session: Session,
        seat: int,
        seat_state: SeatState,
        lines: Lines,
        keep: Callable[[Record], bytes],
    ) -> None:
        self._session, self._seat, self._lines, self._keep = session, seat, lines, keep
        saved = seat_state.last_pending(Viewed)
        self._saved = self._viewed = saved.message if saved else Viewed(0, 0)
        self._seen_lines = set(list(lines.all)[: self._viewed.lines])
        self._untold: list[Stepped | Line] = [*seat_state.past, *lines.all]
        self._steps = 0

    def add(self, item: Stepped | Line) -> None:
        self._untold.append(item)

    def skip_to(self, steps: int) -> None:
        self._viewed = self._viewed._replace(steps=max(self._viewed.steps, steps))

    def tell(self) -> None:
        for item in sorted(self._untold, key=_place):
            if isinstance(item, Line):
                is_old = item in self._seen_lines or item.seat == self._seat
                self._session.show(self._lines.told(item, catching_up=is_old))
            else:
                self._steps = item.n + 1
                self._session.show(replace(item, catching_up=item.n < self._viewed.steps))
        self._untold.clear()
        if self._session.in_view:
            self._viewed = Viewed(self._steps, len(self._lines.all))
        if self._viewed != self._saved:
            self._saved = self._viewed
            self._keep(self._viewed)


def _place(item: Stepped | Line) -> tuple[int, bool, int]:
    return (item.place, False, item.counter) if isinstance(item, Line) else (item.n, True, 0)
