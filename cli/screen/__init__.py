"""The full-screen front end."""

import asyncio
from functools import partial
from importlib import import_module

from cli.options import Options
from cli.requests import HostRequest, InteractiveRequest, JoinRequest, TableRequest, WatchRequest


def run(request: InteractiveRequest, options: Options) -> int:
    """Hold the terminal until the user leaves. A Trouble that ends the command itself is raised."""
    from cli.app import launch

    if isinstance(request, HostRequest | JoinRequest | WatchRequest) and not launch.is_nameless(
        request, options
    ):
        return asyncio.run(_connect_and_run(request, options))
    from cli.screen import routes
    from cli.screen.terminal.device import Terminal

    return asyncio.run(Terminal(options).run(partial(routes.page_for, request=request)))


async def _connect_and_run(request: TableRequest, options: Options) -> int:
    """A relay takes several trips to come up, and the screens load meanwhile."""
    from cli.app import launch

    async with launch.open_table(request, options) as table:
        await asyncio.to_thread(import_module, "cli.screen.terminal.device")
        from cli.screen import routes
        from cli.screen.terminal.device import Terminal

        return await Terminal(options).run(partial(routes.table_page, request=request, table=table))
