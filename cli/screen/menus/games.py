"""My games: two lines for each match, and one press opens it."""

from collections.abc import Sequence
from functools import partial

from cli.screen.draw.canvas import Region
from cli.screen.legend import KeyHelp
from cli.screen.menus.base import MenuScreen
from cli.screen.scenery import draw_cave
from cli.screen.screen import UP_DOWN, shortcuts

_WIDTH, _PITCH = 60, 3


class GamesScreen(MenuScreen):
    def draw(self, window: Region) -> None:
        draw_cave(window)
        self.draw_header(window.row(0), self.menu.heading)
        panel = window.inset(1, 2).centred(_WIDTH, max(1, len(self.entries)) * _PITCH + 1)
        inside = panel.fill("panel").box()
        if not self.entries:
            inside.paragraph(0, self.menu.when_empty, "muted", "centre")
        for n, place in self.listing.rows(inside, _PITCH, height=2):
            entry, ink = self.entries[n], partial(self.listing.ink, n)
            place.line(0, entry.label, ink("strong"))
            place.line(0, entry.value, ink("key" if entry.is_urged else "muted"), "right")
            place.line(1, entry.about, ink("muted"))
        self.draw_footer(window.row(-1))

    def keys(self) -> Sequence[KeyHelp]:
        choosing = [KeyHelp(UP_DOWN, "choose"), KeyHelp("Enter", "open"), *shortcuts(self.options)]
        return choosing if self.entries else []
