"""Hints on the full screen: what the computer would do, and why."""

import asyncio
from collections.abc import Callable
from typing import Any

from cli.app.presenter import View
from cli.screen.app import App
from cli.screen.board_interface import Board
from cli.screen.match.news import News
from netplay.events import TurnCame
from netplay.thinking import think


class Hints:
    """One is worked out at a time, off the event loop. It is dropped if its question has gone by then."""

    def __init__(self, app: App, board: Board[Any], news: News, *, are_allowed: bool) -> None:
        self._app, self._board, self._news = app, board, news
        self.are_allowed = are_allowed
        self._thinking: asyncio.Task[None] | None = None

    def may_ask(self, turn: TurnCame | None) -> bool:
        is_thinking = self._thinking and not self._thinking.done()
        return bool(turn and self.are_allowed and not is_thinking)

    def ask(self, latest_view: Callable[[], View[Any]]) -> None:
        """Does nothing while no hint may be asked for."""
        if (turn := latest_view().turn) and self.may_ask(turn):
            self._news.notice = [("Thinking...", "muted")]
            self._thinking = self._app.spawn(self._think(turn, latest_view))

    async def _think(self, turn: TurnCame, latest_view: Callable[[], View[Any]]) -> None:
        from cli.words.hint import hint

        advice = await think(hint, turn.game.copy(), self._board.presenter.teller)
        if latest_view().turn is turn:
            self._board.presenter.select(advice.action)
            self._news.notice = [("Hint: ", "spotlight"), advice.reason]

    def cancel(self) -> None:
        if self._thinking:
            self._thinking.cancel()
