"""The front end for scripts: one JSON object a line out, one action a line in."""

import asyncio
import sys

from cli.app import command_text, launch, settings
from cli.app.match_state import MatchState
from cli.jsonlines.printer import Printer
from cli.jsonlines.script import Script
from cli.options import Options
from cli.output import complain
from cli.requests import InteractiveRequest, ReplayRequest, TableRequest
from cli.words.table import undelivered
from netplay import replay
from netplay.trouble import Kind, Trouble

_NOT_LEFT = "No relay has kept your mail yet. That is tried again at each launch."


def run(request: InteractiveRequest, options: Options) -> int:
    if isinstance(request, ReplayRequest):
        return _replay(request)
    if not isinstance(request, TableRequest):
        raise Trouble(
            Kind.USAGE, "The menu, `learn`, `practice` and `review` have no JSON form. Use --plain for them."
        )
    if complaint := settings.load()[1]:
        complain(Kind.CONFIG, complaint, as_json=True)
    asyncio.run(_play(request, options))
    return 0


async def _play(request: TableRequest, options: Options) -> None:
    table = launch.open_table(request, options)
    try:
        async with table:
            await Script(table, request).run()
        if table.unfinished_log and table.has_mail_unsent:
            complain(Kind.NO_RELAY, undelivered(table.undelivered, 0) or _NOT_LEFT, as_json=True)
    finally:
        if hint := command_text.resume_hint(table):
            print(hint, file=sys.stderr)


def _replay(request: ReplayRequest) -> int:
    match = replay.load(launch.chosen_log(request))
    printer = Printer(MatchState())
    printer.print(match.started)
    for step in match.steps:
        printer.print(step)
    if match.ended:
        printer.print(match.ended)
    if match.fault:
        raise Trouble(Kind.BAD_LOG, match.fault)
    return 0
