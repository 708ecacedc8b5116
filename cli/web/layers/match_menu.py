"""What can be done at a table besides playing: its menu, its questions, and what follows the end."""

from functools import partial
from typing import Any

from cli.app.menus.files import download_log
from cli.app.menus.settings import settings_menu
from cli.app.prompts import Message, Next, Option, Question
from cli.app.table.actions import Action, Confirmation, Order, Passing, Sharing, Told, about_leaving, actions
from cli.app.table.in_play import MatchInPlay
from cli.markup.board import Board
from cli.web.layers.dialogs import Choice
from cli.web.layers.lobby import Shared
from cli.web.layers.over_the_table import show_legend, show_story
from cli.web.layers.reading import Rules
from cli.web.layers.runner import Runner
from netplay.events import Venue


class MatchMenu:
    def __init__(self, runner: Runner, match: MatchInPlay, board: Board[Any]) -> None:
        self._runner, self._app, self._match, self._board = runner, runner.app, match, board
        self._confirming: Choice | None = None

    def offered(self) -> list[Action]:
        return [each for each in actions(self._match.state, self._runner.opened.table) if each.is_offered]

    def take(self, action: Action) -> Next:
        match outcome := action.outcome():
            case Told(text, ""):
                self._match.news.flash(text)
            case Told(text, heading):
                return Message(heading, text)
            case Sharing():
                self._app.open(Shared(self._app, outcome))
            case Passing():
                self._match.news.flash(outcome.pass_on(self._app.machine))
            case Order(give):
                give()
            case Confirmation(heading, caution, no, yes, order):
                self._confirming = Choice(
                    self._app, Question(heading, caution, [Option(no), Option(yes, order.give)])
                )
                self._app.open(self._confirming)
            case _:
                return outcome
        return None

    def withdraw_the_question(self) -> None:
        if self._confirming:
            self._app.withdraw(self._confirming)

    def _options(self, *, after_the_end: bool) -> list[Option]:
        offered = [action for action in self.offered() if action.follows_the_end == after_the_end]
        return [Option(action.label, partial(self.take, action)) for action in offered]

    def question(self) -> Question:
        app, started = self._app, self._match.started
        options = [
            Option("Back to the table"),
            Option("The story so far", partial(show_story, app, self._match.story)),
            Option("Rules and cards", lambda: app.open(Rules(app, started.game))),
            Option("Legend", partial(show_legend, app, self._board)),
            Option("Settings", partial(settings_menu, app)),
            *self._options(after_the_end=False),
            Option("Leave", self._ask_to_leave),
        ]
        check = f"Check words: {started.check}." if self._match.state.is_online else ""
        return Question("The match", check, options)

    def after_the_match(self) -> list[Option]:
        log, options = self._match.started.log, self._options(after_the_end=True)
        if log:
            options.append(Option("Download the log", partial(download_log, self._app, log)))
        return [*options, Option("Main menu", self._leave)]

    def _ask_to_leave(self) -> Next:
        state = self._match.state
        if state.ended or state.venue is Venue.WATCHING or state.is_safe_to_close:
            self._leave()
            return None
        return Question("Leave?", about_leaving(state), [Option("Stay"), Option("Leave", self._leave)])

    def _leave(self) -> None:
        self._runner.layer.close()
