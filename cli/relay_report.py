"""The doctor's report on the relays, line by line, for the command and the menus."""

from collections.abc import AsyncIterator, Iterator, Sequence
from typing import Literal, NamedTuple

from cli.app.remedies import AS_COMMANDS, Wording
from cli.options import Options
from cli.words.grammar import counted
from netplay.relays.config import load_relays
from netplay.relays.doctor import Finding, examine
from netplay.trouble import Remedy


class ReportLine(NamedTuple):
    text: str
    kind: Literal["note", "works", "fails", "verdict"] = "note"


async def report(
    options: Options, findings: list[Finding] | None = None, *, wording: Wording = AS_COMMANDS
) -> AsyncIterator[ReportLine]:
    """Each line as soon as it is known. It fills in `findings`. Raises Trouble for a bad config."""
    findings = [] if findings is None else findings
    relays = load_relays(options.relays, options.config)
    width = max(len(relay.name) for relay in relays.relays)
    yield ReportLine(f"Trying {counted(len(relays.relays), 'relay')}...")
    async for finding in examine(relays, options.timeout):
        findings.append(finding)
        for line in _describe(finding, width, wording):
            yield line
    origin = ReportLine(wording.advise(relays.remedy, relays.source))
    for line in (ReportLine(""), *_verdict(findings, wording), origin):
        yield line


def _describe(finding: Finding, width: int, wording: Wording) -> Iterator[ReportLine]:
    name = finding.relay.name.ljust(width)
    if finding.fault:
        yield ReportLine(f"  FAILED  {name}  {finding.fault}", "fails")
        yield ReportLine(f"          {finding.relay.url}")
        yield ReportLine(f"          {wording.advise(finding.fault.advice)}")
    else:
        yield ReportLine(f"  ok      {name}  {round_trip_ms(finding):g} ms", "works")


def _verdict(findings: Sequence[Finding], wording: Wording) -> Iterator[ReportLine]:
    working = working_relays(findings)
    if not working:
        yield ReportLine("You cannot play online: no relay works.", "verdict")
        yield ReportLine(wording.advise(Remedy.SERVE_A_RELAY))
        return
    yield ReportLine(
        f"You can play: {len(working)} of {counted(len(findings), 'relay')} answered.", "verdict"
    )
    yield ReportLine("Any one that your friend also reaches is enough.")
    if all(finding.relay.is_nostr for finding in working):
        yield ReportLine("Only Nostr works, so moves may take a few seconds.")


def working_relays(findings: Sequence[Finding]) -> list[Finding]:
    return [finding for finding in findings if not finding.fault]


def round_trip_ms(finding: Finding) -> float:
    milliseconds = (finding.round_trip or 0.0) * 1000
    return round(milliseconds, 1 if milliseconds < 10 else None)
