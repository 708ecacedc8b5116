"""`deepdraft check`: collects and delivers the mail of all my games."""

import asyncio
from contextlib import suppress

from cli.app import games, launch
from cli.app.remedies import AS_COMMANDS
from cli.commands.matches import print_matches
from cli.options import Options
from cli.output import complain, exit_status
from cli.requests import CheckRequest, ResumeRequest
from cli.words import shown_names
from cli.words.table import voided
from netplay.events import Health, LinkChanged, MailChanged, Voided, Warned
from netplay.relays.pool import Pool
from netplay.storage import marks, matches
from netplay.storage.ongoing import with_mail
from netplay.table import Table
from netplay.trouble import Kind, Remedy, Trouble

_PATIENCE = 30.0
_MOST_AT_ONCE = 20


def check(request: CheckRequest, options: Options) -> int:
    troubles = asyncio.run(_collect(options))
    if not request.brief:
        print_matches(options)
    elif news := games.news([*games.ended_rows(), *(row for row in games.rows() if not row.match.local)]):
        print(news)
    for trouble in {each.message: each for each in troubles}.values():
        complain(trouble.kind, AS_COMMANDS.explain(trouble), as_json=options.json)
    return min(map(exit_status, troubles), default=0)


async def _collect(options: Options) -> list[Trouble]:
    pool, troubles, seats = Pool(), list[Trouble](), asyncio.Semaphore(_MOST_AT_ONCE)

    async def visit(request: ResumeRequest | None) -> None:
        try:
            async with seats:
                if request:
                    await _visit(request, launch.open_table(request, options, pool, in_view=False), options)
                elif table := launch.collect_challenges(options, pool):
                    await _wait_for_the_mail(table, options)
        except Trouble as trouble:
            if trouble.kind is not Kind.BUSY:  # The window that has it open collects its mail.
                troubles.append(trouble)

    # A relay that the host serves keeps nothing, and is not worth starting.
    mine = [ResumeRequest(held.log) for held in with_mail() if held.file.options.lan is None]
    try:
        await asyncio.gather(*map(visit, [None, *mine]))
    finally:
        await pool.close()
    return troubles


async def _visit(request: ResumeRequest, table: Table, options: Options) -> None:
    """An ending waits in My games until it has been seen."""
    assert request.file
    before = matches.summary_of(request.file, matches.seat_of(request.file))
    try:
        await _wait_for_the_mail(table, options)
    finally:
        if (
            before
            and not before.result
            and (after := matches.summary_of(before.log, before.seat))
            and after.result
        ):
            marks.mark_unseen(after.log)


async def _wait_for_the_mail(table: Table, options: Options) -> None:
    """Raises Trouble."""
    async with table:
        with suppress(TimeoutError):
            async with asyncio.timeout(options.timeout or _PATIENCE):
                async for event in table:
                    match event:
                        case MailChanged(relays=int()):
                            return
                        case Warned(Kind.NO_RELAY | Kind.CLAIM | Kind.COPY as kind, message):
                            complain(kind, f"{_title(table)}{message}", as_json=options.json)
                        case Voided() if table.started:
                            told = voided(event, table.started.names, table.started.seat)
                            complain(Kind.COPY, f"{_title(table)}{told}", as_json=options.json)
                        case LinkChanged(relays) if all(
                            each.health in (Health.RETRYING, Health.RETIRED) for each in relays
                        ):
                            break
    raise Trouble(
        Kind.NO_RELAY, "No relay answered, so there may be mail that you lack.", Remedy.CHECK_RELAYS
    )


def _title(table: Table) -> str:
    return f"{' vs '.join(shown_names(table.started.names))}: " if table.started else ""
