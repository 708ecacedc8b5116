"""Tells the player what they can do at a table just now: in the footer, in the help, and as buttons."""

from collections.abc import Callable
from functools import partial
from typing import Any

from cli.app.presenter import View
from cli.app.table.actions import Action
from cli.app.table.in_play import MatchInPlay
from cli.screen.board_interface import Board
from cli.screen.legend import KeyHelp
from cli.screen.match.menu import MatchMenu
from cli.screen.outline import Button
from cli.words import Choice


class KeyGuide:
    """It only reads the parts of the screen, and presses nothing itself."""

    def __init__(self, match: MatchInPlay, board: Board[Any], menu: MatchMenu) -> None:
        self._match, self._autoplay, self._board, self._menu = match, match.autoplay, board, menu

    @property
    def chat(self) -> list[KeyHelp]:
        return _key_if(self._match.state.is_online, "t", "chat")

    def footer(self, view: View[Any]) -> list[KeyHelp]:
        """The most useful first."""
        autoplay = self._autoplay
        if view.beat and view.waiting:
            return [KeyHelp("Enter", view.beat.prompt)]
        if autoplay.can_be_stopped:
            return [KeyHelp("Any key", "stops running on" if autoplay.is_running else "holds this turn")]
        now = [KeyHelp("Any key", "skips ahead")] if view.beat else self._board.keys(view)
        return [
            *self._run_on(),
            *(KeyHelp(action.key, action.label.lower()) for action in self._urged),
            *now[:2],
            *self.chat,
            *self._hint(),
            *now[2:],
        ]

    def help(self) -> list[KeyHelp]:
        match = self._match
        return [
            *self._board.all_keys(),
            *_key_if(match.may_run_on, "r", "run on, until there is a decision or a danger"),
            *_key_if(match.playback.throwers, "Enter", "throw my die, when it waits"),
            KeyHelp("Any key", "skip ahead, or stop running on"),
            *self.chat,
            *_key_if(match.has_hints, "h", "a hint, with its reason"),
            *(KeyHelp(action.key, action.about) for action in self._menu.offered() if action.key),
            KeyHelp("Esc, q", "story, rules, resign, leave"),
        ]

    def beside_the_main_button(self) -> list[KeyHelp]:
        return [*self._hint(), *self._run_on(), *(KeyHelp(each.key, each.word) for each in self._urged)]

    def main_button(self, view: View[Any], selected: Choice | None, confirm: Callable[[], object]) -> Button:
        """It is always there, so that the focus can stay on it from turn to turn."""
        button = partial(Button, is_main=True, name="enter")
        if view.beat and view.waiting:
            return button(view.beat.prompt.capitalize(), confirm)
        if self._autoplay.can_be_stopped:
            return button("Stop here", self._match.interrupt, is_main=False)
        if selected:
            return button(selected.label, confirm, value="Confirm", is_dangerous=bool(selected.danger))
        if view.beat:
            return button("Skip ahead", confirm, is_main=False)
        return button("Choose first" if view.turn else "Waiting", None)

    def _hint(self) -> list[KeyHelp]:
        return _key_if(self._match.may_hint, "h", "hint")

    def _run_on(self) -> list[KeyHelp]:
        return _key_if(self._autoplay.routine and not self._autoplay.is_running, "r", "run on")

    @property
    def _urged(self) -> list[Action]:
        return [action for action in self._menu.offered() if action.is_urged]


def _key_if(condition: object, key: str, does: str) -> list[KeyHelp]:
    return [KeyHelp(key, does)] if condition else []
