"""Which copy of the page a table's links point at, for every front end."""

from dataclasses import replace
from urllib.parse import urlsplit

from cli.app import settings
from netplay.events import CodeShown, FriendInvited, Started
from netplay.links import Link
from netplay.relays.relay import relay_at
from netplay.seam import Seam

own_address: Seam[str] = Seam(str)
"""In a page that was opened from a web address, that address."""


def page_for_all() -> str:
    """Empty if no copy of the page is known."""
    return settings.load()[0].page_url or own_address()


def join_link(shown: CodeShown) -> str | None:
    return _link(Link(code=shown.code), shown)


def page_for_a_friend(invited: FriendInvited) -> str | None:
    """The page that this table serves. Its Friends screen leads to the room, so the link holds no code."""
    return invited.lan_page if invited.lan_page and _can_be_served() else None


def watch_link(ticket: str | None, table: CodeShown | FriendInvited | Started) -> str | None:
    return _link(Link(ticket=ticket), table) if ticket else None


def awaits_a_download(shown: CodeShown) -> bool:
    """The table would serve the page, but its parts have not been downloaded."""
    return shown.lan_page is not None and not _can_be_served()


def _link(link: Link, table: CodeShown | FriendInvited | Started) -> str | None:
    """To the page on this network if there is one, since it needs no internet. None if none would work."""
    relays = table.relay_urls
    if table.lan_page and _can_be_served():
        page = table.lan_page
    elif not (page := page_for_all()):
        return None
    if page.lower().startswith("https:"):
        listed = table.other_relay_urls if table.lan_page else relays
        relays = tuple(filter(_is_open_to_https, listed))
        if listed and not relays:
            return None
    return replace(link, relays=relays).url(page)


def _is_open_to_https(url: str) -> bool:
    """A browser lets an https page reach `ws` only on its own machine."""
    return relay_at(url).is_secure or urlsplit(url).hostname in ("127.0.0.1", "localhost", "::1")


def _can_be_served() -> bool:
    from cli.builder import downloads

    return downloads.is_complete()
