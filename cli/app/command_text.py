"""The commands that a player is told to type, or to send to a friend."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from cli import terminal
from cli.app import page_links
from cli.words.days import pace
from cli.words.table import undelivered
from netplay.events import CodeShown, FriendInvited

if TYPE_CHECKING:
    from netplay.table import Table

# PowerShell takes curly quotes for straight ones.
_LIVE_IN_QUOTES = re.compile(r"""[$`"'\\!“”„]""")


def command_line(*arguments: str) -> str:
    """The command as this player would type it, whether the game is installed or only unpacked."""
    return f"{launcher()} {_quoted(arguments)}"


def launcher() -> str:
    if named := os.environ.get("DEEPDRAFT_COMMAND"):
        return named
    if shutil.which("deepdraft"):
        return "deepdraft"
    is_installed = Path(sys.argv[0]).stem == "deepdraft"
    return _quoted([sys.argv[0]] if is_installed else [sys.executable, "-m", "cli"])


def _quoted(words: Sequence[str]) -> str:
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def resume_hint(table: "Table") -> str | None:
    if not table.unfinished_log:
        return None
    path = str(table.unfinished_log)
    # A path with letters that the output cannot show would be wrong, and the latest match is this one.
    arguments = ("resume", path) if terminal.can_show(path) else ("resume",)
    if table.has_ended:
        return f"The result is saved. To have your rival sign it too: {command_line(*arguments)}"
    waiting = undelivered(table.undelivered, table.mail_lies_on)
    return f"The match is saved. {waiting and f'{waiting} '}Go on with: {command_line(*arguments)}"


def join_friend_command(invited: FriendInvited) -> str:
    """With the name that the friend has for me, if that is safe to type."""
    name = invited.my_name if invited.my_name.replace(" ", "").isalnum() else "NAME"
    return f"deepdraft {_for_a_friend('join --friend', name, invited.relay_urls)}"


def join_command(shown: CodeShown) -> str:
    return f"deepdraft {_for_a_friend('join', shown.code, shown.relay_urls)}"


def watch_command(ticket: str, relay_urls: Sequence[str]) -> str:
    return f"deepdraft {_for_a_friend('watch', ticket, relay_urls)}"


def invitation(shown: CodeShown) -> str:
    """For a friend who may have nothing yet, on any system. `cli.app.pasted` reads it back."""
    arguments = _for_a_friend("join", shown.code, shown.relay_urls)
    link = page_links.join_link(shown)
    if shown.days:
        way = f"Open this link in any browser:\n  {link}\nOr paste" if link else "Paste"
        greeting = f"Play Deepdraft with me, over days! We have {pace(shown.days)}."
        how = f"{way} this into Join with a Code, or type it in a terminal:"
        return f"{greeting}\n{how}\n  deepdraft {arguments}"
    lines = [
        f"Play Deepdraft with me! The code is {shown.code}.",
        f"Open this link in any browser, with nothing to install:\n  {link}"
        if link
        else "You need install nothing: ask me for the game as a web page, and open it.",
        "If you have installed the game, type:",
        f"  deepdraft {arguments}",
        "For a terminal, get Python 3.11 or later from python.org, and the game's folder from me.",
        "In that folder, on macOS or Linux, type:",
        f"  python3 tools/run.py {arguments}",
        "or on Windows:",
        f"  py tools/run.py {arguments}",
    ]
    return "\n".join(lines)


def _for_a_friend(command: str, word: str, relay_urls: Sequence[str]) -> str:
    """In double quotes where any are needed, since those work whatever the friend's system.

    A relay may have come from someone's link, so what a shell acts on inside those quotes is percent-encoded.
    """
    urls = (_LIVE_IN_QUOTES.sub(lambda found: quote(found[0]), url) for url in relay_urls)
    relays = [part for url in urls for part in ("--relay", url)]
    return shlex.join([*command.split(), word, *relays]).replace("'", '"')
