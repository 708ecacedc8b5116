"""`deepdraft page`"""

import asyncio
import sys

from cli.builder import page_file
from cli.options import Options
from cli.output import emit, print_lines
from cli.requests import PageRequest
from netplay.relays.config import load_relays

_BAR_CELLS = 24


def write_page(request: PageRequest, options: Options) -> int:
    path, relays = page_file.destination(request.file), load_relays(options.relays, options.config)
    named: set[str] = set()

    def say(line: str) -> None:
        print_lines([line], as_json=options.json)
        sys.stdout.flush()

    def name_the_package(share: float, package: str) -> None:
        """For a pipe or a screen reader, which can take no bar."""
        if package not in named:
            named.add(package)
            say(f"{share:.0%} done. Downloading {package}.")

    if about_logins := page_file.login_notice(relays, logins=request.logins):
        say(about_logins if request.logins else f"{about_logins} --logins puts it in.")
    if notice := page_file.download_notice():
        say(notice)
    has_a_bar = bool(notice) and sys.stdout.isatty() and not (options.plain or options.json)
    progress = _draw_bar if has_a_bar else name_the_package
    try:
        size = asyncio.run(page_file.write(path, relays, progress, logins=request.logins))
    finally:
        if has_a_bar:
            print()
    if options.json:
        emit({"event": "page", "file": str(path), "bytes": size})
    else:
        print(page_file.written(path, size), page_file.HOW_TO_USE, sep="\n")
    return 0


def _draw_bar(share: float, package: str) -> None:
    bar = ("#" * round(share * _BAR_CELLS)).ljust(_BAR_CELLS, ".")
    print(f"\r[{bar}] {share:4.0%} {package if share < 1 else '':<20}", end="", flush=True)
