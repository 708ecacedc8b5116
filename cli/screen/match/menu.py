"""What can be done at a table besides playing: its menu, its questions, and what follows the end."""

from collections.abc import Callable
from functools import partial

from cli.app.menus.settings import settings_menu
from cli.app.prompts import Option, Question
from cli.app.table.actions import Sharing
from cli.app.table.menu import ActionMenu
from cli.app.table.news import News
from cli.screen.dialogs import ChoiceDialog
from cli.screen.general.rules import RulesScreen
from cli.screen.match.runner import TableRunner
from cli.screen.match.sharing import show_sharing
from netplay.events import Started, Venue


class MatchMenu(ActionMenu):
    def __init__(
        self, runner: TableRunner, started: Started, news: News, show_story: Callable[[], None]
    ) -> None:
        super().__init__(runner.app, runner.opened, news)
        self._app, self._runner, self._started, self._show_story = runner.app, runner, started, show_story
        self._confirming: ChoiceDialog | None = None

    def share(self, sharing: Sharing) -> None:
        show_sharing(self._app, sharing)

    def confirm(self, question: Question) -> None:
        self._confirming = ChoiceDialog(self._app, question)
        self._app.open(self._confirming)

    def withdraw_the_question(self) -> None:
        if self._confirming:
            self._app.withdraw(self._confirming)

    def open(self) -> None:
        started = self._started
        options = [
            Option("Back to the table"),
            Option("The story so far", self._show_story),
            Option("Rules and cards", self._show_rules),
            Option("Settings", partial(settings_menu, self._app)),
            *self.options(after_the_end=False),
            Option("Leave", self.ask_to_leave),
        ]
        check = [f"Check words: {started.check}."] if self._state.is_online else []
        saved = [f"Saved as you play, under Replays, as {started.log.name}"] if started.log else []
        self._app.show(Question("The match", " ".join(check + saved), options))

    def after_the_match(self) -> list[Option]:
        app, started, options = self._app, self._started, self.options(after_the_end=True)
        if started.venue is Venue.PRACTICE:
            options.append(Option("Back", self.leave))
        return [*options, Option("Menu", app.go_to_menu)]

    def _show_rules(self) -> None:
        self._app.open(RulesScreen(self._app, self._started.game))

    def leave(self) -> None:
        if self._state.is_online and self._runner.screen is not self._app.screens[0]:
            self._app.go_to_menu()  # My games is there.
        else:
            self._runner.screen.close()
