"""The line in which a word to the rival is typed. Play goes on above it."""

from collections.abc import Sequence

from cli.app.chat_drafts import ChatDrafts
from cli.app.table.story import Story
from cli.screen.app import App
from cli.screen.draw.canvas import Region
from cli.screen.layout import WIDE
from cli.screen.legend import KeyHelp
from cli.screen.match.story import text_of
from cli.screen.outline import Block, Outline, Paragraph
from cli.screen.screen import Screen
from cli.screen.widgets.field import Field
from netplay.protocol.format.limits import CHAT_CHARACTERS

_LINES_RECALLED = 3


class ChatLine(Screen):
    takes_text = is_dialog = True
    dims_the_rest = False

    def __init__(self, app: App, drafts: ChatDrafts, story: Story) -> None:
        super().__init__(app)
        self._drafts, self._story = drafts, story
        self._field = Field(CHAT_CHARACTERS, kind="words")

    def opened(self) -> None:
        self._field.set(self._drafts.take())

    def closed(self) -> None:
        self._drafts.keep(self._field.text)

    def draw(self, window: Region) -> None:
        row = window.row(-1).fill("panel")
        row.write(1, 0, "Say", "title")
        edge = row.width - (23 if row.width >= WIDE else 11)
        self._field.draw(row.part(5, 0, edge - 6))
        self.draw_keys(row.part(edge, 0), self.keys())

    def outline(self) -> Outline:
        said = [chapter for chapter in self._story.chapters if chapter.speaker is not None][-_LINES_RECALLED:]
        body: list[Block] = [
            *(Paragraph(text_of(self._story, line)) for line in said),
            self._field.outline("Say"),
        ]
        return Outline("Chat", body, self.key_buttons(), "Close", from_the_end=True)

    def keys(self) -> Sequence[KeyHelp]:
        return [KeyHelp("Enter", "send"), KeyHelp("Esc", "close")]

    def press(self, key: str) -> None:
        if key == "enter":
            self._drafts.send(self._field.text)
            self._field.set("")
        if key in ("enter", "escape"):
            self.close()
        else:
            self._field.press(key)

    def paste(self, text: str) -> None:
        self._field.paste(text)
