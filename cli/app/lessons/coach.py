"""Guides a learner through a lesson, whatever the front end."""

from cli.app.lessons import labyrinth, race
from cli.app.lessons.script import Exercise, Saying
from cli.app.lessons.table import LessonTable
from cli.requests import PlayRequest
from netplay.events import TurnCame
from netplay.table import Table

LESSONS = {"race": "The Race", "labyrinth": "Labyrinth"}
_SCRIPTS = {"race": race.LESSON, "labyrinth": labyrinth.LESSON}


class Coach:
    """A front end plays `open_table()` like any other table, and asks the coach at each TurnCame.

    The table plays the hurried steps by itself: no TurnCame comes for them, and they are marked
    as catching up. Nothing here depends on what was asked before, so a front end may lag behind the table.
    """

    def __init__(self, lesson: str, learner: str = "") -> None:
        self._lesson = _SCRIPTS[lesson]
        self._learner = learner or "Rookie"

    def open_table(self) -> Table:
        return LessonTable(self._lesson, self._learner)

    def exercise(self, turn: TurnCame) -> Exercise:
        """What to say and point at now, and which actions are expected."""
        exercise = self._lesson.step(turn.n).exercise
        assert exercise, "the table asks only where the lesson has something to say"
        return exercise

    def objection(self, turn: TurnCame, action: str) -> str | None:
        """The coach's reminder if the lesson does not expect this action, which must then not be played."""
        exercise = self.exercise(turn)
        return None if action in exercise.expected else exercise.reminder

    @property
    def closing(self) -> tuple[Saying, ...]:
        """What to say once the match has ended, before the offer."""
        return self._lesson.closing

    @property
    def offer(self) -> str:
        """The label of the choice that leads to `real_game`."""
        return self._lesson.offer

    @property
    def real_game(self) -> PlayRequest:
        """A first real game, against the easy bot or on the easy difficulty."""
        game = self._lesson.game
        return (
            PlayRequest(game, rival="easy") if self._lesson.rivals else PlayRequest(game, difficulty="easy")
        )
