"""Learn to Play: a match like any other, with a coach beside it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from cli.app.lessons import Coach
from cli.app.lessons.in_play import LessonInPlay
from cli.app.menus.settings import once_named
from cli.app.presenter import View
from cli.app.prompts import Option
from cli.markup import table
from cli.markup.board import Staging
from cli.markup.html import Content, Html, el, picture
from cli.requests import LearnRequest
from cli.web.app import App
from cli.web.layer import Layer
from cli.web.layers.lobby import Lobby
from cli.web.layers.match import MatchLayer
from cli.web.layers.runner import Runner


def open_lesson(app: App, request: LearnRequest) -> Layer:
    coach = Coach(request.game or "race", app.options.name or app.settings.name)
    return Runner(
        app, app.tables.adopt(request, coach.open_table()), Lobby, partial(LessonLayer, coach)
    ).layer


class LessonLayer(MatchLayer):
    match: LessonInPlay
    prompt_kind = "coach"

    def __init__(self, coach: Coach, runner: Runner) -> None:
        super().__init__(runner, partial(LessonInPlay, coach))

    @property
    def kept_as(self) -> str:
        return "" if self.match.is_finished else "your lesson"

    @property
    def bookmark(self) -> Sequence[str]:
        return "lesson", self.match.started.game.name

    def endings(self) -> list[Option]:
        real_game = partial(self.app.show, self.match.coach.real_game, self)
        offer = Option(self.match.coach.offer, partial(once_named, self.app, real_game))
        return [offer, Option("Main menu", self.close)]

    def staging(self) -> Staging:
        saying = self.match.saying
        return Staging(pointed_at=saying.place if saying else None, is_held=self.match.is_reading)

    def play(self) -> None:
        if not self.match.is_reading:
            super().play()
            return
        self.match.read(1)
        if not self.match.is_reading:
            self.guard.new_question()

    def words(self, view: View[Any]) -> Content:
        lesson = self.match
        is_curious = lesson.turn and self.pressed not in (None, *lesson.coach.exercise(lesson.turn).expected)
        is_reading_a_card = is_curious or lesson.presenter.inspected(view)
        if not lesson.saying or lesson.news.notice or is_reading_a_card:
            return super().words(view)
        said = el("span", "warning", lesson.objection) if lesson.objection else lesson.saying.text
        return el("b", "tag", picture("learn"), f" {lesson.heading}: "), said

    def prompt(self, view: View[Any]) -> Html:
        lesson = self.match
        if not lesson.is_reading:
            return super().prompt(view)
        back = self.button(
            "Read back", partial(lesson.read, -1), "icon", art="previous", disabled=not lesson.may_read_back
        )
        return table.prompt(self.words(view), back, self.main_button("Read on"), kind=self.prompt_kind)
