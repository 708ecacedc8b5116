"""The settings. Each takes effect, and is saved, as it is changed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from cli.app import settings
from cli.screen.app import App
from cli.screen.dialogs import TextDialog
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.pages.menu import Entry, Menu, dial
from cli.screen.scenery import draw_cave
from cli.screen.widgets.field import Field
from cli.sound import Cue
from netplay.links import LONGEST_ADDRESS
from netplay.trouble import Trouble

_SAMPLE = " ".join(
    glyphs.HEALTH
    + glyphs.MANA
    + glyphs.TREASURE
    + glyphs.MONSTER
    + glyphs.TRAP
    + glyphs.SPELL
    + glyphs.MOON
    + glyphs.BANNERS[0]
    + glyphs.DIE
    + glyphs.YES
)
_SYMBOLS = f"These should be ten symbols, in line: {_SAMPLE}  If any is a box, choose basic or ASCII."


def settings_menu(app: App) -> Menu:
    return Menu(app, "Settings", partial(_entries, app))


def once_named(app: App, go_on: Callable[[], None]) -> None:
    if app.has_asked_name or app.options.name is not None or not settings.lack_a_name():
        go_on()
    else:
        app.open(NameDialog(app, go_on))


class NameDialog(TextDialog):
    def __init__(self, app: App, go_on: Callable[[], None] = lambda: None) -> None:
        declared = settings.DECLARED["name"]
        assert isinstance(declared, settings.Line)
        field = Field(LONGEST_ADDRESS, app.settings.name, "name")
        super().__init__(app, "What is your name?", declared.question, self._take, field)
        self._go_on = go_on

    def draw(self, window: Region) -> None:
        if self is self.app.pages[0]:
            draw_cave(window)
        super().draw(window)

    def _take(self, typed: str) -> None:
        """A name that cannot be saved holds nothing up."""
        name = settings.read_name(typed)
        self.app.has_asked_name = True
        try:
            self.app.change("name", name)
        except Trouble as trouble:
            self._go_on()
            self.app.report(trouble)
        else:
            self._go_on()


def _entries(app: App) -> list[Entry]:
    return [_entry(app, key, declared) for key, declared in settings.DECLARED.items()]


def _entry(app: App, key: str, declared: settings.Dial | settings.Line) -> Entry:
    now = app.settings
    if isinstance(declared, settings.Line):
        return Entry(
            declared.label, declared.about, partial(_ask, app, key, declared), settings.shown(now, key)
        )
    about = _SYMBOLS if key == "glyphs" else declared.about
    return dial(declared.label, about, dict(declared.names), getattr(now, key), partial(_change, app, key))


def _ask(app: App, key: str, line: settings.Line) -> None:
    def take(typed: str) -> None:
        _change(app, key, line.read(typed))

    field = Field(LONGEST_ADDRESS, getattr(app.settings, key))
    app.open(NameDialog(app) if key == "name" else TextDialog(app, line.label, line.question, take, field))


def _change(app: App, what: str, value: Any) -> None:
    with app.reporting_trouble():
        app.change(what, value)
    if what == "sound":
        app.sound(Cue.COINS)
