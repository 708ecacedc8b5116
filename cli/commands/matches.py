"""`deepdraft matches`"""

from dataclasses import asdict

from cli.app.command_text import with_my_commands
from cli.options import Options
from cli.output import emit
from cli.words.listing import describe_match
from netplay.storage.matches import list_matches

_FIELDS = ("game", "options", "names", "seat", "local", "result", "resumable", "sealed")


def print_matches(options: Options) -> int:
    summaries = list_matches()
    for summary in summaries:
        if options.json:
            fields = {name: value for name, value in asdict(summary).items() if name in _FIELDS}
            emit({"event": "match", "log": str(summary.log), "date": summary.date.isoformat(), **fields})
        else:
            print(f"{describe_match(summary)}\n    {summary.log}")
    if not summaries and not options.json:
        print(with_my_commands("There is no match yet. Start one with `deepdraft play` or `deepdraft host`."))
    return 0
