"""Replays: my matches, newest first."""

from functools import partial

from cli.app.app import App
from cli.app.menus.logs import ask_to_delete, log_options
from cli.app.prompts import Entry, FileWanted, Menu, Option, leading_to
from cli.requests import ReplayRequest, ResumeRequest
from cli.words.listing import describe_match
from netplay.storage.matches import Summary, list_matches


def replays(app: App) -> Menu:
    return Menu(
        "Replays",
        lambda: [_entry(app, match) for match in list_matches()],
        kind="replays",
        others=[Option("Open a file", leading_to(FileWanted("Open a match", ReplayRequest)), "o")],
        when_empty="You have no matches yet. Each one that you play is kept here.",
    )


def _entry(app: App, match: Summary) -> Entry:
    going_on = [Option("Continue", leading_to(ResumeRequest(match.log)), "c")] if match.has_keys else []
    more = [
        *going_on,
        *log_options(app, match.log),
        Option("Delete", partial(ask_to_delete, app, match), "x"),
    ]
    return Entry(describe_match(match), "", leading_to(ReplayRequest(match.log)), match=match, more=more)
