"""Plain mode: whole sentences and numbered choices, for screen readers and pipes."""

import asyncio
import sys

from cli.lines import Lines
from cli.options import Options
from cli.plain.commands import perform
from cli.plain.console import Console
from cli.plain.context import Context
from cli.requests import InteractiveRequest, is_played_by_a_bot


def run(request: InteractiveRequest, options: Options) -> int:
    live = bool(sys.stdin and sys.stdin.isatty()) and not is_played_by_a_bot(request)
    console = Console(Lines(), sys.stdout, live=live, wraps=sys.stdout.isatty())
    try:
        return asyncio.run(Context(console, options, perform, may_sound=live).run(request))
    except EOFError:
        return 0
