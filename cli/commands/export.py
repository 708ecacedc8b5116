"""`deepdraft export`: a match as a story, or as a page that replays it."""

import sys
from pathlib import Path

from cli.app.launch import chosen_log
from cli.options import Options
from cli.output import emit, print_lines
from cli.requests import ExportRequest
from cli.words.listing import export_lines
from cli.words.share import MAKING, saved
from netplay.replay import load


def export_log(request: ExportRequest, options: Options) -> int:
    if request.html:
        _write_page(chosen_log(request), request.html, as_json=options.json)
        return 0
    replay = load(chosen_log(request))
    print_lines(export_lines(replay), as_json=options.json)
    return 1 if replay.fault else 0


def _write_page(log: Path, path: Path, *, as_json: bool) -> None:
    from cli.share import page  # It brings the boards, which a story does not need.

    replay = page.load_to_share(log)
    page.check_free(path, replay)
    if sys.stderr.isatty():
        print(MAKING, file=sys.stderr)
    shared = page.make(replay)
    page.write(path, shared.page)
    if as_json:
        emit({"event": "export", "file": str(path), "bytes": len(shared.page), "text": shared.lines})
    else:
        print(*shared.lines, "", saved(path), sep="\n")
