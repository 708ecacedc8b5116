"""Follows the link that the page was opened by. One that names relays connects only after a press."""

from dataclasses import replace
from functools import partial

from cli.app.prompts import Message, Option, Question
from cli.requests import JoinRequest, ReplayRequest, WatchRequest
from cli.screen.app import App
from netplay.links import Link, read_link
from netplay.storage import matches, unfinished

_MOST_NAMED_CHARACTERS = 300
"""More might not fit in the question, so they go before it, in a notice that scrolls."""


def follow_link(app: App, address: str) -> None:
    """Raises Trouble if the link is broken."""
    if not (link := read_link(address)):
        return
    if link.code and not unfinished.joined_with(link.code) and (log := matches.latest_of_room(link.code)):
        app.show(ReplayRequest(log, at_end=True))
        return
    if not link.relays:
        _go(app, link)
        return
    what = f"join room {link.code}" if link.code else "watch a match"
    named = ", ".join(link.relays)
    fits = len(named) <= _MOST_NAMED_CHARACTERS
    text = f"This link asks to {what}, through {named if fits else 'the relays that it listed'}."
    options = [Option("Connect", partial(_go, app, link)), Option("Not now")]
    question = Question("Connect?", f"{text} A relay sees your network address.", options)
    app.show(question if fits else Message("This link's relays", "\n".join(link.relays), then=question))


def _go(app: App, link: Link) -> None:
    """The link's name is for this table alone."""
    if len(app.screens) > 1:
        app.go_to_menu()
    usual, app.options = app.options, replace(app.options, name=link.name or None)
    try:
        if link.code:
            app.show(JoinRequest(link.code, invited_to=link.relays))
        else:
            app.show(WatchRequest(link.ticket or "", invited_to=link.relays))
    finally:
        app.options = usual
