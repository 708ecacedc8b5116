"""Commands as text: those that a player is told to type, and those that they paste."""

import os
import shlex
import subprocess
import sys
from collections.abc import Sequence

from cli import terminal
from netplay.events import CodeShown
from netplay.table import Table


def command_line(*arguments: str) -> str:
    """The command as this player would type it, whether the game is installed or only unpacked."""
    launcher = os.environ.get("DEEPDRAFT_COMMAND", "deepdraft")
    quote = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return f"{launcher} {quote(arguments)}"


def resume_hint(table: Table) -> str | None:
    if not table.unfinished_log:
        return None
    path = str(table.unfinished_log)
    # A path with letters that the output cannot show would be wrong, and the latest match is this one.
    arguments = ("resume", path) if terminal.can_show(path) else ("resume",)
    return f"The match is saved. Go on with: {command_line(*arguments)}"


def join_command(shown: CodeShown) -> str:
    return f"deepdraft {_for_a_friend('join', shown.code, shown.relay_urls)}"


def watch_command(ticket: str, relay_urls: Sequence[str]) -> str:
    return f"deepdraft {_for_a_friend('watch', ticket, relay_urls)}"


def invitation(shown: CodeShown) -> str:
    arguments = _for_a_friend("join", shown.code, shown.relay_urls)
    return (
        f"Play Deepdraft with me! Type:\n  deepdraft {arguments}\n"
        f"or, in the folder that you unpacked:\n  python tools/run.py {arguments}"
    )


def read_invitation(command: str, typed: str) -> tuple[str, tuple[str, ...]]:
    """The code or ticket, and the relays, from the word alone or from text with the command in it."""
    words = [word.strip("'\"") for word in typed.replace("--relay=", "--relay ").split()]
    pairs = list(zip(["", *words], words, strict=False))
    relays = tuple(dict.fromkeys(word for before, word in pairs if before == "--relay"))
    after_the_command = [word for before, word in pairs if before == command]
    return after_the_command[-1] if after_the_command else typed.partition("--")[0].strip(), relays


def _for_a_friend(command: str, word: str, relay_urls: Sequence[str]) -> str:
    """In double quotes where any are needed, since those work whatever the friend's system."""
    relays = [part for url in relay_urls for part in ("--relay", url)]
    return shlex.join([command, word, *relays]).replace("'", '"')
