"""My games, on the full screen: one press opens a match."""

from collections.abc import Sequence
from functools import partial

from cli.app import games
from cli.requests import ResumeRequest
from cli.screen.app import App
from cli.screen.dialogs import ChoiceDialog, Option
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.legend import KeyHelp
from cli.screen.outline import Button, ButtonGroup, Outline, Paragraph
from cli.screen.page import UP_DOWN, Page
from cli.screen.replay.matches import ask_to_delete
from cli.screen.scenery import draw_cave
from cli.screen.widgets.listing import Listing

_WIDTH, _PITCH = 60, 3
_NONE_LEFT = "You have no unfinished match."


class MyGames(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._listing = Listing(0, self._open)
        self.uncovered()

    def uncovered(self) -> None:
        self._rows = games.rows()
        self._listing.resize(len(self._rows))

    def draw(self, window: Region) -> None:
        draw_cave(window)
        self.draw_header(window.row(0), games.TITLE)
        panel = window.inset(1, 2).centred(_WIDTH, max(1, len(self._rows)) * _PITCH + 1)
        inside = panel.fill("panel").box()
        if not self._rows:
            inside.paragraph(0, _NONE_LEFT, "muted", "centre")
        for n, place in self._listing.rows(inside, _PITCH, height=2):
            row, ink = self._rows[n], partial(self._listing.ink, n)
            place.line(0, row.rival, ink("strong"))
            place.line(0, row.whose_move, ink("key" if row.to_move == "me" else "muted"), "right")
            place.line(1, _details(row), ink("muted"))
        self.draw_footer(window.row(-1))

    def outline(self) -> Outline:
        if not self._rows:
            return Outline(games.TITLE, [Paragraph(_NONE_LEFT)])
        buttons = [
            Button(
                row.rival,
                partial(self._listing.click, n),
                _details(row),
                row.whose_move,
                is_main=n == self._listing.index,
                name=row.match.log.name,
            )
            for n, row in enumerate(self._rows)
        ]
        return Outline(games.TITLE, [ButtonGroup(buttons)], [Button("Delete a match", self._ask_which)])

    def keys(self) -> Sequence[KeyHelp]:
        if not self._rows:
            return []
        return [KeyHelp(UP_DOWN, "choose"), KeyHelp("Enter", "open"), KeyHelp("x", "delete")]

    def press(self, key: str) -> None:
        if key == "x" and self._rows:
            ask_to_delete(self.app, self._rows[self._listing.index].match)
        elif not self._listing.press(key):
            super().press(key)

    def _open(self, n: int) -> None:
        self.app.show(ResumeRequest(self._rows[n].match.log), instead_of=self)

    def _ask_which(self) -> None:
        """A tap on a row opens it, so a finger cannot select one."""
        options = [Option(str(row), partial(ask_to_delete, self.app, row.match)) for row in self._rows]
        self.app.open(ChoiceDialog(self.app, "Delete which match?", "", options))


def _details(row: games.Row) -> str:
    return f"{row.game} {glyphs.DOT} {row.ago}"
