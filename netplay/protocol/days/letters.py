"""The letters of one match over days, and the pages of log that they name.

A letter carries the end of its writer's log, and names the full pages before that. A page is named by its
content, so it is written once, either player may put it back, and two histories never share one.
"""

from collections.abc import Sequence
from itertools import islice

from netplay.protocol.core.mailbox import Box
from netplay.protocol.format import codec, crypto
from netplay.protocol.format.codec import Malformed
from netplay.protocol.format.mail_records import PAGE_NAME_BYTES, Letter, Page
from netplay.protocol.match.seat_state import SeatState

_PAGE_BYTES, _MOST_PAGES_SOUGHT = 4000, 16


def page_name(page: bytes) -> bytes:
    return crypto.digest("page", page)[:PAGE_NAME_BYTES]


class Letters:
    def __init__(self, seat: int, seat_state: SeatState) -> None:
        self._seat, self._ledger = seat, seat_state.ledger
        self.boxes = seat_state.letter_boxes(seat)
        self.mine = self.boxes[seat]
        self._pages_secret = crypto.derive(seat_state.players_secret(seat), "pages")
        self.found: dict[bytes, Letter] = {}
        """Relays may keep different ones for a seat, and any of them may be old."""
        self.unread: list[Letter] = []
        self._pages: dict[bytes, Page] = {}
        self._page_boxes: dict[bytes, Box] = {}
        self._my_pages: dict[bytes, bytes] = {}
        self._paged = 0

    def take(self, box: Box, content: bytes) -> None:
        """Raises Malformed."""
        if box not in self.boxes:
            self._pages[page_name(content)] = codec.unpack_as(Page, content)
        elif content not in self.found:
            signed, seat = codec.unpack_signed(content), self.boxes.index(box)
            is_letter = isinstance(signed.message, Letter) and signed.message.seat == seat
            if not (is_letter and self._ledger.is_by(seat, signed, self._ledger.match_id)):
                raise Malformed("it is not this seat's letter")
            self.found[content] = signed.message
            self.unread.append(signed.message)

    def is_sure(self, content: bytes) -> bool:
        return content in self.found and self.found[content].is_sure

    def of(self, seat: int) -> list[Letter]:
        return [letter for letter in self.found.values() if letter.seat == seat]

    @property
    def theirs(self) -> Letter | None:
        """The rival's furthest."""
        return max(reversed(self.of(1 - self._seat)), key=lambda each: (each.held, each.done), default=None)

    def log_in(self, letter: Letter) -> list[bytes] | None:
        """None while a page is missing."""
        if self._lacking(letter):
            return None
        return [*(raw for name in letter.pages for raw in self._pages[name].records), *letter.records]

    @property
    def missing_pages(self) -> list[Box]:
        lacking = (name for letter in self.unread for name in self._lacking(letter)[:_MOST_PAGES_SOUGHT])
        return [self.page_box(name) for name in islice(lacking, 2 * _MOST_PAGES_SOUGHT)]

    def my_log(self) -> tuple[dict[bytes, bytes], Sequence[bytes]]:
        """My full pages by their names, and the records after them."""
        records, size = self._ledger.records, 0
        for end in range(self._paged + 1, len(records) + 1):
            if (size := size + len(records[end - 1])) >= _PAGE_BYTES:
                content = codec.pack(page := Page(tuple(records[self._paged : end])))
                self._pages[page_name(content)], self._my_pages[page_name(content)] = page, content
                self._paged, size = end, 0
        return self._my_pages, records[self._paged :]

    def page_box(self, name: bytes) -> Box:
        return self._page_boxes.setdefault(name, Box(self._pages_secret, name))

    def _lacking(self, letter: Letter) -> list[bytes]:
        self.my_log()
        return [name for name in letter.pages if name not in self._pages]
