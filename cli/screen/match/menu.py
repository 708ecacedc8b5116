"""What can be done at a table besides playing: its menu, its questions, and what follows the end."""

from collections.abc import Callable
from functools import partial

from cli.app.menus.settings import settings_menu
from cli.app.prompts import Message, Next, Option, Question
from cli.app.table.actions import Action, Confirmation, Order, Passing, Sharing, Told, about_leaving, actions
from cli.app.table.news import News
from cli.screen.dialogs import ChoiceDialog
from cli.screen.general.rules import RulesScreen
from cli.screen.match.runner import TableRunner
from cli.screen.match.sharing import show_sharing
from netplay.events import Started, Venue


class MatchMenu:
    def __init__(
        self, runner: TableRunner, started: Started, news: News, show_story: Callable[[], None]
    ) -> None:
        self._runner, self._started, self._show_story = runner, started, show_story
        self._app, self._state = runner.app, runner.state
        self._news = news
        self._confirming: ChoiceDialog | None = None

    def offered(self) -> list[Action]:
        return [action for action in actions(self._state, self._runner.table) if action.is_offered]

    def take(self, action: Action) -> None:
        app = self._app
        match outcome := action.outcome():
            case Told(text, ""):
                self._news.flash(text)
            case Told(text, heading):
                app.show(Message(heading, text))
            case Sharing():
                show_sharing(app, outcome)
            case Passing():
                self._news.flash(outcome.pass_on(app.machine))
            case Order(give):
                give()
            case Confirmation(heading, caution, no, yes, order):
                question = Question(heading, caution, [Option(no), Option(yes, order.give)])
                self._confirming = ChoiceDialog(app, question)
                app.open(self._confirming)
            case _:
                app.show(outcome)

    def withdraw_the_question(self) -> None:
        if self._confirming:
            self._app.withdraw(self._confirming)

    def _options(self, *, after_the_end: bool) -> list[Option]:
        offered = [action for action in self.offered() if action.follows_the_end == after_the_end]
        return [Option(action.label, partial(self.take, action)) for action in offered]

    def open(self) -> None:
        started, has_ended = self._started, self._state.ended is not None
        options = [
            Option("Back to the table"),
            Option("The story so far", self._show_story),
            Option("Rules and cards", self._show_rules),
            Option("Settings", partial(settings_menu, self._app)),
            *self._options(after_the_end=False),
            Option("Leave", self._leave if has_ended else self._confirm_leaving),
        ]
        check = [f"Check words: {started.check}."] if self._state.is_online else []
        saved = [f"Saved as you play, under Replays, as {started.log.name}"] if started.log else []
        self._app.show(Question("The match", " ".join(check + saved), options))

    def after_the_match(self) -> list[Option]:
        app, started, options = self._app, self._started, self._options(after_the_end=True)
        if started.venue is Venue.PRACTICE:
            options.append(Option("Back", self._leave))
        return [*options, Option("Menu", app.go_to_menu)]

    def _show_rules(self) -> None:
        self._app.open(RulesScreen(self._app, self._started.game))

    def _confirm_leaving(self) -> Next:
        if self._started.venue is Venue.WATCHING or self._state.is_safe_to_close:
            self._leave()
            return None
        return Question("Leave?", about_leaving(self._state), [Option("Stay"), Option("Leave", self._leave)])

    def _leave(self) -> None:
        if self._state.is_online and self._runner.screen is not self._app.screens[0]:
            self._app.go_to_menu()  # My games is there.
        else:
            self._runner.screen.close()
