"""Small boxes over a screen: a notice, a question, a line to type."""

from collections.abc import Sequence

from cli.app.prompts import Ask, Message, Option, Question
from cli.screen.app import App
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import width, wrap
from cli.screen.layout import WIDE
from cli.screen.legend import KeyHelp
from cli.screen.scenery import draw_cave
from cli.screen.screen import UP_DOWN, Screen, shortcuts
from cli.screen.widgets.buttons import Buttons
from cli.screen.widgets.field import Field
from cli.screen.widgets.listing import Listing
from cli.screen.widgets.scroller import Scroller
from cli.words import Choice
from netplay.trouble import Trouble


class Dialog(Screen):
    is_dialog = True

    def room(self, window: Region, wanted: int) -> int:
        """The columns that there are for its text."""
        return min(wanted, window.width - 2 * _margin(window))

    def draw_frame(self, window: Region, title: str, columns: int, rows: int, ink: str = "title") -> Region:
        """A box round so much room, or what there is. A click outside it closes it."""
        window.on_click(lambda: self.press("escape"))
        outside = window.part(0, 1).centred(columns + 2 * _margin(window), rows + 5).fill("panel")
        outside.on_click(lambda: None)
        inside = outside.box(ink, title=[(title, ink)]).inset(_margin(window) - 1)
        self.draw_keys(inside.row(-1), self.keys())
        return inside.part(0, 1, height=inside.height - 3)


def _margin(window: Region) -> int:
    return 3 if window.width >= WIDE else 2


class Notice(Dialog):
    def __init__(self, app: App, message: Message) -> None:
        super().__init__(app)
        self.heading, self.message, self._ink = message.heading, message.text, message.tone
        self._options = message.options
        self._scroller = Scroller()

    def draw(self, window: Region) -> None:
        room = self.room(window, 74)
        lines = [line for part in self.message.splitlines() for line in wrap(part, room - 2) or [[]]]
        self._scroller.draw(self.draw_frame(window, self.heading, room, len(lines), self._ink), lines)

    def keys(self) -> Sequence[KeyHelp]:
        return [KeyHelp("Enter", "close"), *shortcuts(self._options)]

    def press(self, key: str) -> None:
        if not (self.take_shortcut(key, self._options) or self._scroller.press(key)):
            super().press("escape" if key == "enter" else key)


class OptionRow:
    """Options as a row of buttons, on a screen that has other uses for most keys."""

    def __init__(self, app: App, options: Sequence[Option]) -> None:
        self._app, self.options = app, options
        self._buttons = Buttons([Choice(option.label, option.label) for option in options])

    @property
    def width(self) -> int:
        return sum(width(option.label) + 5 for option in self.options) - 1

    def press(self, key: str) -> bool:
        """Whether the key was one of theirs."""
        is_theirs = key in ("left", "right", "enter") or key.isdigit()
        if is_theirs:
            self.take(self._buttons.press(key))
        return is_theirs

    def take(self, label: str | None) -> None:
        for option in self.options:
            if option.label == label:
                self._app.show(option.act())

    def draw(self, row: Region) -> None:
        self._buttons.draw_row(row)


class ChoiceDialog(Dialog):
    def __init__(self, app: App, question: Question) -> None:
        super().__init__(app)
        self._heading, self._text, self._answers = question.heading, question.text, question.answers
        self._listing = Listing(len(self._answers), self._answer)

    def draw(self, window: Region) -> None:
        room = self.room(window, 52)
        rows = len(wrap(self._text, room)) + bool(self._text)
        inside = self.draw_frame(window, self._heading, room, rows + len(self._answers))
        inside.paragraph(0, self._text)
        for n, row in self._listing.rows(inside.part(0, rows)):
            row.line(0, self._answers[n].label)

    def keys(self) -> Sequence[KeyHelp]:
        return [KeyHelp(UP_DOWN, "choose"), KeyHelp("Enter", "confirm"), KeyHelp("Esc", "back")]

    def press(self, key: str) -> None:
        if not self._listing.press(key):
            super().press(key)

    def _answer(self, n: int) -> None:
        self.close_after(self._answers[n].act)


class TextDialog(Dialog):
    takes_text = True

    def __init__(self, app: App, ask: Ask) -> None:
        super().__init__(app)
        self.ask, self._heading, self._text = ask, ask.heading, ask.text
        self._field = Field(ask.limit, ask.suggestion)
        self._refusal = ""

    def draw(self, window: Region) -> None:
        if self is self.app.screens[0]:
            draw_cave(window)
        room = self.room(window, 64)
        rows = len(wrap(self._text, room))
        refusal_rows = len(wrap(self._refusal, room))
        inside = self.draw_frame(window, self._heading, room, rows + 2 + refusal_rows)
        inside.paragraph(0, self._text)
        self._field.draw(inside.row(rows + 1))
        inside.paragraph(rows + 2, self._refusal, "danger")

    def keys(self) -> Sequence[KeyHelp]:
        return [KeyHelp("Enter", "done"), KeyHelp("Esc", "back")]

    def press(self, key: str) -> None:
        self._refusal = ""
        if key == "escape":
            self.close()
        elif key == "enter":
            self._submit()
        else:
            self._field.press(key)

    def paste(self, text: str) -> None:
        self._field.paste(text)

    def _submit(self) -> None:
        try:
            shown = self.ask.accept(self._field.text.strip())
        except Trouble as trouble:
            self._refusal = self.app.explain(trouble).text
            return
        try:
            self.app.show(shown)
        except Trouble as trouble:
            self.app.report(trouble, ending=None if self.ask.is_an_invitation else self)
        if not self.ask.is_an_invitation:
            self.app.withdraw(self)
