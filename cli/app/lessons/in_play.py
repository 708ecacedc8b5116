"""A lesson on a board: a match in play, and how far the learner has read in what the coach says."""

from collections.abc import Sequence
from typing import Any

from cli.app.app import App
from cli.app.lessons.coach import Coach
from cli.app.lessons.script import Saying
from cli.app.open_table import OpenTable
from cli.app.presenter import Presenter
from cli.app.table.in_play import MatchInPlay, Viewer
from engine import Result
from netplay.events import TurnCame


class LessonInPlay(MatchInPlay):
    is_assisted = False

    def __init__(
        self, coach: Coach, app: App, opened: OpenTable, presenter: Presenter[Any], viewer: Viewer
    ) -> None:
        super().__init__(app, opened, presenter, viewer)
        self.coach, self._has_spoken = coach, False
        self._say(())

    def _say(self, sayings: Sequence[Saying]) -> None:
        self._sayings, self._read, self.objection = sayings, 0, ""

    @property
    def saying(self) -> Saying | None:
        return self._sayings[self._read] if self._sayings else None

    @property
    def heading(self) -> str:
        return "Coach" + (f" {self._read + 1}/{len(self._sayings)}" if len(self._sayings) > 1 else "")

    @property
    def is_reading(self) -> bool:
        """The last saying stays up while the learner chooses."""
        return self._read < len(self._sayings) - 1

    @property
    def may_read_back(self) -> bool:
        return self._read > 0

    def read(self, by: int) -> None:
        self._read, self.objection = self._read + by, ""

    @property
    def _throws_by_hand(self) -> bool:
        """Nothing is asked of the learner before the coach has said hello."""
        return self._has_spoken

    def _reach(self, turn: TurnCame) -> None:
        self._has_spoken = True
        self._say(self.coach.exercise(turn).sayings)
        super()._reach(turn)

    def _ask(self, turn: TurnCame) -> None:
        super()._ask(turn)
        self.presenter.select(self.coach.exercise(turn).expected[0])

    def _finish(self, result: Result) -> None:
        self._say(self.coach.closing)
        super()._finish(result)

    def play(self, action: str) -> None:
        if self.turn and (objection := self.coach.objection(self.turn, action)):
            self.objection = objection
            self._ask(self.turn)
        elif self.turn:
            self._say(())
            super().play(action)
