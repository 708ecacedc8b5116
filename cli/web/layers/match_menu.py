"""What can be done at a table besides playing: its menu, its questions, and what follows the end."""

from functools import partial
from typing import Any

from cli.app.menus.files import download_log
from cli.app.menus.settings import settings_menu
from cli.app.prompts import Option, Question
from cli.app.table.actions import Sharing
from cli.app.table.in_play import MatchInPlay
from cli.app.table.menu import ActionMenu
from cli.markup.board import Board
from cli.web.layers.dialogs import Choice
from cli.web.layers.lobby import Shared
from cli.web.layers.over_the_table import show_legend, show_story
from cli.web.layers.reading import Rules
from cli.web.layers.runner import Runner


class MatchMenu(ActionMenu):
    def __init__(self, runner: Runner, match: MatchInPlay, board: Board[Any]) -> None:
        super().__init__(runner.app, runner.opened, match.news)
        self._runner, self._app, self._match, self._board = runner, runner.app, match, board
        self._confirming: Choice | None = None

    def share(self, sharing: Sharing) -> None:
        self._app.open(Shared(self._app, sharing))

    def confirm(self, question: Question) -> None:
        self._confirming = Choice(self._app, question)
        self._app.open(self._confirming)

    def withdraw_the_question(self) -> None:
        if self._confirming:
            self._app.withdraw(self._confirming)

    def question(self) -> Question:
        app, started = self._app, self._match.started
        options = [
            Option("Back to the table"),
            Option("The story so far", partial(show_story, app, self._match.story)),
            Option("Rules and cards", lambda: app.open(Rules(app, started.game))),
            Option("Legend", partial(show_legend, app, self._board)),
            Option("Settings", partial(settings_menu, app)),
            *self.options(after_the_end=False),
            Option("Leave", self.ask_to_leave),
        ]
        check = f"Check words: {started.check}." if self._match.state.is_online else ""
        return Question("The match", check, options)

    def after_the_match(self) -> list[Option]:
        log, options = self._match.started.log, self.options(after_the_end=True)
        if log:
            options.append(Option("Download the log", partial(download_log, self._app, log)))
        return [*options, Option("Main menu", self.leave)]

    def leave(self) -> None:
        self._runner.layer.close()
