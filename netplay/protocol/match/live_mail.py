"""The mail of a live match: what I leave for a rival who is away, and what I find that they left.

Anyone can put an old letter back. So a letter is never a sign of life, a move in one that differs from a move
that I hold is skipped and accuses nobody, and what I sign on a letter's word leaves only by letter.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from netplay.protocol.core.mailbox import Box, Mailbox
from netplay.protocol.core.session import Session
from netplay.protocol.format import codec
from netplay.protocol.format.codec import Malformed, Signed
from netplay.protocol.format.envelope import batch
from netplay.protocol.format.mail_records import LiveLetter
from netplay.protocol.match.channel import Channel, run_of
from netplay.protocol.match.seat_state import SeatState

_RECORDS_BYTES = 8000


class Standing(NamedTuple):
    """What my letter is made from."""

    is_sure: bool
    loose: Sequence[bytes]
    chat_seen: int
    done: bool


class LiveMail:
    def __init__(
        self, session: Session, channel: Channel, seat_state: SeatState, on_change: Callable[[], None]
    ) -> None:
        self._session, self._channel, self._ledger = session, channel, channel.ledger
        self._boxes = seat_state.letter_boxes(channel.seat)
        self.mailbox = Mailbox(session, self._on_found, on_change)
        self._letters: dict[int, Signed[LiveLetter]] = {}
        """The latest from each seat."""
        self._has_news = self._was_read = False
        if channel.is_resumed:  # Until somebody has left, there is no mail.
            self.mailbox.watch(self._boxes)

    @property
    def theirs(self) -> LiveLetter | None:
        found = self._letters.get(self._channel.rival)
        return found.message if found else None

    def take_news(self) -> bool:
        """Whether the letters are worth going through again."""
        is_read = self.mailbox.is_read
        has_news, self._has_news = self._has_news or is_read > self._was_read, False
        self._was_read = is_read
        return has_news

    def read_again_later(self) -> None:
        """At the latest when the rival has gone, since I then leave a letter of my own."""
        self._has_news = True

    def records(self) -> Iterator[Signed[Any]]:
        """My own letter counts too, since it may come from a later copy of my files."""
        for letter in self._letters.values():
            yield from codec.known_records(letter.message.records)

    def loose(self) -> Iterator[Signed[Any]]:
        for letter in self._letters.values():
            yield from codec.known_records(letter.message.loose)

    @property
    def vouches(self) -> bool:
        """The letters show, as a greeting would, that my copy of the match is the latest."""
        ledger = self._ledger
        told = [each.message for each in self._letters.values() if not each.message.is_at_table]
        agree = all(each.held <= ledger.next_number and each.head == ledger.head(each.held) for each in told)
        is_shown = any(each.is_sure or each.seat == self._channel.rival for each in told)
        return self.mailbox.is_read and agree and is_shown

    def keep_up(self, standing: Standing | None, *, is_owed: bool) -> None:
        """With no standing we are both at the table, and any letter of mine must stop vouching."""
        mine = self._letters.get(self._channel.seat)
        if standing:
            self.mailbox.watch(self._boxes)
        if standing or mine:
            letter = self._letter(standing) if standing else LiveLetter(self._channel.seat, 0, True)
            if self.mailbox.is_read and not (mine and mine.message._replace(counter=0) == letter):
                mine = self._channel.sign(letter._replace(counter=self._next_counter(mine)))
                self._letters[self._channel.seat] = mine
            self.mailbox.post({self._boxes[self._channel.seat]: mine.raw if mine else b""}, is_urgent=is_owed)
        self.mailbox.advance()
        self.mailbox.report()

    def clear(self) -> None:
        self.mailbox.post(dict.fromkeys(self._boxes, b""), is_urgent=False)
        self.mailbox.advance()
        self.mailbox.report()

    def _next_counter(self, last: Signed[LiveLetter] | None) -> int:
        """Above this run's number. It is not the channel's, whose counters tell two copies apart."""
        below = max(run_of(self._channel.last_count), last.message.counter if last else 0)
        return max(int(self._session.date() * 1000), below + 1)

    def _letter(self, standing: Standing) -> LiveLetter:
        ledger = self._ledger
        start = self.theirs.held if self.theirs else 0
        records = batch(ledger.records[start:][::-1], 0, _RECORDS_BYTES)[::-1]
        return LiveLetter(
            self._channel.seat,
            0,
            False,
            standing.is_sure,
            ledger.next_number,
            ledger.head(ledger.next_number),
            tuple(records),
            tuple(standing.loose),
            standing.chat_seen,
            standing.done,
        )

    def _on_found(self, box: Box, content: bytes) -> None:
        signed, seat = codec.unpack_signed(content), self._boxes.index(box)
        letter, last = signed.message, self._letters.get(seat)
        if not isinstance(letter, LiveLetter) or letter.seat != seat:
            raise Malformed("it is not this seat's letter")
        is_later = not last or letter.counter > last.message.counter
        if is_later and self._ledger.is_by(seat, signed, self._ledger.match_id):
            codec.known_records((*letter.records, *letter.loose))
            self._letters[seat], self._has_news = signed, True
