"""Which layer shows each thing. Those that need a board are imported late, to keep the start quick."""

from typing import assert_never

from cli import requests
from cli.app import launch, prompts
from cli.app.joining import terms_to_agree
from cli.app.menus.first import first_menu
from cli.app.menus.settings import once_named
from cli.web.app import App
from cli.web.layer import Layer
from cli.web.layers import dialogs, reading
from cli.web.layers.menu import MenuLayer


def layers_for(app: App, shown: prompts.Next) -> list[Layer]:
    """The last is the topmost. Raises Trouble if a request cannot be met."""
    match shown:
        case None | prompts.Back():
            return []
        case requests.MenuRequest():
            return layers_for(app, first_menu(app, shown))
        case requests.ShareRequest():
            from cli.share.prompts import share

            return layers_for(app, share(app, shown))
        case requests.JoinRequest() if launch.is_nameless(shown, app.options) and not app.has_asked_name:
            return layers_for(app, once_named(app, prompts.leading_to(shown)))
        case requests.JoinRequest() if terms := terms_to_agree(shown):
            return layers_for(app, terms)
        case prompts.Message():
            return [*layers_for(app, shown.then), dialogs.Notice(app, shown)]
        case prompts.FileWanted(accept=accept):
            assert app.machine.files
            app.machine.files.choose(lambda path: app.show(accept(path)))
            return []
    return [_layer(app, shown)]


def _layer(
    app: App,
    shown: prompts.Menu | prompts.Question | prompts.Ask | prompts.Document | prompts.Job | prompts.Errand,
) -> Layer:
    match shown:
        case prompts.Menu():
            return MenuLayer(app, shown)
        case prompts.Question():
            return dialogs.Choice(app, shown)
        case prompts.Ask():
            return dialogs.Field(app, shown)
        case prompts.Document():
            return reading.Reader(app, shown)
        case prompts.Job():
            return reading.Working(app, shown.heading, shown.doing, shown.work)
    return _errand(app, shown)


def _errand(app: App, errand: prompts.Errand) -> Layer:
    from cli.web.layers import lesson, match, replay

    match errand:
        case requests.LearnRequest():
            return lesson.open_lesson(app, errand)
        case requests.ReplayRequest():
            return replay.open_replay(app, errand)
        case requests.ReviewRequest():
            return replay.open_review(app, errand)
        case prompts.Tiles():
            return reading.Rules(app, launch.new_game(requests.GameSetup("race")), only_cards=True)
        case requests.RulesRequest(game):
            return reading.Rules(app, launch.new_game(requests.GameSetup(game or "race")))
        case requests.DoctorRequest():
            return reading.Doctor(app)
        case prompts.Sitting(request, table):
            return match.sit_down(app, app.tables.adopt(request, table))
        case _ if isinstance(errand, requests.TableRequest):
            return match.sit_down(app, app.tables.open(errand, app.options))
    assert_never(errand)
