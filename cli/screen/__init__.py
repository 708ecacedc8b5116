"""The full-screen front end."""

import asyncio

from cli.options import Options
from cli.requests import InteractiveRequest


def run(request: InteractiveRequest, options: Options) -> int:
    """Hold the terminal until the user leaves. A Trouble that ends the command itself is raised."""
    from cli.screen.terminal.device import Terminal

    return asyncio.run(Terminal(options).run(request))
