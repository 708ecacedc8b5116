"""Reads what people paste, for every front end: codes, tickets, links, invitations and dropped files.

Chat apps turn `--` into a dash, curl quotes, wrap lines and add markup, and each terminal quotes a dropped
file in its own way. All of that is undone here.
"""

import re
import shlex
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote, urlsplit

from cli.requests import JoinRequest, WatchRequest
from netplay.links import Link, read_code, read_link
from netplay.protocol.log import invitation
from netplay.protocol.log.invitation import LongInvitation
from netplay.protocol.log.ticket import Ticket
from netplay.protocol.pairing import code as codes
from netplay.storage.disk import disk
from netplay.storage.home import expanded
from netplay.trouble import Kind, Trouble

LONGEST_PASTE = 16 * 1024

_MARKUP = "\"'`“”„‟‘’‚«»*_~.,;:!?(){}。、"
_RELAY_FLAG = re.compile(r"[-‐‑‒–—―−]{1,2}\s?relay\b[\s=]*(\S*)", re.IGNORECASE)
_RELAY_URL = re.compile(r"\b(?:mqtt|nostr)\+wss?://\S+", re.IGNORECASE)
_MARKDOWN_LINK = re.compile(r"\[[^\s\[\]]*\]\(([^\s()]*)\)")
_COMMAND = re.compile(r"\b(?:deepdraft|run\.py|cli)\S?\s+(join|watch)\s+(\S+)", re.IGNORECASE)
_GREETING = re.compile(r"play deepdraft with me", re.IGNORECASE)
# Windows puts the two marks of direction round a path that is copied from a file's properties.
_NEVER_IN_A_PATH = re.compile("[\0\u202a\u202c\ud800-\udfff]")
_TICKET_CHARACTERS = 48


def read_invitation(text: str, request: JoinRequest | WatchRequest) -> JoinRequest | WatchRequest:
    """The request, filled in from the text. A ticket in place of a code makes it one to watch, and so back.

    Raises Trouble, which says what is wrong with the code or ticket that `request` expects.
    """
    if len(text) > LONGEST_PASTE or len(text := _without_formatting(text)) > LONGEST_PASTE:
        raise Trouble(Kind.USAGE, "That is too long to be an invitation. Paste only the code or the link.")
    link = read_link(text) or _read_words(text, wants_ticket=isinstance(request, WatchRequest))
    if link.ticket:
        return WatchRequest(link.ticket, invited_to=link.relays)
    joining = request if isinstance(request, JoinRequest) else JoinRequest()
    return replace(joining, code=link.code or "", invited_to=link.relays, invited_as=link.name)


def is_cut_short(text: str) -> bool:
    """Whether these are only the first lines of an invitation, for a front end that reads line by line."""
    text = _without_formatting(text[:LONGEST_PASTE])
    return bool(_GREETING.search(text)) and not _COMMAND.search(text) and "#join=" not in text


def _without_formatting(text: str) -> str:
    text = "".join(c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf")
    text = _MARKDOWN_LINK.sub(r"\1", text.replace("&lt;", "<").replace("&gt;", ">"))
    return re.sub(r"(?<=\+)<", "", text).replace("<", " ").replace(">", " ")


def _read_words(text: str, *, wants_ticket: bool) -> Link:
    relays = _relays(text)
    text = _RELAY_URL.sub(" ", _RELAY_FLAG.sub(" ", text))
    commands = list(_COMMAND.finditer(text))
    if long := next(filter(None, map(LongInvitation.read, _runs_in(text, invitation.CHARACTERS))), None):
        return Link(code=long.text, relays=relays)
    if ticket := _ticket_in(text):
        return Link(ticket=ticket, relays=relays)
    if commands and commands[-1][1].lower() == "join":
        return Link(code=read_code(commands[-1][2].strip(_MARKUP)), relays=relays)
    if wants_ticket or commands:
        Ticket.read("")  # Raises, with what a ticket looks like.
    return Link(code=_code_in(text), relays=relays)


def _relays(text: str) -> tuple[str, ...]:
    """One that is flagged and broken is kept, so that it is refused in words and not dropped."""
    flagged = _RELAY_FLAG.findall(text)
    if "" in flagged:
        raise Trouble(Kind.USAGE, "That is cut short after --relay. Copy the whole of it again.")
    found = (url.strip(_MARKUP) for url in flagged or _RELAY_URL.findall(text))
    return tuple(dict.fromkeys(found))


def _runs_in(text: str, characters: int) -> Iterator[str]:
    """A line break may have split a ticket or a long invitation. Its checksum tells where it begins."""
    words = re.findall(r"[^\W_]+", text)
    return ("".join(words[start : start + characters])[:characters] for start in range(len(words)))


def _ticket_in(text: str) -> str | None:
    for run in _runs_in(text, _TICKET_CHARACTERS):
        with suppress(Trouble):
            return Ticket.read(run).text
    return None


def _code_in(text: str) -> str:
    """The one word in capitals that is a code, else the word after "join" or "code", else all of the text."""
    words = [bare for word in text.split() if (bare := word.strip(_MARKUP))]
    named = re.findall(r"\b(?:join|code is|code) (\S+)", " ".join(words), re.IGNORECASE)
    capitals = [word for word in words if word.isupper()] if not text.isupper() else []
    for candidates in (capitals, named):
        if len(found := set(_codes_among(candidates))) == 1:
            return found.pop()
    return read_code(" ".join(words))


def _codes_among(words: list[str]) -> Iterator[str]:
    for word in words:
        with suppress(Trouble):
            yield codes.read(word)


def read_path(text: str) -> Path:
    """The file that was typed, pasted or dropped: the first reading that exists, else the likeliest."""
    text = _NEVER_IN_A_PATH.sub("", text[:LONGEST_PASTE]).strip()
    readings = [*_readings(text)]
    first_of_several: list[str] = []
    with suppress(ValueError):
        first_of_several = shlex.split(text)[:1]
    paths = [expanded(reading) for reading in (text, *readings, *first_of_several)]
    for path in paths:
        with suppress(OSError, ValueError):
            if disk().exists(path):
                return path
    return paths[bool(readings)]


def _readings(text: str) -> Iterator[str]:
    """The path without what a terminal or a file manager has put round it, the likeliest first."""
    if text.lower().startswith("file:"):
        with suppress(ValueError):
            yield _from_url(text.splitlines()[0])
    elif powershell := re.fullmatch(r"& '(.+)'", text):
        yield powershell[1].replace("''", "'")
    else:
        if "\\" in text and not re.match(r"['\"]?([A-Za-z]:|\\)\\", text) and sys.platform != "win32":
            with suppress(ValueError):
                yield " ".join(shlex.split(text.removeprefix("$")))
        if len(text) > 2 and text[0] in "'\"“‘" and text[-1] in "'\"”’":
            yield text[1:-1].replace("'\"'\"'", "'").replace("'\\''", "'")


def _from_url(url: str) -> str:
    parts = urlsplit(url, allow_fragments=False)
    path = unquote(parts.path, errors="surrogateescape").replace("\0", "")
    if re.match(r"/[A-Za-z]:", path):
        return path[1:]
    is_shared = sys.platform == "win32" and parts.netloc not in ("", "localhost")
    return f"//{parts.netloc}{path}" if is_shared else path
