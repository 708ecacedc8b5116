"""Tells the player what they can do at a table just now: in the footer and in the help."""

from typing import Any

from cli.app.presenter import View
from cli.app.table.actions import Action
from cli.app.table.in_play import MatchInPlay
from cli.screen.board_interface import Board
from cli.screen.legend import KeyHelp
from cli.screen.match.menu import MatchMenu


class KeyGuide:
    """It only reads the parts of the screen, and presses nothing itself."""

    def __init__(self, match: MatchInPlay, board: Board[Any], menu: MatchMenu) -> None:
        self._match, self._autoplay, self._board, self._menu = match, match.autoplay, board, menu

    @property
    def _chat(self) -> list[KeyHelp]:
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
            *_key_if(autoplay.routine and not autoplay.is_running, "r", "run on"),
            *(KeyHelp(action.key, action.label[0].lower() + action.label[1:]) for action in self._urged),
            *now[:2],
            *self._chat,
            *_key_if(self._match.may_hint, "h", "hint"),
            *now[2:],
        ]

    def help(self) -> list[KeyHelp]:
        match = self._match
        return [
            *self._board.all_keys(),
            *_key_if(match.may_run_on, "r", "run on, until there is a decision or a danger"),
            *_key_if(match.playback.throwers, "Enter", "throw my die, when it waits"),
            KeyHelp("Any key", "skip ahead, or stop running on"),
            *self._chat,
            *_key_if(match.has_hints, "h", "a hint, with its reason"),
            *(KeyHelp(action.key, action.about) for action in self._menu.offered() if action.key),
            KeyHelp("Esc, q", "story, rules, resign, leave"),
        ]

    @property
    def _urged(self) -> list[Action]:
        return [action for action in self._menu.offered() if action.is_urged]


def _key_if(condition: object, key: str, does: str) -> list[KeyHelp]:
    return [KeyHelp(key, does)] if condition else []
