"""Which screen shows each thing. Those that need the boards are imported late, to keep the start quick."""

from collections.abc import Callable
from typing import assert_never

from cli import requests
from cli.app import launch, prompts
from cli.app.joining import terms_to_agree
from cli.app.menus.first import first_menu
from cli.app.menus.settings import once_named
from cli.app.open_table import OpenTable
from cli.screen.app import App
from cli.screen.dialogs import ChoiceDialog, Notice, TextDialog
from cli.screen.general.doctor import DoctorScreen
from cli.screen.general.files import FileChooser
from cli.screen.general.help import Help
from cli.screen.general.reader import DocumentScreen
from cli.screen.general.rules import RulesScreen
from cli.screen.general.working import Working
from cli.screen.layer import Layer
from cli.screen.match.lobby import Lobby
from cli.screen.match.runner import TableRunner, TableScreen
from cli.screen.menus.choices import ChoicesScreen
from cli.screen.menus.games import GamesScreen
from cli.screen.menus.replays import ReplaysScreen

_MENUS: dict[str, Callable[[App, prompts.Menu], Layer]] = {
    "choices": ChoicesScreen,
    "games": GamesScreen,
    "replays": ReplaysScreen,
}


def screens_for(app: App, shown: prompts.Next) -> list[Layer]:
    """The last is the topmost. Raises Trouble if a request cannot be met."""
    match shown:
        case None | prompts.Back():
            return []
        case requests.MenuRequest():
            return screens_for(app, first_menu(app, shown))
        case requests.ShareRequest():
            from cli.share.prompts import share

            return screens_for(app, share(app, shown))
        case requests.JoinRequest() if launch.is_nameless(shown, app.options) and not app.has_asked_name:
            return screens_for(app, once_named(app, prompts.leading_to(shown)))
        case requests.JoinRequest() if terms := terms_to_agree(shown):
            return screens_for(app, terms)
        case prompts.Message():
            return [*screens_for(app, shown.then), Notice(app, shown)]
        case _ if isinstance(shown, prompts.Prompt):
            return [_prompt_screen(app, shown)]
    return [_screen(app, shown)]


def _prompt_screen(app: App, prompt: prompts.Prompt) -> Layer:
    match prompt:
        case prompts.Menu():
            return _MENUS[prompt.kind](app, prompt)
        case prompts.Question():
            return ChoiceDialog(app, prompt)
        case prompts.Ask():
            return TextDialog(app, prompt)
        case prompts.Message():
            return Notice(app, prompt)
        case prompts.Document():
            return DocumentScreen(app, prompt)
        case prompts.FileWanted():
            return FileChooser(app, prompt)
        case prompts.Job():
            return Working(app, prompt.heading, prompt.doing, prompt.work)
    assert_never(prompt)


def _screen(app: App, errand: prompts.Errand) -> Layer:
    match errand:
        case requests.LearnRequest():
            from cli.screen.match.lesson import open_lesson

            return open_lesson(app, errand)
        case requests.ReplayRequest():
            from cli.screen.replay.screen import open_replay

            return open_replay(app, errand)
        case requests.ReviewRequest():
            from cli.screen.replay.review import open_review

            return open_review(app, errand)
        case prompts.Tiles():
            from cli.screen.race.gallery import open_gallery

            return open_gallery(app)
        case requests.RulesRequest(game):
            return RulesScreen(app, launch.new_game(requests.GameSetup(game or "race")))
        case requests.DoctorRequest():
            return DoctorScreen(app, app.options)
        case prompts.Sitting(request, table):
            return table_screen(app, app.tables.adopt(request, table))
    return table_screen(app, app.tables.open(errand, app.options))


def table_screen(app: App, table: OpenTable) -> Layer:
    """The lobby, which gives way to the match."""
    return TableRunner(app, table, Lobby, _match_screen).screen


def _match_screen(runner: TableRunner) -> TableScreen:
    from cli.screen.match.screen import MatchScreen

    return MatchScreen(runner)


def help_screen(app: App, screen: Layer) -> Layer:
    return Help(app, screen)
