"""A screen of text to scroll through."""

from collections.abc import Sequence

from cli.app import prompts
from cli.screen.app import App
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import Span, Text, with_names_in_colour, wrap
from cli.screen.legend import KeyHelp
from cli.screen.screen import UP_DOWN, Screen, shortcuts
from cli.screen.widgets.scroller import END, Scroller

READING_WIDTH = 100


class Reader(Screen):
    def __init__(
        self, app: App, heading: str, paragraphs: Sequence[Text], from_the_end: bool = False
    ) -> None:
        super().__init__(app)
        self.heading, self.paragraphs = heading, list(paragraphs)
        self.scroller = Scroller(END if from_the_end else 0)

    def draw(self, window: Region) -> None:
        self.draw_header(window.row(0), self.heading)
        self.draw_text(window.inset(2, 2))
        self.draw_footer(window.row(-1))

    def draw_text(self, region: Region) -> None:
        column = region.centred(READING_WIDTH, region.height)
        self.scroller.draw(column, wrapped(self.paragraphs, column.width - 2))

    def keys(self) -> Sequence[KeyHelp]:
        return [KeyHelp(UP_DOWN, "scroll"), KeyHelp("Space", "next page")]

    def press(self, key: str) -> None:
        if not self.scroller.press(key):
            super().press(key)

    def scroll(self, by: int) -> None:
        self.scroller.move(3 * by)


class DocumentScreen(Reader):
    def __init__(self, app: App, document: prompts.Document) -> None:
        paragraphs = [_styled(text, document.names) for text in document.paragraphs]
        super().__init__(app, document.heading, paragraphs)
        self._options = document.options

    def keys(self) -> Sequence[KeyHelp]:
        return [*shortcuts(self._options), *super().keys()]

    def press(self, key: str) -> None:
        if not self.take_shortcut(key, self._options):
            super().press(key)


def _styled(text: str, names: Sequence[str]) -> Text:
    if isinstance(text, prompts.Bar):
        before, length, after = text.parts()
        return f"{before}{glyphs.FULL * length}{after}"
    return [(text, "title")] if isinstance(text, prompts.Heading) else with_names_in_colour(text, names)


def wrapped(paragraphs: Sequence[Text], room: int) -> list[list[Span]]:
    return [line for paragraph in paragraphs for line in wrap(paragraph, room) or [[]]]
