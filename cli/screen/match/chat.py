"""The line in which a word to the rival is typed. Play goes on above it."""

from collections.abc import Sequence

from cli.app.chat_drafts import ChatDrafts
from cli.screen.app import App
from cli.screen.draw.canvas import Region
from cli.screen.layout import WIDE
from cli.screen.legend import KeyHelp
from cli.screen.screen import Screen
from cli.screen.widgets.field import Field
from netplay.protocol.format.limits import CHAT_CHARACTERS


class ChatLine(Screen):
    takes_text = is_dialog = True
    dims_the_rest = False

    def __init__(self, app: App, drafts: ChatDrafts) -> None:
        super().__init__(app)
        self._drafts = drafts
        self._field = Field(CHAT_CHARACTERS)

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
