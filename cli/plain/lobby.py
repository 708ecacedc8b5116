"""What is said before a match: the code, the stages of joining, and who sits where."""

from collections.abc import Iterator, Sequence

from cli.app import page_links
from cli.app.command_text import invitation, join_friend_command
from cli.app.setup import terms_of
from cli.requests import HostRequest, TableRequest
from cli.words import TITLES, days, lobby, shown_names
from cli.words.table import terms
from netplay.events import CodeShown, FriendInvited, Stage, Started, Venue

STAGES = {
    Stage.CALLING: "Calling the host.",
    Stage.PROVING: "A host has answered. Checking that you both have the same code.",
    Stage.CONFIRMING: "The host has let you in. Taking your seat.",
    Stage.EARLY: lobby.TOO_EARLY_TO_WATCH,
}


def unusual_terms(request: TableRequest) -> list[str]:
    if isinstance(request, HostRequest) and any(
        (request.clock, request.cards, request.best_of, request.after)
    ):
        return [f"You are hosting {'' if request.after else 'with '}{' and '.join(terms_of(request))}."]
    return []


def room_opened(shown: CodeShown) -> list[str]:
    if shown.days:
        return [
            days.how_to_invite(shown.friend),
            *([] if shown.friend else ["", invitation(shown), ""]),
            days.FORESEEING,
        ]
    return [
        f"Your room is open. The code is {shown.code}, spelt {', '.join(shown.code)}.",
        "Send your friend this invitation.",
        "",
        invitation(shown),
        "",
        _about_the_page(shown),
        "Waiting for your friend to join. Type ticket for the command with which others can watch.",
    ]


def _about_the_page(shown: CodeShown) -> str:
    if page_links.join_link(shown):
        return "Type qr for the link as a QR code, which a phone can scan."
    if page_links.awaits_a_download(shown):
        return "There is no link for a phone, as the web page has not been downloaded. Type page to get it."
    return "If your friend has nothing installed, type page to write the game as one file to send them."


def friend_invited(invited: FriendInvited) -> list[str]:
    page = page_links.page_for_a_friend(invited)
    return [
        f"Your room is open for {invited.name} alone, and needs no code.",
        f"They choose you in their list of friends, or type: {join_friend_command(invited)}",
        *([f"The page is at {page}"] if page else []),
        f"Waiting for {invited.name} to join.",
    ]


def billing(game: str, names: Sequence[str]) -> str:
    return f"{TITLES[game]}: {' against '.join(names) if len(names) > 1 else f'{names[0]}, alone'}"


def introductions(started: Started) -> Iterator[str]:
    names = shown_names(started.names)
    yield f"{billing(started.game.name, names)}."
    if started.seat is not None and len(names) > 1 and len(started.people) < 2:
        yield f"You are {names[started.seat]}."
    if started.venue is Venue.WATCHING:
        yield "You are watching."
    if started.check and started.venue is Venue.ONLINE:
        yield f"The check words are: {started.check}. Your friend should have the same three."
    yield from terms(started)
    if started.ticket and started.venue is Venue.ONLINE:
        yield "To chat, type say and your words. Type ticket for the command with which others can watch."
    elif started.days and started.venue is Venue.ONLINE:
        yield "To chat, type say and your words."
