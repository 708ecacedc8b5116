"""Keeps what I have typed for the chat until the table has taken it."""

from collections import deque
from collections.abc import Callable

from netplay.events import Chatted, TableEvent, Warned
from netplay.protocol.format.limits import CHAT_CHARACTERS
from netplay.trouble import Kind
from untrusted.text import clean


class ChatDrafts:
    """A table answers each line in turn: with `Chatted`, or with a warning to slow down."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self._unanswered: deque[str] = deque()
        self._kept: deque[str] = deque()

    def send(self, text: str) -> None:
        if line := clean(text, CHAT_CHARACTERS).strip():
            self._unanswered.append(line)
            self._say(line)

    def keep(self, text: str) -> None:
        """Half a line, to go on with."""
        if text.strip():
            self._kept.appendleft(text)

    def take(self) -> str:
        """The next line that was kept, or nothing."""
        return self._kept.popleft() if self._kept else ""

    def follow(self, event: TableEvent, my_seat: int | None) -> bool:
        """Whether the event refused a line, which is now kept."""
        match event:
            case Chatted(seat, text, catching_up=False) if seat == my_seat:
                while text in self._unanswered and self._unanswered.popleft() != text:
                    pass  # An earlier line had no match to go to.
            case Warned(Kind.SLOW_DOWN) if self._unanswered:
                self._kept.append(self._unanswered.popleft())
                return True
        return False
