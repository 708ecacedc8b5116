"""Writes a match's replay page, and gives the lines for a group chat."""

import asyncio

from cli import terminal
from cli.app.launch import chosen_log
from cli.app.pasted import read_path
from cli.plain.console import WAYS_OUT
from cli.plain.context import Context
from cli.plain.review import Progress
from cli.requests import ShareRequest
from cli.screen.share import page
from cli.words.share import MAKING, saved
from netplay.storage.home import absolute
from netplay.thinking import think


async def run_share(context: Context, request: ShareRequest) -> None:
    console, log = context.console, chosen_log(request)
    replay, usual = page.load_to_share(log), page.usual_name(log)
    typed = await console.ask("", f"Type a name for the page, or just press Enter for {usual}. Or type back.")
    if typed.lower() in WAYS_OUT:
        return
    path = absolute(read_path(typed or usual))
    page.check_free(path, replay)
    console.say(MAKING)
    shared = await think(page.make, replay, progress=Progress(console.say).note)
    page.write(path, shared.page)
    is_copied = console.live and await asyncio.to_thread(terminal.copy, "\n".join(shared.lines))
    about = (
        "These lines for a group chat are on your clipboard."
        if is_copied
        else "Here are some lines for a group chat."
    )
    console.say(saved(path), about, "", *shared.lines)
