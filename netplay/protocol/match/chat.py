"""Chat. A line is signed, saved in the private file and repeated until it is seen.

It is never in the log, and never reaches a spectator.
"""

from collections import deque
from collections.abc import Iterator
from typing import Any

from netplay.events import Chatted, Stepped, Warned
from netplay.protocol.core import announce
from netplay.protocol.core.effects import SavePending
from netplay.protocol.core.session import Session
from netplay.protocol.core.timers import RateLimit
from netplay.protocol.format import codec, limits
from netplay.protocol.format.codec import Signed
from netplay.protocol.format.envelope import batch
from netplay.protocol.format.messages import Chat, ChatDelivered, ChatPlace
from netplay.protocol.match.channel import Channel
from netplay.protocol.match.seat_state import SeatState
from netplay.trouble import Kind
from untrusted.text import clean

_BURST = 5
_BYTES_AT_ONCE = 1000
_BYTES_IN_A_LETTER = 8000


class Conversation:
    """One player's end of the chat. Each line reaches the rival once and in order, across any restart."""

    def __init__(self, session: Session, channel: Channel, seat_state: SeatState) -> None:
        self._session, self._channel = session, channel
        self._lines = seat_state.all_pending(Chat)
        self._place = -1
        theirs = [line.message.counter for line in self._lines if line.message.seat == channel.rival]
        self.seen = max(theirs, default=0)
        """The counter of the rival's last line."""
        self._delivered = 0
        # Looser than the writer's limit, since a relay can bunch lines up.
        self._reading_limit = RateLimit(session, per_second=1, burst=3 * _BURST)
        self._limit = RateLimit(session, per_second=1, burst=_BURST)
        self.waiting = deque(line for line in self._lines if line.message.seat == channel.seat)
        """My lines that the rival has not confirmed, the oldest first."""
        if delivered := seat_state.last_pending(ChatDelivered):
            self._forget_up_to(delivered.message.counter)

    @property
    def next_to_send(self) -> list[bytes]:
        return batch([line.raw for line in self.waiting], 0, _BYTES_AT_ONCE)

    @property
    def to_leave(self) -> list[bytes]:
        return batch([line.raw for line in self.waiting], 0, _BYTES_IN_A_LETTER)

    def retell(self, seat_state: SeatState) -> Iterator[Stepped | Chatted]:
        """The match so far, with the latest lines among its steps where they were said."""
        steps, place = deque(announce.caught_up(seat_state.past)), 0
        kept = self._lines[-limits.CHAT_LINES_KEPT :] if self._channel.is_resumed else []
        for saved in seat_state.pending:
            if isinstance(saved.message, ChatPlace):
                place = saved.message.number
            elif saved in kept and (text := clean(saved.message.text, limits.CHAT_CHARACTERS)):
                while steps and steps[0].n < place:
                    yield steps.popleft()
                yield Chatted(saved.message.seat, text, waiting=saved in self.waiting, catching_up=True)
        yield from steps

    def say(self, text: str) -> None:
        if not (text := clean(text, limits.CHAT_CHARACTERS)):
            return
        if refusal := self._reason_to_refuse():
            self._session.show(Warned(Kind.SLOW_DOWN, f"That line was not sent: {refusal}."))
            return
        line = self._channel.sign(Chat(self._channel.seat, self._channel.count(), text))
        self.waiting.append(line)
        self._keep(line)
        self._session.show(Chatted(self._channel.seat, text, waiting=not self._session.rival_present))

    def _reason_to_refuse(self) -> str | None:
        if len(self.waiting) >= limits.CHAT_LINES_KEPT:
            return f"{len(self.waiting)} lines are waiting already. Say it again once your rival is back"
        return None if self._limit.allows() else "it came too soon. Say it again in a moment"

    def hear(self, line: Signed[Chat], *, is_by_mail: bool = False) -> None:
        """Shows a line once. One that comes too fast is left for its next repeat."""
        seat, counter, text = line.message
        if counter <= self.seen:
            return
        if not (is_by_mail or self._reading_limit.allows()):
            self._session.dropped["chat over the limit"] += 1
            return
        self.seen = counter
        self._keep(codec.with_signature(Chat(seat, counter, text[: limits.CHAT_CHARACTERS]), line.signature))
        if text := clean(text, limits.CHAT_CHARACTERS):
            self._session.show(Chatted(seat, text))

    def mark_delivered(self, counter: int) -> None:
        if self.waiting and self.waiting[0].message.counter <= counter:
            self._forget_up_to(counter)
            self._channel.keep(ChatDelivered(self._delivered))

    def carried_into(self, rematch: SeatState) -> SeatState:
        """The conversation goes on under the new keys, with its counters, so no line is lost or repeated."""
        latest = self._lines[-limits.CHAT_LINES_KEPT :]
        kept = [line.message for line in self._lines if line in latest or line in self.waiting]
        pending: list[Signed[Any]] = [
            codec.sign(each, rematch.keys.signer, rematch.ledger.match_id)
            for each in ([*kept, ChatDelivered(self._delivered)] if kept else ())
        ]
        return rematch._replace(is_rematch=True, pending=pending)

    def _keep(self, line: Signed[Chat]) -> None:
        if self._place != self._channel.ledger.next_number:
            self._place = self._channel.ledger.next_number
            self._channel.keep(ChatPlace(self._place))
        self._lines.append(line)
        self._session.effects.saves.append(SavePending(line.raw))

    def _forget_up_to(self, counter: int) -> None:
        while self.waiting and self.waiting[0].message.counter <= counter:
            self._delivered = self.waiting.popleft().message.counter
