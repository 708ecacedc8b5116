"""A link as a QR code, in lines of text."""

import os
import shutil
import sys

from cli import terminal
from cli.app import page_links, settings
from cli.app.match_state import MatchState
from cli.qr import qr_code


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


def link_lines(state: MatchState) -> list[str]:
    link = _link(state)
    return ["A browser can open this link. Type qr for its QR code.", link] if link else []


def _link(state: MatchState) -> str | None:
    if state.started:
        return page_links.watch_link(state.ticket, state.started)
    return page_links.join_link(state.code) if state.code else None
