"""What has happened in the match so far, and what has been said. Chat is always set apart."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from cli.app.table.notices import Tone
from netplay.events import Chatted

_CHAT_IN_VIEW = 3


@dataclass(slots=True, eq=False)
class Chapter:
    """The sentences of one step, one remark about the table, or one line of chat."""

    sentences: list[str] = field(default_factory=list)
    tone: Tone = Tone.PLAIN
    speaker: int | None = None
    """The seat, for chat."""
    is_waiting: bool = False
    """Chat of mine that the rival has yet to get."""


class Story:
    def __init__(self, names: tuple[str, ...]) -> None:
        self.names = names
        self._step = Chapter()
        self._chapters = [self._step]

    @property
    def chapters(self) -> list[Chapter]:
        return [chapter for chapter in self._chapters if chapter.sentences]

    @property
    def last_lines(self) -> list[Chapter]:
        """Of chat."""
        return [chapter for chapter in self._chapters if chapter.speaker is not None][-_CHAT_IN_VIEW:]

    def begin_step(self, tone: Tone = Tone.PLAIN) -> None:
        self._step = Chapter(tone=tone)
        self._chapters.append(self._step)

    def forget_step(self) -> None:
        self._step.sentences.clear()

    def tell(self, lines: Iterable[str]) -> None:
        self._step.sentences += lines

    def remark(self, chapter: Chapter) -> None:
        """Something about the table that belongs to no step."""
        self._chapters.append(chapter)

    def quote(self, line: Chatted) -> None:
        self._chapters.append(Chapter([line.text], speaker=line.seat, is_waiting=line.waiting))

    def mark_waiting(self, seat: int, count: int) -> None:
        """So many of the seat's latest lines are not delivered, and the others are."""
        for n, line in enumerate(chapter for chapter in reversed(self._chapters) if chapter.speaker == seat):
            line.is_waiting = n < count
