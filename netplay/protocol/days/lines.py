"""Chat over days. Any of a player's devices may say a line, so lines are merged as a set, not counted off."""

from collections.abc import Callable, Iterable

from netplay.events import Chatted, Warned
from netplay.protocol.core.effects import SavePending
from netplay.protocol.core.session import Session
from netplay.protocol.format import limits
from netplay.protocol.format.codec import Record, Signed
from netplay.protocol.format.envelope import batch
from netplay.protocol.format.mail_records import Line, LineDelivered
from netplay.protocol.match.seat_state import SeatState
from netplay.trouble import Kind
from untrusted.text import clean

_MOST_WAITING, _MOST_HEARD, _MOST_KEPT = 20, 64, 5000
_WAITING_BYTES, _RECENT_BYTES = 6000, 2000


class Lines:
    def __init__(
        self, session: Session, seat: int, seat_state: SeatState, keep: Callable[[Record], bytes]
    ) -> None:
        self._session, self._seat, self._keep = session, seat, keep
        self.all = {line.message: line.raw for line in seat_state.all_pending(Line)}
        """In the order that they were saved."""
        self._delivered = {note.message.counter for note in seat_state.all_pending(LineDelivered)}

    @property
    def waiting(self) -> list[Line]:
        return sorted(line for line in self.all if line.seat == self._seat and not self._is_delivered(line))

    @property
    def heard(self) -> tuple[int, ...]:
        return tuple(sorted([line.counter for line in self.all if line.seat != self._seat][-_MOST_HEARD:]))

    @property
    def to_leave(self) -> list[bytes]:
        """What the rival lacks, and then the latest lines of both, for a second device."""
        recent = [self.all[line] for line in sorted(self.all, key=_when, reverse=True)]
        waiting = batch([self.all[line] for line in self.waiting], 0, _WAITING_BYTES)
        return list(dict.fromkeys(waiting + batch(recent, 0, _RECENT_BYTES)[::-1]))

    def say(self, text: str, place: int) -> None:
        if not (text := clean(text, limits.CHAT_CHARACTERS)):
            return
        if len(self.waiting) >= _MOST_WAITING:
            full = f"{_MOST_WAITING} lines are waiting already. Say it again once your rival has been here"
            self._session.show(Warned(Kind.SLOW_DOWN, f"That line was not sent: {full}."))
            return
        last = max((line.counter for line in self.all if line.seat == self._seat), default=0)
        line = Line(self._seat, max(int(self._session.date() * 1000), last + 1), place, text)
        self.all[line] = self._keep(line)
        self._session.show(self.told(line))

    def hear(self, signed: Signed[Line]) -> bool:
        """Whether it is new. Its signature has been checked."""
        line = signed.message
        if line in self.all or len(self.all) >= _MOST_KEPT or len(line.text) > limits.CHAT_CHARACTERS:
            return False
        self.all[line] = signed.raw
        self._session.effects.saves.append(SavePending(signed.raw))
        return True

    def mark_delivered(self, counters: Iterable[int]) -> None:
        for counter in sorted({line.counter for line in self.waiting}.intersection(counters)):
            self._delivered.add(counter)
            self._keep(LineDelivered(counter))

    def told(self, line: Line, *, catching_up: bool = False) -> Chatted:
        is_waiting = line.seat == self._seat and not self._is_delivered(line)
        return Chatted(line.seat, clean(line.text, limits.CHAT_CHARACTERS), is_waiting, catching_up)

    def _is_delivered(self, line: Line) -> bool:
        return line.counter in self._delivered


def _when(line: Line) -> tuple[int, int]:
    return line.place, line.counter
