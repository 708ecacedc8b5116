"""The web page in plain mode: writing it, downloading its parts, and a link as a QR code."""

import os
import shutil
import sys

from cli import terminal
from cli.app import page_links, settings
from cli.app.match_state import MatchState
from cli.app.remedies import AS_COMMANDS
from cli.builder import downloads, page_file
from cli.commands.page import progress_in_lines
from cli.options import Options
from cli.plain.console import Console
from cli.qr import qr_code
from netplay.relays.config import load_relays
from netplay.trouble import Trouble


async def offer_page(console: Console, options: Options, state: MatchState | None = None) -> None:
    """Downloads the page for a lobby that waits to serve it. Otherwise it writes the file."""
    try:
        if state and state.code and page_links.awaits_a_download(state.code):
            await _download(console, state)
        else:
            await _write(console, options)
    except Trouble as trouble:
        console.say(AS_COMMANDS.explain(trouble))


def qr_lines(state: MatchState, last_given: str | None) -> list[str]:
    """Only on request, since to a screen reader it is noise."""
    if not (link := last_given or _link(state)):
        return ["There is no link to show. That needs host --lan, or page_url in the settings."]
    columns, rows = shutil.get_terminal_size() if sys.stdout.isatty() else (200, 100)
    theme = settings.load()[0].theme
    is_dark = terminal.seems_dark(os.environ) if theme == "auto" else theme == "dark"
    code = qr_code(link, columns, rows - 2, ink_is_dark=not is_dark)
    if not (code and terminal.can_show(code[len(code) // 2])):
        return ["A QR code cannot be drawn in this window. This is the link:", link]
    return [*code, link]


def _link(state: MatchState) -> str | None:
    if state.started:
        return page_links.watch_link(state.started)
    return page_links.join_link(state.code) if state.code else None


async def _download(console: Console, state: MatchState) -> None:
    if await console.pick(page_file.download_notice(), {"Download them": True}):
        await downloads.download(progress_in_lines(console.say))
        console.say(
            "A browser on this network can now open this link. Type qr for its QR code.", _link(state) or ""
        )


async def _write(console: Console, options: Options) -> None:
    relays, path = load_relays(options.relays, options.config), page_file.destination(None)
    if (logins := await console.pick(*page_file.offer(path, relays))) is not None:
        size = await page_file.write(path, relays, progress_in_lines(console.say), logins=logins)
        console.say(page_file.written(path, size), page_file.HOW_TO_USE)
