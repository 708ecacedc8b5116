"""A practice table that plays the rival, the dice and the hurried steps from a lesson's script."""

from dataclasses import replace
from itertools import chain

import engine
from cli.app.lessons.script import Lesson
from netplay.driver import Driver
from netplay.events import Stepped, TableEvent, TurnCame
from netplay.protocol.core.session import Session
from netplay.protocol.offline.practice import Practice
from netplay.storage.private import ResumeOptions
from netplay.storage.store import Store
from netplay.table import Table


class LessonTable(Table):
    def __init__(self, lesson: Lesson, learner: str) -> None:
        self._lesson = lesson
        self._names = (learner, *lesson.rivals)
        rivals = dict.fromkeys(range(1, len(self._names)), lambda _, number: lesson.step(number).action)
        super().__init__(Driver(self._set_up, Store(ResumeOptions(), None)), rivals)

    def _set_up(self, session: Session) -> Practice:
        lesson = self._lesson
        outcomes = chain(lesson.set_up, *(step.chance for step in lesson.steps))
        return Practice(
            session, engine.new(lesson.game, **lesson.options), self._names, lambda _: next(outcomes)
        )

    async def _bot_choice(self, turn: TurnCame) -> str:
        """A scripted move takes no thought."""
        return self._bots[turn.seat](turn.game, turn.n)

    async def __anext__(self) -> TableEvent:
        while True:
            match event := await super().__anext__():
                case TurnCame(n=number) if not self._lesson.step(number).exercise:
                    self.act(self._lesson.step(number).action)
                case Stepped(n=number) if number and self._lesson.step(number).hurried:
                    return replace(event, catching_up=True)
                case _:
                    return event
