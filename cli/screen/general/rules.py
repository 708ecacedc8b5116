"""The rules and every card, from the data that the engine plays by."""

from collections.abc import Sequence
from itertools import accumulate

from cli.screen.app import App
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import Span, Text
from cli.screen.general.reader import READING_WIDTH, Reader, wrapped
from cli.screen.layout import WIDE
from cli.screen.legend import KeyHelp
from cli.screen.screen import LEFT_RIGHT
from cli.screen.widgets.listing import Listing
from cli.words import TITLES, Passage, split_lead, teller_for
from engine import Game

_CONTENTS_WIDTH = 24


class RulesScreen(Reader):
    def __init__(self, app: App, game: Game) -> None:
        self._passages = teller_for(game, [""] * game.seats).rules(game)
        paragraphs = [paragraph for passage in self._passages for paragraph in _paragraphs(passage)]
        super().__init__(app, f"Rules of {TITLES[game.name]}", paragraphs)
        self._contents = Listing(len(self._passages), self._go_to)
        self._starts = [0] * len(self._passages)
        self._laid_out: tuple[int, list[list[Span]]] = (0, [])

    def draw_text(self, region: Region) -> None:
        if region.canvas.width < WIDE:
            self.scroller.draw(region, self._lines(region.width - 2))
            return
        whole = region.centred(_CONTENTS_WIDTH + 2 + READING_WIDTH, region.height)
        column = whole.part(_CONTENTS_WIDTH + 2, 0)
        self.scroller.draw(column, self._lines(column.width - 2))
        for n, row in self._contents.rows(whole.part(0, 0, _CONTENTS_WIDTH).fill("panel")):
            row.line(0, self._passages[n].heading)

    def _lines(self, room: int) -> list[list[Span]]:
        if self._laid_out[0] != room:
            passages = [wrapped(_paragraphs(passage), room) for passage in self._passages]
            self._starts = [0, *accumulate(map(len, passages))][:-1]
            self._laid_out = room, [line for passage in passages for line in passage]
        return self._laid_out[1]

    def keys(self) -> Sequence[KeyHelp]:
        return [*super().keys(), KeyHelp(LEFT_RIGHT, "section")]

    def press(self, key: str) -> None:
        if key in ("left", "right"):
            self._contents.press("up" if key == "left" else "down")
            self._go_to(self._contents.index)
        else:
            super().press(key)
            self._follow_the_text()

    def scroll(self, by: int) -> None:
        super().scroll(by)
        self._follow_the_text()

    def _go_to(self, n: int) -> None:
        self.scroller.move_to(self._starts[n])

    def _follow_the_text(self) -> None:
        self._contents.move_to(sum(start <= self.scroller.top for start in self._starts) - 1)


def _paragraphs(passage: Passage) -> list[Text]:
    return [[(passage.heading, "title")], *(p for text in passage.paragraphs for p in (_with_lead(text), ""))]


def _with_lead(paragraph: str) -> Text:
    lead, rest = split_lead(paragraph)
    return [(lead, "strong"), rest] if lead else paragraph
