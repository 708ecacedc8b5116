"""A table's actions as the options of a menu, for the front ends that draw a board."""

from abc import ABC, abstractmethod
from functools import partial

from cli.app.app import App
from cli.app.open_table import OpenTable
from cli.app.prompts import Message, Next, Option, Question
from cli.app.table.actions import Action, Confirmation, Order, Passing, Sharing, Told, about_leaving, actions
from cli.app.table.news import News
from netplay.events import Venue


class ActionMenu(ABC):
    def __init__(self, app: App, opened: OpenTable, news: News) -> None:
        self._machine, self._state, self._table, self._news = app.machine, opened.state, opened.table, news

    @abstractmethod
    def share(self, sharing: Sharing) -> None: ...

    @abstractmethod
    def confirm(self, question: Question) -> None:
        """Asks it in such a way that the end of the match can withdraw it."""

    @abstractmethod
    def leave(self) -> None: ...

    def offered(self) -> list[Action]:
        return [action for action in actions(self._state, self._table) if action.is_offered]

    def options(self, *, after_the_end: bool) -> list[Option]:
        offered = [action for action in self.offered() if action.follows_the_end == after_the_end]
        return [Option(action.label, partial(self.take, action)) for action in offered]

    def take(self, action: Action) -> Next:
        match outcome := action.outcome():
            case Told(text, ""):
                self._news.flash(text)
            case Told(text, heading):
                return Message(heading, text)
            case Sharing():
                self.share(outcome)
            case Passing():
                self._news.flash(outcome.pass_on(self._machine))
            case Order(give):
                give()
            case Confirmation(heading, caution, no, yes, order):
                self.confirm(Question(heading, caution, [Option(no), Option(yes, order.give)]))
            case _:
                return outcome
        return None

    def ask_to_leave(self) -> Next:
        state = self._state
        if state.ended or state.venue is Venue.WATCHING or state.is_safe_to_close:
            self.leave()
            return None
        return Question("Leave?", about_leaving(state), [Option("Stay"), Option("Leave", self.leave)])
