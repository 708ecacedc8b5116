"""Learn to Play: a match with a coach who speaks before each question."""

from cli.app.lessons import Coach, Saying
from cli.app.menus.first import lessons
from cli.app.table.actions import Action
from cli.plain.context import Context
from cli.plain.match import Match
from cli.plain.question import TypedQuestion
from cli.plain.table_loop import Leaving
from cli.requests import LearnRequest


async def run_lesson(context: Context, request: LearnRequest) -> None:
    if request.game is None:
        await context.open(lessons())
        return
    coach = Coach(request.game, context.options.name or context.settings.name)
    lesson = LessonMatch(context, request, coach)
    await lesson.play()
    offer = [(coach.offer, coach.real_game)]
    if lesson.state.ended and (real_game := await context.console.pick("What next?", offer, "Not now")):
        await context.perform(context, real_game)


class LessonMatch(Match):
    may_run_on = False

    def __init__(self, context: Context, request: LearnRequest, coach: Coach) -> None:
        super().__init__(context, context.tables.adopt(request, coach.open_table()))
        self._coach = coach

    def ask(self, question: TypedQuestion) -> None:
        """The coach's request comes last, so that a listener need not hold it in mind through the choices."""
        *ideas, request = self._coach.exercise(question.turn).sayings
        self._relay(*ideas)
        super().ask(question)
        self.console.say("", f"Coach: {request.text} {self._what_to_type(question)}")

    async def act(self, question: TypedQuestion, action: str) -> None:
        if objection := self._coach.objection(question.turn, action):
            self.console.say(f"Coach: {objection} {self._what_to_type(question)}")
        else:
            self.send(action)

    async def hint(self) -> None:
        if self.question:
            self.console.say(f"Coach: {self._what_to_type(self.question)}")

    async def take(self, action: Action) -> None:
        if action.word == "resign":
            raise Leaving
        await super().take(action)

    async def conclude(self) -> None:
        self._relay(*self._coach.closing)
        raise Leaving

    def _relay(self, *sayings: Saying) -> None:
        if sayings:
            self.console.say("", *(f"Coach: {saying.text}" for saying in sayings))

    def _what_to_type(self, question: TypedQuestion) -> str:
        asked_for, *others = self._coach.exercise(question.turn).expected
        return f"{'For example, type' if others else 'Type'} {question.shortest_answer(asked_for)}."
