"""The settings. Each takes effect, and is saved, as it is changed."""

from collections.abc import Callable
from dataclasses import replace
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
from netplay.links import LONGEST_ADDRESS, page_address
from netplay.protocol.format.limits import NAME_CHARACTERS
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
_ON_OR_OFF = {True: "on", False: "off"}
_DIALS: dict[str, tuple[str, str, dict[Any, str]]] = {
    "theme": (
        "Theme",
        "Dark or light. Automatic follows the terminal or the browser, where it tells.",
        {"auto": "automatic", "dark": "dark", "light": "light"},
    ),
    "glyphs": (
        "Symbols",
        f"These should be ten symbols, in line: {_SAMPLE}  If any is a box, choose basic or ASCII.",
        {"auto": "automatic", "unicode": "Unicode", "basic": "basic", "ascii": "ASCII"},
    ),
    "sound": ("Sound", "Dice, coins and blows, and a chime when your turn comes.", _ON_OR_OFF),
    "animation": ("Animation", "When it is off, each step is shown at once.", _ON_OR_OFF),
    "speed": (
        "Speed",
        "How fast a step is played out. Any key skips ahead.",
        {"slow": "slow", "normal": "normal", "fast": "fast"},
    ),
    "autoplay": ("Autoplay", "Empty turns play themselves, dice need no key, and r runs on.", _ON_OR_OFF),
    "tips": ("Tips", "A welcome to each new game, and a word on each new thing in it.", _ON_OR_OFF),
    "remember_friends": (
        "Remember friends",
        "Keeps those you play online, and your record, so that next time you need no code.",
        _ON_OR_OFF,
    ),
}


def settings_menu(app: App) -> Menu:
    return Menu(app, "Settings", partial(_entries, app))


def once_named(app: App, go_on: Callable[[], None]) -> None:
    if app.preferences.has_asked_name or app.options.name is not None or settings.exist():
        go_on()
    else:
        app.open(NameDialog(app, go_on))


class NameDialog(TextDialog):
    def __init__(self, app: App, go_on: Callable[[], None] = lambda: None) -> None:
        text = "Your rival sees it, and it goes in the log of each match. It may be left empty."
        field = Field(NAME_CHARACTERS, app.preferences.settings.name, "name")
        super().__init__(app, "What is your name?", text, self._take, field)
        self._go_on = go_on

    def draw(self, window: Region) -> None:
        if self is self.app.pages[0]:
            draw_cave(window)
        super().draw(window)

    def _take(self, name: str) -> None:
        """A name that cannot be saved holds nothing up."""
        self.app.preferences.has_asked_name = True
        try:
            self.app.preferences.change("name", name)
        except Trouble as trouble:
            self._go_on()
            self.app.report(trouble)
        else:
            self._go_on()


def _entries(app: App) -> list[Entry]:
    now = app.preferences.settings
    name = Entry(
        "Name", "What your rival sees you as.", lambda: app.open(NameDialog(app)), now.name or "none"
    )
    dials = [dial(*told, getattr(now, what), partial(_change, app, what)) for what, told in _DIALS.items()]
    about = "Where a copy of the web page is served. Every invitation is then a link and a QR code too."
    return [name, *dials, Entry("Page Address", about, partial(_ask_page_url, app), now.page_url or "none")]


def _ask_page_url(app: App) -> None:
    text = (
        "Type the address of your copy of the page, such as https://example.org/deepdraft.html, or nothing."
    )
    field = Field(LONGEST_ADDRESS, app.preferences.settings.page_url)
    app.open(
        TextDialog(app, "Page Address", text, lambda url: _change(app, "page_url", page_address(url)), field)
    )


def _change(app: App, what: str, value: Any) -> None:
    if what == "remember_friends":
        app.options = replace(app.options, remember_friends=value)
    with app.reporting_trouble():
        app.preferences.change(what, value)
    if what == "sound":
        app.preferences.sound(Cue.COINS)
