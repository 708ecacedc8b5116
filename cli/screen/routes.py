"""Which page answers each request. A page is imported only when it is asked for, to keep the start quick."""

from functools import partial
from typing import TYPE_CHECKING

from cli import requests
from cli.app import launch
from cli.screen.app import App
from cli.screen.dialogs import Notice
from cli.screen.layer import Layer
from cli.screen.match.lobby import Lobby
from cli.screen.match.runner import TablePage, TableRunner
from cli.screen.pages.help import Help
from cli.screen.pages.settings import NameDialog
from netplay.trouble import Trouble

if TYPE_CHECKING:
    from netplay.table import Table


def page_for(app: App, request: requests.InteractiveRequest) -> Layer:
    """Raises Trouble if the request cannot be met."""
    match request:
        case requests.MenuRequest():
            from cli.screen.menus.main_menu import open_menu

            return open_menu(app, request)
        case requests.LearnRequest():
            from cli.screen.match.lesson import open_lesson

            return open_lesson(app, request)
        case requests.ReplayRequest():
            from cli.screen.replay.page import open_replay

            return open_replay(app, request)
        case requests.ReviewRequest():
            from cli.screen.replay.review import open_review

            return open_review(app, request)
        case requests.JoinRequest() if launch.is_nameless(request, app.options) and not app.has_asked_name:
            return NameDialog(app, partial(_join, app, request))
        case requests.ShareRequest():
            from cli.screen.replay.share import open_share

            return open_share(app, request)
    return table_page(app, request, launch.open_table(request, app.options))


def _join(app: App, request: requests.JoinRequest) -> None:
    try:
        app.show(request)
    except Trouble as trouble:
        app.report(trouble, ending=app.pages[-1])


def table_page(app: App, request: requests.TableRequest, table: "Table") -> Layer:
    """The lobby, which gives way to the match."""
    return TableRunner(app, request, table, Lobby, _match_page).page


def _match_page(runner: TableRunner) -> TablePage:
    from cli.screen.match.page import MatchPage

    return MatchPage(runner)


def trouble_page(app: App, trouble: Trouble) -> Layer:
    return Notice(app, "That did not work", app.device.wording.explain(trouble), "danger")


def help_page(app: App, page: Layer) -> Layer:
    return Help(app, page)
