"""The front end for scripts: one JSON object a line out, one action a line in."""

import asyncio
import sys

from cli import command_text, launch, settings
from cli.jsonlines.printer import Printer
from cli.jsonlines.script import Script
from cli.options import Options
from cli.output import complain
from netplay import replay
from netplay.trouble import Kind, Trouble


def run(options: Options) -> int:
    if options.command == "replay":
        return _replay(options)
    if options.command in ("menu", "learn", "review"):
        raise Trouble(Kind.USAGE, f"`{options.command}` has no JSON form. Use --plain, or another command.")
    if complaint := settings.load()[1]:
        complain(Kind.CONFIG, complaint, as_json=True)
    asyncio.run(_play(options))
    return 0


async def _play(options: Options) -> None:
    table = launch.open_table(options)
    try:
        async with table:
            await Script(table, options).run()
    finally:
        if hint := command_text.resume_hint(table):
            print(hint, file=sys.stderr)


def _replay(options: Options) -> int:
    match = replay.load(launch.chosen_log(options))
    printer = Printer()
    printer.print(match.started)
    for step in match.steps:
        printer.print(step)
    if match.ended:
        printer.print(match.ended)
    if match.fault:
        raise Trouble(Kind.BAD_LOG, match.fault)
    return 0
