"""How a visit begins: by the form on the first screen, by a link, or where a reload broke it off."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from cli.app import settings
from cli.app.joining import is_over_days
from cli.app.pasted import read_invitation
from cli.app.prompts import Message, Option, Question
from cli.requests import (
    HostRequest,
    JoinRequest,
    LearnRequest,
    PlayRequest,
    ReplayRequest,
    ResumeRequest,
    WatchRequest,
)
from cli.web.app import App
from netplay.links import Link, read_link
from netplay.storage import matches

_MOST_NAMED_CHARACTERS = 300
"""More would push the question's buttons out of view, so they go before it."""


def take_name(app: App, typed: str) -> None:
    """Raises Trouble."""
    name, app.has_asked_name = settings.read_name(typed), True
    if name != app.settings.name:
        app.change("name", name)


def come_in(app: App, name: str, code: str, address: str) -> None:
    """The first screen's button. It joins, by the code or else the link, or else starts a race."""
    take_name(app, name)
    if code.strip():
        app.show(read_invitation(code, JoinRequest()))
    elif address:
        follow_link(app, address)
    else:
        app.show(app.setup.for_two(PlayRequest("race", rival=app.setup.rival), "race"))


def follow_bookmark(app: App, bookmark: Sequence[str]) -> None:
    """Raises Trouble."""
    match bookmark:
        case ["room", game, code]:
            app.show(app.setup.for_two(HostRequest(code=code), game))
        case ["friend", game, name]:
            app.show(replace(app.setup.for_two(HostRequest(friend=name), game), days=None))
        case ["match", log]:
            app.show(_back_to(Path(log)))
        case ["lesson", game]:
            app.show(LearnRequest(game))
        case ["link", address]:
            follow_link(app, address)


def _back_to(log: Path) -> ResumeRequest | ReplayRequest:
    """Saves come before pictures, so the bookmarked match may have ended since, and a rematch have begun."""
    match = matches.summary_of(log, matches.seat_of(log))
    if not (match and match.result):
        return ResumeRequest(log)
    latest = next(matches.last_played_first(), None)
    is_alike = latest and (latest.game, set(latest.names)) == (match.game, set(match.names))
    if latest and is_alike and latest.resumable and latest.date >= match.date:
        return ResumeRequest(latest.log)
    return ReplayRequest(log, at_end=True) if match.sealed or not match.has_keys else ResumeRequest(log)


def follow_link(app: App, address: str) -> None:
    """One that names relays connects only after a press. Raises Trouble if the link is broken."""
    from netplay.storage import unfinished  # It brings the protocol, which the first menu does not need.

    if not (link := read_link(address)):
        return
    if link.code and not unfinished.joined_with(link.code) and (log := matches.latest_of_room(link.code)):
        app.show(ReplayRequest(log, at_end=True))
        return
    if not link.relays:
        _go(app, link)
        return
    what = f"join room {link.code}" if link.code else "watch a match"
    what = "join a match over days" if is_over_days(JoinRequest(link.code or "")) else what
    named = ", ".join(link.relays)
    fits = len(named) <= _MOST_NAMED_CHARACTERS
    text = f"This link asks to {what}, through {named if fits else 'the relays that it listed'}."
    options = [Option("Connect", partial(_go, app, link)), Option("Not now")]
    question = Question("Connect?", f"{text} A relay sees your network address.", options)
    app.show(question if fits else Message("This link's relays", "\n".join(link.relays), then=question))


def _go(app: App, link: Link) -> None:
    """The link's name is for this table alone."""
    app.go_to_menu()
    usual, app.options = app.options, replace(app.options, name=link.name or None)
    try:
        if link.code:
            app.show(JoinRequest(link.code, invited_to=link.relays, invited_as=link.name))
        else:
            app.show(WatchRequest(link.ticket or "", invited_to=link.relays))
    finally:
        app.options = usual
