"""Replays: a row for each match, over the scoreboard of the chosen one."""

from collections.abc import Sequence
from dataclasses import replace

from cli.screen.draw.canvas import Region
from cli.screen.draw.text import fit, width
from cli.screen.legend import KeyHelp
from cli.screen.menus.base import MenuScreen
from cli.screen.menus.scoreboard import SCOREBOARD_HEIGHT, draw_scoreboard, outcome_ink
from cli.screen.scenery import draw_cave
from cli.screen.screen import UP_DOWN, shortcuts
from cli.words import shown_names
from cli.words.listing import outcome, title
from netplay.storage.matches import Summary

_NAME_ROOM = 14
_FEWEST_ROWS, _MOST_ROWS = 11, 24
_ABOUT_FILES = "Any match's log can be opened, checked and replayed."


class ReplaysScreen(MenuScreen):
    """The row after the matches opens a file."""

    extra_rows, opens_at_one_click = 1, False

    @property
    def _matches(self) -> list[Summary]:
        return [entry.match for entry in self.entries if entry.match]

    @property
    def _chosen(self) -> Summary | None:
        return self.chosen.match if self.chosen else None

    def choose(self, n: int) -> None:
        self.do((self.chosen or self.menu.others[0]).act)

    def draw(self, window: Region) -> None:
        draw_cave(window)
        self.draw_header(window.row(0), self.menu.heading)
        gap = int(window.height >= 30)
        rows = min(_MOST_ROWS, max(_FEWEST_ROWS, 2 * self.listing.count)) + 2
        body = window.inset(1, 1 + gap).centred(110, rows + gap + SCOREBOARD_HEIGHT)
        self._draw_list(body.row(0, body.height - SCOREBOARD_HEIGHT - gap).fill("panel").box())
        foot = body.row(-SCOREBOARD_HEIGHT, SCOREBOARD_HEIGHT).fill("panel")
        if self._chosen:
            draw_scoreboard(foot, self._chosen)
        else:
            inside = foot.box().inset(1).centred(foot.width, 2)
            inside.paragraph(0, _ABOUT_FILES if self._matches else self.menu.when_empty, "muted", "centre")
        self.draw_footer(window.row(-1))

    def _draw_list(self, region: Region) -> None:
        """A result is never cut: where a match does not fit on one row, it takes two."""
        matches = self._matches
        table = [_columns(match) for match in matches]
        widths = [max(map(width, column)) + 2 for column in zip(*table, strict=True)]
        pitch = 1 if sum(widths) <= region.width - 2 else 2
        for n, row in self.listing.rows(region, pitch, height=pitch):
            if n == len(matches):
                row.line(0, "Open a file that a friend sent", self.listing.ink(n, "key"))
                continue
            inks = [self.listing.ink(n, ink) for ink in ("muted", "", "strong", outcome_ink(matches[n]))]
            cells = [
                (text + " " * (room - width(text)), ink)
                for text, room, ink in zip(table[n], widths, inks, strict=True)
            ]
            if pitch == 1:
                row.write(0, 0, cells)
            else:
                row.write(0, 0, cells[:3] if sum(widths[:3]) <= row.width + 2 else cells[:2])
                row.line(1, table[n][3], inks[3])

    def keys(self) -> Sequence[KeyHelp]:
        if not self._chosen:
            return [KeyHelp(UP_DOWN, "choose"), KeyHelp("Enter", "open a file")]
        return [KeyHelp("Enter", "replay"), *shortcuts(self.options)]


def _columns(match: Summary) -> tuple[str, str, str, str]:
    names = shown_names([fit(name, _NAME_ROOM) for name in shown_names(match.names)])
    result = outcome(replace(match, names=names, resumable=False, has_keys=False))
    return f"{match.date:%Y-%m-%d %H:%M}", title(match), " vs ".join(names), result
