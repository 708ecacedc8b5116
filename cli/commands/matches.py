"""`deepdraft matches`"""

from dataclasses import asdict

from cli.app import games
from cli.app.command_text import command_line
from cli.options import Options
from cli.output import emit
from cli.words.listing import describe_match
from netplay.storage.matches import list_matches

_FIELDS = ("game", "options", "names", "seat", "local", "result", "resumable", "sealed")


def print_matches(options: Options) -> int:
    rows = {(row.match.match_id, row.match.seat): row for row in games.rows()}
    waiting = {row.match.log: at for at, row in enumerate(rows.values()) if row.to_move == "me"}
    summaries = sorted(list_matches(), key=lambda summary: waiting.get(summary.log, len(rows)))
    for summary in summaries:
        row = rows.get((summary.match_id, summary.seat)) if summary.resumable else None
        if options.json:
            fields = {name: value for name, value in asdict(summary).items() if name in _FIELDS}
            fields["to_move"] = row.to_move if row else None
            emit({"event": "match", "log": str(summary.log), "date": summary.date.isoformat(), **fields})
        else:
            whose_move = f", {row.whose_move}" if row else ""
            print(f"{describe_match(summary)}{whose_move}\n    {summary.log}")
    if not summaries and not options.json:
        print(f"There is no match yet. Start one with `{command_line('play')}` or `{command_line('host')}`.")
    return 0
