"""A ticket or an invitation: the command, and the link with its QR code where a page is known."""

from cli.app.prompts import Message
from cli.app.table.actions import Sharing
from cli.screen.app import App
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import Text, wrap
from cli.screen.screen import Screen
from cli.screen.widgets.qr import draw_with_link

_COPIED = "It is on your clipboard, if this window allows that."


def show_sharing(app: App, shared: Sharing) -> None:
    app.device.copy(shared.link or shared.command)
    words = f"{shared.purpose} with this command. {shared.limit}\n\n{shared.command}\n\n{_COPIED}"
    if shared.link:
        app.open(SharingScreen(app, shared, shared.link))
    else:
        app.show(Message(shared.heading, words))


class SharingScreen(Screen):
    def __init__(self, app: App, shared: Sharing, link: str) -> None:
        super().__init__(app)
        self.link, self.command, self._heading = link, shared.command, shared.heading
        self._purpose = f"{shared.purpose} with this link. {shared.limit}"

    def draw(self, window: Region) -> None:
        self.draw_header(window.row(0), self._heading)
        self.draw_footer(window.row(-1))
        body = window.inset(1, 1)
        column, lacks_the_link = draw_with_link(body, self.link, is_dark=self.app.theme.dark)
        paragraphs: list[Text] = [
            f"{self._purpose} {_COPIED}",
            *([[(self.link, "key")]] if lacks_the_link else []),
            [("In a terminal they type  ", "muted"), (self.command, "strong")],
        ]
        if column is body and not body.canvas.ascii:
            paragraphs.append([("A larger window shows a QR code too.", "muted")])
        room = column.width - 1
        y = max(0, (column.height - sum(len(wrap(text, room)) + 1 for text in paragraphs)) // 2)
        for text in paragraphs:
            y = column.part(0, 0, room).paragraph(y, text, align="centre") + 1

    def press(self, key: str) -> None:
        super().press("escape" if key == "enter" else key)
