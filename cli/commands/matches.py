"""`deepdraft matches`: the rows of My games, and then every other stored match."""

from dataclasses import asdict

from cli.app import games
from cli.app.command_text import command_line
from cli.options import Options
from cli.output import emit
from cli.words.listing import describe_match
from netplay.storage.matches import list_matches

_FIELDS = ("game", "options", "names", "seat", "local", "result", "resumable", "sealed", "days")


def print_matches(options: Options) -> int:
    rows = {row.match.log: row for row in games.rows()}
    summaries = [row.match for row in rows.values()]
    summaries += [summary for summary in list_matches() if summary.log not in rows]
    for summary in summaries:
        row = rows.get(summary.log)
        if options.json:
            fields = {name: value for name, value in asdict(summary).items() if name in _FIELDS}
            fields["to_move"] = row and row.to_move
            fields["invitation"] = row and row.invitation
            emit({"event": "match", "log": str(summary.log), "date": summary.date.isoformat(), **fields})
        else:
            print(f"{row or describe_match(summary)}\n    {summary.log}")
    if not summaries and not options.json:
        print(f"There is no match yet. Start one with `{command_line('play')}` or `{command_line('host')}`.")
    return 0
