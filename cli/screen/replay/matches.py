"""My matches, newest first, and all that can be done with one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from cli.app.games import about_deleting
from cli.requests import ReplayRequest, ResumeRequest, ReviewRequest, ShareRequest
from cli.screen.app import App
from cli.screen.dialogs import ChoiceDialog, Notice, Option
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Region
from cli.screen.draw.text import fit, width
from cli.screen.legend import KeyHelp
from cli.screen.match.story import with_names_in_colour
from cli.screen.outline import Button, ButtonGroup, Outline, Paragraph
from cli.screen.page import UP_DOWN, Page
from cli.screen.pages.files import choose_file, download_log, save_file
from cli.screen.pages.reader import Reader
from cli.screen.replay.scoreboard import SCOREBOARD_HEIGHT, draw_scoreboard, outcome_ink
from cli.screen.scenery import draw_cave
from cli.screen.widgets.listing import Listing
from cli.words import shown_names
from cli.words.listing import export_lines, outcome, title, verdict
from netplay import replay
from netplay.replay import Replay
from netplay.storage.deletion import delete_match
from netplay.storage.matches import Summary, list_matches

_NAME_ROOM = 14
_FEWEST_ROWS, _MOST_ROWS = 11, 24
_NONE_YET = "You have no matches yet. Each one that you play is kept here."
_ABOUT_FILES = "Any match's log can be opened, checked and replayed."


class MatchList(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._listing = Listing(0, self._open_row, one_click=False)
        self.uncovered()

    def uncovered(self) -> None:
        self._matches = list_matches()
        self._listing.resize(len(self._matches) + 1)

    @property
    def _chosen(self) -> Summary | None:
        """The row after the matches opens a file."""
        return self._matches[self._listing.index] if self._listing.index < len(self._matches) else None

    def draw(self, window: Region) -> None:
        draw_cave(window)
        self.draw_header(window.row(0), "Replays")
        gap = int(window.height >= 30)
        rows = min(_MOST_ROWS, max(_FEWEST_ROWS, 2 * self._listing.count)) + 2
        body = window.inset(1, 1 + gap).centred(110, rows + gap + SCOREBOARD_HEIGHT)
        self._draw_list(body.row(0, body.height - SCOREBOARD_HEIGHT - gap).fill("panel").box())
        foot = body.row(-SCOREBOARD_HEIGHT, SCOREBOARD_HEIGHT).fill("panel")
        if self._chosen:
            draw_scoreboard(foot, self._chosen)
        else:
            inside = foot.box().inset(1).centred(foot.width, 2)
            inside.paragraph(0, _ABOUT_FILES if self._matches else _NONE_YET, "muted", "centre")
        self.draw_footer(window.row(-1))

    def _draw_list(self, region: Region) -> None:
        """A result is never cut: where a match does not fit on one row, it takes two."""
        table = [_columns(match) for match in self._matches]
        widths = [max(map(width, column)) + 2 for column in zip(*table, strict=True)]
        pitch = 1 if sum(widths) <= region.width - 2 else 2
        for n, row in self._listing.rows(region, pitch, height=pitch):
            if n == len(self._matches):
                row.line(0, "Open a file that a friend sent", self._listing.ink(n, "key"))
                continue
            inks = [
                self._listing.ink(n, ink) for ink in ("muted", "", "strong", outcome_ink(self._matches[n]))
            ]
            cells = [
                (text + " " * (room - width(text)), ink)
                for text, room, ink in zip(table[n], widths, inks, strict=True)
            ]
            if pitch == 1:
                row.write(0, 0, cells)
            else:
                row.write(0, 0, cells[:3] if sum(widths[:3]) <= row.width + 2 else cells[:2])
                row.line(1, table[n][3], inks[3])

    def outline(self) -> Outline:
        rows = [
            Button(
                f"{game}: {names}",
                partial(self._listing.click, n),
                [(result, outcome_ink(match)), f" {glyphs.DOT} {date}"],
                is_selected=match is self._chosen,
                name=match.log.name,
            )
            for n, match in enumerate(self._matches)
            for date, game, names, result in [_columns(match)]
        ]
        keys = self.keys() if self._chosen else [KeyHelp("o", "open a file")]
        return Outline(
            "Replays", [ButtonGroup(rows) if rows else Paragraph(_NONE_YET)], self.key_buttons(keys)
        )

    def keys(self) -> Sequence[KeyHelp]:
        if not self._chosen:
            return [KeyHelp(UP_DOWN, "choose"), KeyHelp("Enter", "open a file")]
        going_on = [KeyHelp("c", "continue")] * self._chosen.has_keys
        return [
            KeyHelp("Enter", "replay"),
            *going_on,
            *log_keys(self.app),
            KeyHelp("x", "delete"),
            KeyHelp("o", "open a file"),
        ]

    def press(self, key: str) -> None:
        match = self._chosen
        if key == "o":
            self._choose_a_file()
        elif match and key == "c" and match.has_keys:
            self.app.show(ResumeRequest(match.log))
        elif match and key in ("r", "w"):
            self.app.show((ReviewRequest if key == "r" else ShareRequest)(match.log))
        elif match and key == "x":
            ask_to_delete(self.app, match)
        elif match and key == "d":
            download_log(self.app, match.log)
        elif match and key in ("v", "e"):
            (show_verdict if key == "v" else show_export)(self.app, replay.load(match.log), match.log)
        elif not self._listing.press(key):
            super().press(key)

    def _open_row(self, n: int) -> None:
        if self._chosen:
            self._replay(self._chosen.log)
        else:
            self._choose_a_file()

    def _choose_a_file(self) -> None:
        choose_file(self.app, "Open a match", self._replay)

    def _replay(self, log: Path) -> None:
        self.app.show(ReplayRequest(log))


def _columns(match: Summary) -> tuple[str, str, str, str]:
    names = shown_names([fit(name, _NAME_ROOM) for name in shown_names(match.names)])
    result = outcome(replace(match, names=names, resumable=False, has_keys=False))
    return f"{match.date:%Y-%m-%d %H:%M}", title(match), " vs ".join(names), result


def ask_to_delete(app: App, match: Summary) -> None:
    options = [Option("Keep"), Option("Delete", partial(delete_match, match))]
    app.open(ChoiceDialog(app, "Delete this match?", about_deleting(match), options))


def log_keys(app: App) -> list[KeyHelp]:
    download = [KeyHelp("d", "download")] * bool(app.device.files)
    return [
        KeyHelp("r", "review"),
        KeyHelp("w", "share"),
        KeyHelp("v", "verify"),
        KeyHelp("e", "export"),
        *download,
    ]


def show_verdict(app: App, match: Replay, log: Path) -> None:
    heading, ink = ("This log fails", "danger") if match.fault else ("Verified", "good")
    app.open(Notice(app, heading, f"{verdict(match)}\n\n{log.name if app.device.files else log}", ink))


def show_export(app: App, match: Replay, log: Path) -> None:
    app.open(_Export(app, match, log))


class _Export(Reader):
    def __init__(self, app: App, match: Replay, log: Path) -> None:
        lines, names = export_lines(match), shown_names(match.started.names)
        super().__init__(app, "The match as a story", [with_names_in_colour(line, names) for line in lines])
        self._text, self._name = "\n".join(lines) + "\n", f"{log.stem}.txt"

    def keys(self) -> Sequence[KeyHelp]:
        return [KeyHelp("s", "save as a file"), KeyHelp("c", "copy"), *super().keys()]

    def press(self, key: str) -> None:
        if key == "s":
            save_file(self.app, "Save the story", self._name, self._text)
        elif key == "c":
            self.app.device.copy(self._text)
            self.app.open(
                Notice(self.app, "Copied", "The story is on your clipboard, if this window allows it.")
            )
        else:
            super().press(key)
