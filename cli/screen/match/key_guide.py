"""Tells the player what they can do at a table just now: in the footer, in the help, and as buttons."""

from collections.abc import Callable
from functools import partial
from typing import Any

from cli.app.match_state import MatchState
from cli.app.presenter import View
from cli.app.table.actions import Action
from cli.screen.board_interface import Board
from cli.screen.legend import KeyHelp
from cli.screen.match.autoplay import Autoplay
from cli.screen.match.hints import Hints
from cli.screen.match.menu import MatchMenu
from cli.screen.match.playback import Playback
from cli.screen.outline import Button
from cli.words import Choice


class KeyGuide:
    """It only reads the parts of the page, and presses nothing itself."""

    def __init__(
        self,
        state: MatchState,
        board: Board[Any],
        playback: Playback,
        autoplay: Autoplay,
        hints: Hints,
        menu: MatchMenu,
    ) -> None:
        self._state, self._board, self._playback = state, board, playback
        self._autoplay, self._hints, self._menu = autoplay, hints, menu

    @property
    def may_run_on(self) -> bool:
        state = self._state
        return self._autoplay.is_on and bool(state.started and state.started.people) and not state.ended

    @property
    def chat(self) -> list[KeyHelp]:
        return [KeyHelp("t", "chat")] * self._state.is_online

    def footer(self, view: View[Any]) -> list[KeyHelp]:
        """The most useful first."""
        autoplay = self._autoplay
        if view.beat and view.waiting:
            return [KeyHelp("Enter", view.beat.prompt)]
        if autoplay.is_running or autoplay.is_about_to_play:
            return [KeyHelp("Any key", "stops running on" if autoplay.is_running else "holds this turn")]
        now = [KeyHelp("Any key", "skips ahead")] if view.beat else self._board.keys(view)
        return [
            *self._run_on(),
            *(KeyHelp(action.key, action.label.lower()) for action in self._urged),
            *now[:2],
            *self.chat,
            *self._hint(view),
            *now[2:],
        ]

    def help(self) -> list[KeyHelp]:
        return [
            *self._board.all_keys(),
            *[KeyHelp("r", "run on, until there is a decision or a danger")] * self.may_run_on,
            *[KeyHelp("Enter", "throw my die, when it waits")] * bool(self._playback.throwers),
            KeyHelp("Any key", "skip ahead, or stop running on"),
            *self.chat,
            *[KeyHelp("h", "a hint, with its reason")] * self._hints.are_allowed,
            *(KeyHelp(action.key, action.about) for action in self._menu.offered() if action.key),
            KeyHelp("Esc, q", "story, rules, resign, leave"),
        ]

    def beside_the_main_button(self, view: View[Any]) -> list[KeyHelp]:
        return [*self._hint(view), *self._run_on(), *(KeyHelp(each.key, each.word) for each in self._urged)]

    def main_button(
        self,
        view: View[Any],
        selected: Choice | None,
        confirm: Callable[[], object],
        stop: Callable[[], object],
    ) -> Button:
        """It is always there, so that the focus can stay on it from turn to turn."""
        button = partial(Button, is_main=True, name="enter")
        if view.beat and view.waiting:
            return button(view.beat.prompt.capitalize(), confirm)
        if self._autoplay.is_running or self._autoplay.is_about_to_play:
            return button("Stop here", stop, is_main=False)
        if selected:
            return button(selected.label, confirm, value="Confirm", is_dangerous=bool(selected.danger))
        if view.beat:
            return button("Skip ahead", confirm, is_main=False)
        return button("Choose first" if view.turn else "Waiting", None)

    def _hint(self, view: View[Any]) -> list[KeyHelp]:
        return [KeyHelp("h", "hint")] * self._hints.may_ask(view.turn)

    def _run_on(self) -> list[KeyHelp]:
        return [KeyHelp("r", "run on")] * bool(self._autoplay.routine and not self._autoplay.is_running)

    @property
    def _urged(self) -> list[Action]:
        return [action for action in self._menu.offered() if action.is_urged]
