"""A spectator's ticket: the command, and the link with its QR code where a page is known."""

from cli.app import page_links
from cli.app.command_text import watch_command
from cli.screen.app import App
from cli.screen.dialogs import Notice
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import Text, wrap
from cli.screen.outline import Block, Button, Outline, Paragraph
from cli.screen.page import Page
from cli.screen.widgets.qr import draw_with_link, qr_pictures
from netplay.events import Started

_HEADING = "A ticket to watch"
_MAY = "can watch the match, but cannot play in it or read the chat"
_COPIED = "It is on your clipboard, if this window allows that."


def show_ticket(app: App, started: Started) -> None:
    command, link = watch_command(started.ticket or "", started.relay_urls), page_links.watch_link(started)
    app.device.copy(link or command)
    words = f"Whoever runs this {_MAY}."
    app.open(
        TicketPage(app, link, command)
        if link
        else Notice(app, _HEADING, f"{words}\n\n{command}\n\n{_COPIED}")
    )


class TicketPage(Page):
    def __init__(self, app: App, link: str, command: str) -> None:
        super().__init__(app)
        self.link, self.command = link, command

    def draw(self, window: Region) -> None:
        self.draw_header(window.row(0), _HEADING)
        self.draw_footer(window.row(-1))
        body = window.inset(1, 1)
        column, lacks_the_link = draw_with_link(body, self.link, is_dark=self.app.theme.dark)
        paragraphs: list[Text] = [
            f"Whoever opens this link {_MAY}. {_COPIED}",
            *[[(self.link, "key")]] * lacks_the_link,
            [("In a terminal they type  ", "muted"), (self.command, "strong")],
            *[[("A larger window shows a QR code too.", "muted")]]
            * (column is body and not body.canvas.ascii),
        ]
        room = column.width - 1
        y = max(0, (column.height - sum(len(wrap(text, room)) + 1 for text in paragraphs)) // 2)
        for text in paragraphs:
            y = column.part(0, 0, room).paragraph(y, text, align="centre") + 1

    def outline(self) -> Outline:
        body: list[Block] = [
            Paragraph(f"Whoever opens this link {_MAY}.", "centred"),
            *qr_pictures(self.link),
            Paragraph(self.link, "verbatim"),
            Paragraph([("In a terminal they type", "muted")], "centred"),
            Paragraph(self.command, "verbatim"),
        ]
        return Outline(_HEADING, body, [Button("Copy the link", lambda: self.app.device.copy(self.link))])

    def press(self, key: str) -> None:
        super().press("escape" if key == "enter" else key)
