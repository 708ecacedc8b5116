"""My games: the stored rows, with what the open tables know besides."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from cli.app import games
from cli.app.app import App
from cli.app.games import Row
from cli.app.menus.logs import ask_to_delete
from cli.app.prompts import Entry, Menu, Message, Option, Question, leading_to
from cli.requests import ReplayRequest
from cli.sound import Cue
from netplay.storage.marks import mark_seen
from netplay.storage.matches import summary_of

_SECONDS_BEFORE_OPENING = 0.3
"""The menu's first picture does not wait for the network's libraries."""


def menu(app: App) -> Menu:
    return Menu(
        games.TITLE,
        lambda: [_entry(app, row) for row in rows(app)],
        watch=partial(watch, app),
        kind="games",
        others=[Option("Delete a match", partial(_ask_which, app))],
        when_empty="You have no unfinished match.",
    )


def rows(app: App) -> list[Row]:
    """A match that has ended out of view comes first, until its end has been seen."""
    tables = app.tables.out_of_view
    ended = (
        summary_of(log, each.state.seat) for log, each in tables.items() if log and each.has_ended_unseen
    )
    return [
        *(games.ended_row(match) for match in ended if match),
        *games.ended_rows(),
        *(
            replace(row, is_rival_here=table.state.rival_is_here, unread_lines=table.unread_lines)
            if table
            else row
            for row in games.rows()
            if not ((table := tables.get(row.match.log)) and table.has_ended_unseen)
        ),
    ]


async def watch(app: App, changed: Callable[..., None]) -> None:
    """A script's menu opens no match that the script did not ask for."""
    known = _mine(app)
    if app.machine.is_attended:
        await asyncio.sleep(_SECONDS_BEFORE_OPENING)
        await app.tables.open_the_unfinished(app.options)
    while await app.tables.changed.wait():
        app.tables.changed.clear()
        before, known = known, _mine(app)
        if news := [f"{row}." for key, row in known.items() if key not in before]:
            app.sound(Cue.MY_TURN)
        changed(*news)


def _mine(app: App) -> dict[object, Row]:
    return {(row.match.log, row.has_ended): row for row in rows(app) if row.to_move == "me"}


def _entry(app: App, row: Row) -> Entry:
    delete = Option("Delete", partial(ask_to_delete, app, row.match), "x")
    go_on = partial(_see_the_end, row.match.log) if row.is_closed else leading_to(row.request)
    return Entry(
        row.who,
        row.details,
        go_on,
        row.whose_move,
        match=row.match,
        more=[delete] if row.to_move else [],
        is_urged=row.to_move == "me",
    )


def _see_the_end(log: Path) -> ReplayRequest:
    mark_seen(log)
    return ReplayRequest(log, at_end=True)


def _ask_which(app: App) -> Question | Message:
    """Choosing a row opens it, so without keys none can be selected."""
    answers = [Option(str(row), partial(ask_to_delete, app, row.match)) for row in rows(app) if row.to_move]
    if not answers:
        return Message("Nothing to delete", "A series that waits for its next match leaves after two weeks.")
    return Question("Delete which match?", "", answers)
