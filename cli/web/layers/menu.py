"""Any menu of the app's, as rows with pictures. The first stands under the page's own title and form."""

import asyncio
from functools import partial

from cli.app.prompts import Back, Entry, Menu, Next, Option, Question, leading_to
from cli.markup.html import Html, classes, el, joined, picture
from cli.web.app import App
from cli.web.layer import Layer
from cli.web.layers.pane import Pane
from cli.words import shown_names
from cli.words.listing import outcome, title

_AT_A_TIME = 50
_ART = {
    "My games": "games",
    "Join": "key",
    "Learn": "learn",
    "Friend": "friends",
    "Computer": "computer",
    "Two at": "shared",
    "Duel": "monster",
    "Labyrinth": "maze",
    "Race": "gate",
    "Replays": "replays",
    "Rules": "rules",
    "Settings": "settings",
    "Watch": "binoculars",
    "Clock": "stopwatch",
    "Cards": "cards",
    "Deal": "cards",
    "Relays": "relays",
    "Rival": "computer",
    "ame": "name",
    "Easy": "goblin",
    "Normal": "bridge-troll",
    "Hard": "dragon",
    "Theme": "moon",
    "Sound": "alarm-gong",
    "Animation": "die",
    "Speed": "haste",
    "Autoplay": "computer",
    "Tips": "hint",
    "friends": "friends",
}
"""By a part of an entry's label. The first that fits counts, and any other entry gets a scroll."""
_GAME_ART = {"race": "gate", "duel": "monster", "labyrinth": "maze"}


class MenuLayer(Pane):
    def __init__(self, app: App, menu: Menu) -> None:
        super().__init__(app)
        self._menu, self._entries, self._shown = menu, menu.entries(), _AT_A_TIME
        self._watching: asyncio.Task[None] | None = None
        self._news: tuple[str, ...] = ()

    def draw(self) -> Html:
        menu, self.title = self._menu, self._menu.title
        rows = el(
            "ul",
            "rows",
            (el("li", "", self._row(n, each)) for n, each in enumerate(self._entries[: self._shown])),
        )
        is_cut = len(self._entries) > self._shown
        more = [*menu.others, Option("Show more", self._show_more)] if is_cut else menu.others
        body = joined(
            el("div", "aside", map(self._way_back, self.app.aside)),
            rows if self._entries else el("p", "muted centred", menu.when_empty),
            el("div", "buttons", self.options(more)),
            el("p", "spoken", " ".join(self._news), role="status"),
        )
        return self.sheet(menu.heading, body, kind="menu") if menu.heading else el("div", "menu first", body)

    def _way_back(self, layer: Layer) -> Html:
        return self.button(f"Back to {layer.kept_as}", partial(self.app.open, layer), "main")

    def _row(self, n: int, entry: Entry) -> Html:
        name = str(entry.match.log) if entry.match else f"{n} {entry.label}"
        label, about = entry.label.strip(), entry.about
        if entry.match and self._menu.kind == "replays":
            label = f"{title(entry.match)}: {' against '.join(shown_names(entry.match.names))}"
            about = f"{outcome(entry.match)}, {entry.label[:16]}"
        art = picture(self._art(entry), "art")
        words = el("span", "words", el("b", "", el("bdi", "", label)), " ", el("span", "about", about))
        if entry.values:
            values = (self._value(entry, value) for value in entry.values)
            return el(
                "div", "row dial", art, words, el("div", "values", values, role="group", aria_label=label)
            )
        value = el("span", "value", entry.value) if entry.value else None
        is_first = bool(self._menu.heading) and n == self._menu.first
        use = self.control(name, entry.act)
        row = el(
            "button", classes("row", urged=entry.is_urged), art, words, " ", value, data_main=is_first, **use
        )
        if not entry.more:
            return row
        asking = leading_to(Question(label, about, [Option("Open", entry.act), *entry.more]))
        use = self.control(f"more {name}", asking)
        return joined(
            row, el("button", "button quiet icon", picture("menu"), aria_label=f"More: {label}", **use)
        )

    def _art(self, entry: Entry) -> str:
        if entry.match:
            return _GAME_ART.get(entry.match.game, "scroll")
        fallback = "meeple" if self._menu.heading == "Friends" else "scroll"
        return next((art for part, art in _ART.items() if part in entry.label), fallback)

    def _value(self, entry: Entry, value: Option) -> Html:
        use = self.control(f"{entry.label}: {value.label}", value.act)
        return el("button", "", value.label, aria_pressed=str(value.label == entry.value).lower(), **use)

    def _show_more(self) -> None:
        self._shown += _AT_A_TIME

    def follow(self, shown: Next) -> None:
        if isinstance(shown, Back):
            self.close()
            return
        self.app.show(shown)
        if self is self.app.layers[-1]:
            self.uncovered()

    def uncovered(self) -> None:
        self._entries = self._menu.entries()
        if not (self._entries or self._menu.when_empty):
            self.app.withdraw(self)

    def tick(self) -> None:
        if self is not self.app.in_view[0]:
            self.closed()
        elif self._menu.watch and not self._watching:
            self._watching = self.app.spawn(self._menu.watch(self._refresh))

    def closed(self) -> None:
        if self._watching:
            self._watching.cancel()
            self._watching = None

    def again(self) -> Menu:
        return self._menu

    def _refresh(self, *news: str) -> None:
        self._news = news or self._news
        self.uncovered()
        self.app.redraw()
