"""The page as a file to pass on, or as what a `--lan` host serves. Every front end writes it through here."""

import asyncio
import os
from pathlib import Path

from cli.builder import downloads
from netplay.relays.config import RelayList
from netplay.relays.relay import Relay
from netplay.storage.disk import disk
from netplay.storage.home import absolute
from netplay.trouble import Kind, Trouble, cannot_write

FILE_NAME = "deepdraft.html"
HOW_TO_USE = "Send it to a friend. They open it on a computer, and type your code."


def destination(chosen: Path | None) -> Path:
    """Raises Trouble for what can be known before any download. Only an HTML file is ever overwritten."""
    path = absolute(chosen or Path())
    if not chosen or os.path.isdir(path):  # noqa: PTH112
        path /= FILE_NAME
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise Trouble(Kind.FILE, f"There is no folder {path.parent}. Choose another place for the page.")
    if os.path.exists(path) and path.suffix.lower() not in (".html", ".htm"):  # noqa: PTH110
        raise Trouble(Kind.FILE, f"{path} exists, and is no HTML file. Choose another name.")
    return path


def download_notice() -> str:
    """What to say before the first download. Empty once it has been made."""
    if downloads.is_complete():
        return ""
    return f"The page's parts are downloaded once, about {downloads.MEGABYTES} MB in all."


def offer(path: Path, relays: RelayList) -> tuple[str, dict[str, bool]]:
    """What a menu asks before it writes the page, and for each answer whether private logins go in."""
    told = [
        f"This writes the whole game to {path}, for a friend who has nothing installed.",
        download_notice(),
    ]
    answers = {"Write it": False}
    if notice := login_notice(relays, logins=False):
        told += [notice, "If you put it in, whoever gets the file can read it."]
        answers["Write it with my login"] = True
    return " ".join(filter(None, told)), answers


def login_notice(relays: RelayList, *, logins: bool) -> str:
    """What to say before these relays are written into a page. Empty if none has a private login."""
    if not (names := ", ".join(f'"{relay.name}"' for relay in relays.with_private_logins)):
        return ""
    if logins:
        return f"The page will carry your private login for {names}. Whoever gets the file can read it."
    return f"Your private login for {names} is left out, so the page will ask its player for one."


async def write(path: Path, relays: RelayList, progress: downloads.Progress, *, logins: bool = False) -> int:
    """Downloads what is missing, and gives the page's size. A failure leaves `path` as it was."""
    await downloads.download(progress)
    page = await asyncio.to_thread(_build, relays if logins else relays.without_private_logins())
    try:
        disk().replace(path, page)
    except OSError as error:
        raise cannot_write(path, error, "place") from None
    return len(page)


def written(path: Path, size: int) -> str:
    return f"The page is in {path} ({size / 1e6:.1f} MB)."


async def for_the_lan(relay_url: str) -> bytes:
    """It carries the host's own relay and no other, so it holds no login. It never downloads."""
    return await asyncio.to_thread(_build, RelayList((Relay("the host", relay_url),)))


def _build(relays: RelayList) -> bytes:
    from cli.builder.pack import build

    return build(downloads.cached(), relays)
