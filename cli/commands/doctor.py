"""`deepdraft doctor`: tries each relay, and says what is wrong and what to do."""

import asyncio

from cli.app.remedies import AS_COMMANDS
from cli.options import Options
from cli.output import emit
from cli.relay_report import report, round_trip_ms, working_relays
from netplay.relays.config import load_relays
from netplay.relays.doctor import Finding, examine

_PLAYABLE, _NO_RELAY = 0, 3


def check_relays(options: Options) -> int:
    findings: list[Finding] = []
    asyncio.run((_print_json if options.json else _print_report)(options, findings))
    return _PLAYABLE if working_relays(findings) else _NO_RELAY


async def _print_report(options: Options, findings: list[Finding]) -> None:
    async for line in report(options, findings):
        print(line.text, flush=True)


async def _print_json(options: Options, findings: list[Finding]) -> None:
    relays = load_relays(options.relays, options.config)
    async for finding in examine(relays, options.timeout):
        findings.append(finding)
        emit(_finding_data(finding))
    working, config = len(working_relays(findings)), relays.source and str(relays.source)
    emit({"event": "verdict", "ok": working > 0, "relays": working, "config": config})


def _finding_data(finding: Finding) -> dict[str, object]:
    data = {"event": "relay", "name": finding.relay.name, "url": finding.relay.url, "ok": not finding.fault}
    if fault := finding.fault:
        advice = AS_COMMANDS.advise(fault.advice)
        return {**data, "cause": fault.cause, "message": str(fault), "advice": advice}
    return {**data, "ms": round_trip_ms(finding)}
