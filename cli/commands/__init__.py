"""The commands that only print, and so are the same in every front end."""

from cli import requests
from cli.commands.cards import print_cards
from cli.commands.export import export_log
from cli.commands.friends import run_friends
from cli.commands.matches import print_matches
from cli.commands.rules import print_rules
from cli.commands.verify import verify_log
from cli.options import Options
from cli.output import print_lines


def run(request: requests.PrintRequest, options: Options) -> int:
    """The exit status."""
    match request:
        case requests.VerifyRequest():
            return verify_log(request, options)
        case requests.ExportRequest():
            return export_log(request, options)
        case requests.MatchesRequest():
            return print_matches(options)
        case requests.FriendsRequest():
            return run_friends(request, options)
        case requests.RulesRequest():
            return print_rules(request, options)
        case requests.CardsRequest():
            return print_cards(request, options)
    return _run_imported_late(request, options)


def _run_imported_late(request: requests.PrintRequest, options: Options) -> int:
    """These need asyncio or the protocol, which are slow to load."""
    match request:
        case requests.CheckRequest():
            from cli.commands.check import check

            return check(request, options)
        case requests.StatsRequest():
            from cli.commands.stats import print_stats

            return print_stats(options)
        case requests.BackupRequest(file):
            from cli.app import backups

            print_lines([backups.write(file), backups.WHAT_IT_GIVES], as_json=options.json)
        case requests.RestoreRequest(file):
            from cli.app import backups
            from netplay.storage import backup

            print_lines([backups.restore(backup.read(file))], as_json=options.json)
        case requests.PageRequest():
            from cli.commands.page import write_page

            return write_page(request, options)
        case requests.DoctorRequest():
            from cli.commands.doctor import check_relays

            return check_relays(options)
    return 0
