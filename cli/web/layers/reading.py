"""What is only read or waited for: a document, the rules, the relays' report, and slow work."""

from collections.abc import Awaitable, Callable

from cli.app.prompts import Bar, Document, Heading, Next, Tiles
from cli.markup.html import Html, el, joined, picture, with_names
from cli.requests import RulesRequest
from cli.web.app import App
from cli.web.layer import Layer
from cli.web.layers.pane import Pane
from cli.words import TITLES, Passage, split_lead, teller_for
from engine import Game
from netplay.thinking import Progress
from netplay.trouble import Trouble

_INKS = {"works": "good", "fails": "danger", "verdict": "summary", "note": ""}


class Reader(Pane):
    def __init__(self, app: App, document: Document) -> None:
        super().__init__(app)
        self._document = document
        self._text = joined(map(self._paragraph, filter(None, document.paragraphs)))

    def _paragraph(self, text: str) -> Html:
        if isinstance(text, Bar):
            before, length, after = text.parts()
            return el("p", "", before, el("span", "plotted", [el("i")] * length) if length else None, after)
        return el("h2" if isinstance(text, Heading) else "p", "", with_names(text, self._document.names))

    def draw(self) -> Html:
        buttons = el("div", "buttons", self.options(self._document.options))
        return self.sheet(self._document.heading, buttons, self._text, kind="prose")

    def again(self) -> Next:
        return self._document


def passage(told: Passage, tag: str = "h2") -> Html:
    return el("section", "", el(tag, "", told.heading), map(_paragraph, told.paragraphs))


def _paragraph(text: str) -> Html:
    lead, rest = split_lead(text)
    return el("p", "", el("b", "", lead), rest) if lead else el("p", "", text)


class Rules(Pane):
    def __init__(self, app: App, game: Game, *, only_cards: bool = False) -> None:
        super().__init__(app)
        self._game, self._only_cards = game, only_cards
        passages = [] if only_cards else teller_for(game, [""] * game.seats).rules(game)
        self._text = joined(map(passage, passages), _gallery(game) if only_cards else None)

    def draw(self) -> Html:
        if self._only_cards:
            return self.sheet("The Race's Tiles", self._text, kind="wide")
        return self.sheet(f"Rules of {TITLES[self._game.name]}", self._text, kind="prose")

    def again(self) -> Next:
        return Tiles() if self._only_cards else RulesRequest(self._game.name)


def _gallery(game: Game) -> Html:
    from cli.markup.race.cards import gallery  # The race is not loaded before it is wanted.
    from engine.race import Race

    assert isinstance(game, Race)
    return gallery(game.cards)


class Doctor(Pane):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._lines: list[Html] = []
        self._task = app.spawn(self._examine())

    async def _examine(self) -> None:
        from cli.relay_report import report  # It brings the relays' code.

        try:
            async for line in report(self.app.options, wording=self.app.machine.wording):
                self._lines.append(el("p", _INKS[line.kind], line.text))
                self.app.redraw()
        except Trouble as trouble:
            self.app.report(trouble, ending=self)

    def draw(self) -> Html:
        again = self.button("Try again", lambda: self.app.replace(self, Doctor(self.app)))
        return self.sheet("Checking the relays", el("div", "", self._lines, role="log"), again, kind="prose")

    def closed(self) -> None:
        self._task.cancel()


class Working(Pane):
    """It gives way to what the work makes. Closing it stops the work."""

    def __init__(
        self, app: App, heading: str, doing: str, work: Callable[[Progress], Awaitable[Layer | Next]]
    ) -> None:
        super().__init__(app)
        self._heading, self._doing, self._percent = heading, doing, 0
        self._task = app.spawn(self._run(work))

    async def _run(self, work: Callable[[Progress], Awaitable[Layer | Next]]) -> None:
        try:
            if isinstance(made := await work(self._note_progress), Layer):
                self.app.replace(self, made)
            else:
                self.app.show(made, instead_of=self)
        except Trouble as trouble:
            self.app.report(trouble, ending=self)

    def _note_progress(self, done: int, total: int) -> None:
        self._percent = 100 * done // max(1, total)
        self.app.redraw()

    def draw(self) -> Html:
        bar = el("progress", max=100, value=self._percent, aria_label=self._doing)
        return self.sheet(
            self._heading, picture("hourglass", "emblem"), el("p", "", f"{self._doing}…"), bar, kind="centred"
        )

    def closed(self) -> None:
        self._task.cancel()
