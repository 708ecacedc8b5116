"""The commands that only print, and so are the same in every front end."""

from cli import requests
from cli.commands.cards import print_cards
from cli.commands.export import export_log
from cli.commands.friends import run_friends
from cli.commands.matches import print_matches
from cli.commands.rules import print_rules
from cli.commands.verify import verify_log
from cli.options import Options


def run(request: requests.PrintRequest, options: Options) -> int:
    """The exit status. The two commands that need asyncio are imported only when they are asked for."""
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
        case requests.PageRequest():
            from cli.commands.page import write_page

            return write_page(request, options)
        case requests.DoctorRequest():
            from cli.commands.doctor import check_relays

            return check_relays(options)
