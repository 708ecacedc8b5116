"""Makes and reads links, which take a browser to a match: `ADDRESS#join=CODE` or `ADDRESS#watch=TICKET`.

All that matters is in the fragment, which a browser sends to no server. A link never carries a login.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import quote, unquote, unquote_plus, urlencode, urlsplit

from netplay.protocol.format.limits import NAME_CHARACTERS
from netplay.protocol.log.invitation import LongInvitation
from netplay.protocol.log.ticket import Ticket
from netplay.protocol.pairing import code as codes
from netplay.relays.config import MOST_RELAYS
from netplay.relays.relay import BadRelay, relay_at
from netplay.trouble import Kind, Trouble
from untrusted.text import clean, quoted

LONGEST_FRAGMENT = 8 * 1024
LONGEST_ADDRESS = 500
_LONGEST_TEXT = 64 * 1024
# Some chat apps escape the # too.
_FRAGMENT = re.compile(r"(?:#|%23)([^\s#<>\"`|]+)")
_ESCAPED_WHOLE = re.compile(r"\w+%3D[^&]*", re.IGNORECASE)
# A relay's URL that was written by hand may have a query of its own.
_TRACKER = re.compile(r"\?(?:utm_\w+|mc_\w+|\w*clid|igsh\w*|ref|si)=.*")
_SENTENCE_MARKS = ".,;:!?)]}*'’”»。"
_ASK_AGAIN = "Ask your friend to send it again."


@dataclass(frozen=True, slots=True)
class Link:
    """Holds either a code, which may be a long invitation, or a ticket."""

    code: str | None = None
    ticket: str | None = None
    relays: tuple[str, ...] = ()
    """Their URLs. With none, the visitor's own relays are used."""
    name: str = ""
    """What the visitor is to be called, unless they choose otherwise."""

    def url(self, page: str) -> str:
        """The link itself, for the copy of the page at the address `page`."""
        fields = [("join", self.code), ("watch", self.ticket)]
        fields += [*(("relay", relay_at(url).url) for url in self.relays), ("name", self.name)]
        # A fragment may hold : and / as they are, which keeps a link on one row and its QR code small.
        fragment = urlencode([field for field in fields if field[1]], safe=":/", quote_via=quote)
        if fragment[-1] in _SENTENCE_MARKS:  # A reader would take it for the end of a sentence.
            fragment = f"{fragment[:-1]}%{ord(fragment[-1]):02X}"
        return f"{page.partition('#')[0]}#{fragment}"


def read_link(text: str) -> Link | None:
    """The first link in a fragment, a URL or a whole message. Raises Trouble if that link is broken."""
    for fragment in _FRAGMENT.findall(text[:_LONGEST_TEXT]):
        fields = _fields(_unwrapped(fragment.rstrip(_SENTENCE_MARKS).replace("&amp;", "&")))
        if "join" in fields or "watch" in fields:
            if len(fragment) > LONGEST_FRAGMENT:
                raise Trouble(Kind.USAGE, f"That link is too long to be one of ours. {_ASK_AGAIN}")
            return _link(fields)
    return None


def read_code(typed: str) -> str:
    """A room's code, or a long invitation. Raises Trouble."""
    if invitation := LongInvitation.read(typed):
        return invitation.text
    if re.search(r"[A-Za-z2-7]{24}", typed):
        raise Trouble(Kind.USAGE, f"That invitation is cut short or mistyped. {_ASK_AGAIN}")
    return codes.read(typed)


def page_address(typed: str) -> str:
    """The address of a copy of the page, fit to begin a link, or nothing if nothing was typed."""
    if not (address := typed.strip().partition("#")[0]):
        return ""
    mend = "Give the page's whole address, as in https://example.org/deepdraft.html."
    if len(address) > LONGEST_ADDRESS:
        raise Trouble(Kind.USAGE, f"It is over {LONGEST_ADDRESS} characters long. {mend}")
    if "@" in address.partition("://")[2].partition("/")[0]:
        raise Trouble(Kind.USAGE, "It holds a login, which every link would pass on. Remove it.")
    try:
        parts = urlsplit(address)
        is_on_the_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        if address.isprintable() and " " not in parts.netloc and (is_on_the_web or parts.scheme == "file"):
            return address.replace(" ", "%20")
    except ValueError:
        pass
    raise Trouble(Kind.USAGE, f"{quoted(address)} is not a web address. {mend}")


def without_fragment(address: str) -> str:
    return re.split("#|%23", address)[0]


def _unwrapped(fragment: str) -> str:
    """A mail filter or a redirect escapes the whole link, as one field of its own."""
    return unquote(found[0]) if (found := _ESCAPED_WHOLE.match(fragment)) else fragment


def _fields(fragment: str) -> dict[str, list[str]]:
    fields: dict[str, list[str]] = {}
    for key, equals, value in (field.partition("=") for field in fragment.split("&")):
        if equals:
            fields.setdefault(key.lower(), []).append(_value(key.lower(), value))
    return fields


def _value(key: str, written: str) -> str:
    """Without the query that an app has added to the link's end.

    A + is a space only in a name, since people who write a relay's URL by hand leave its + as it is.
    """
    if key == "relay":
        url = unquote(_TRACKER.sub("", written))
        # An app that escapes the # may escape each % as well.
        return unquote(url) if "%" in url.partition("/")[0] else url
    written = written.partition("?")[0]
    return unquote_plus(written) if key == "name" else unquote(written).strip("/_~")


def _link(fields: dict[str, list[str]]) -> Link:
    joins, watches = set(fields.get("join", ())), set(fields.get("watch", ()))
    if len(joins) + len(watches) > 1:
        raise Trouble(Kind.USAGE, f"That link names more than one match. {_ASK_AGAIN}")
    return Link(
        code=read_code(joins.pop()) if joins else None,
        ticket=Ticket.read(watches.pop()).text if watches else None,
        relays=_relays(fields.get("relay", ())),
        name=clean(fields.get("name", [""])[0], NAME_CHARACTERS),
    )


def _relays(urls: Sequence[str]) -> tuple[str, ...]:
    if len(urls) > MOST_RELAYS:
        raise Trouble(Kind.USAGE, f"That link names more than {MOST_RELAYS} relays. {_ASK_AGAIN}")
    try:
        return tuple(dict.fromkeys(relay_at(url).url for url in urls))
    except BadRelay:
        raise Trouble(Kind.USAGE, f"A relay in that link is cut short or mistyped. {_ASK_AGAIN}") from None
