"""Learn to Play: a match like any other, with a coach beside it."""

from collections.abc import Sequence
from functools import partial

from cli.app.lessons import Coach
from cli.app.lessons.in_play import LessonInPlay
from cli.app.menus.settings import once_named
from cli.app.prompts import Option
from cli.requests import LearnRequest
from cli.screen.app import App
from cli.screen.dialogs import OptionRow
from cli.screen.draw.canvas import Canvas, Rect, Region
from cli.screen.draw.text import Span
from cli.screen.layout import Frame, frame
from cli.screen.legend import KeyHelp
from cli.screen.match import callout
from cli.screen.match.lobby import Lobby
from cli.screen.match.runner import TableRunner
from cli.screen.match.screen import MatchScreen
from cli.screen.screen import Screen

_READING_ON = ("enter", "space", "right")
_ROWS_OF_CHOICES = 4


def open_lesson(app: App, request: LearnRequest) -> Screen:
    coach = Coach(request.game or "race", app.options.name or app.settings.name)
    return TableRunner(
        app, app.tables.adopt(request, coach.open_table()), Lobby, partial(LessonScreen, coach)
    ).screen


class LessonScreen(MatchScreen):
    match: LessonInPlay

    def __init__(self, coach: Coach, runner: TableRunner) -> None:
        super().__init__(runner, partial(LessonInPlay, coach))
        self._boxes: dict[object, Rect] = {}

    def make_endings(self) -> OptionRow:
        real_game = partial(self.app.show, self.match.coach.real_game, self)
        named_first = partial(once_named, self.app, real_game)
        return OptionRow(
            self.app, [Option(self.match.coach.offer, named_first), Option("Menu", self.app.go_to_menu)]
        )

    def handle_key(self, key: str) -> None:
        if key == "b" and self.match.may_read_back:
            self.match.read(-1)
        elif not self.match.is_reading:
            super().handle_key(key)
        elif key in _READING_ON:
            self._read_on()
        else:
            self.news.flash("Read on first: press Enter.")

    def _read_on(self) -> None:
        self.news.notice = None
        self.match.read(1)
        if not self.match.is_reading:
            self.guard.new_question()

    @property
    def _back(self) -> list[KeyHelp]:
        return [KeyHelp("b", "read back")] if self.match.may_read_back and not self.endings else []

    def keys(self) -> Sequence[KeyHelp]:
        return [*([KeyHelp("Enter", "read on")] if self.match.is_reading else super().keys()), *self._back]

    def draw(self, window: Region) -> None:
        super().draw(window)
        if not self.match.saying:
            return
        parts = frame(window)
        if not parts.pane:
            box = self._box(window.canvas, parts)
            self._draw_speech(window.part(box.left, box.top, box.right - box.left, box.bottom - box.top))
        if self.match.is_reading:
            for part in (parts.board, parts.footer):
                part.on_click(self._read_on)
            self.draw_footer(parts.footer, "menu")

    def draw_table(self, region: Region) -> None:
        super().draw_table(region)
        callout.spotlight(region, self._places(region.canvas), fade_the_rest=self.match.is_reading)

    def _places(self, canvas: Canvas) -> list[Rect]:
        """What the coach points at."""
        return canvas.places.get(self.match.saying.place or "", []) if self.match.saying else []

    def draw_story(self, parts: Frame) -> None:
        if not (parts.pane and self.match.saying):
            super().draw_story(parts)
            return
        height = callout.height_of_speech(self._words, parts.pane.width)
        super().draw_story(parts._replace(pane=parts.pane.part(0, height)))
        self._draw_speech(parts.pane.row(0, height))

    @property
    def _words(self) -> list[Span]:
        objection, saying = self.match.objection, self.match.saying
        return [(saying.text, "text")] if saying and not objection else [(objection, "warning")]

    def _box(self, canvas: Canvas, parts: Frame) -> Rect:
        """It is kept, so that it does not leap about as the learner looks round."""
        key = (self.match.saying, self.match.objection, canvas.width, canvas.height)
        if key not in self._boxes:
            lowest_rows = parts.board.row(-_ROWS_OF_CHOICES, _ROWS_OF_CHOICES).clip
            choices = [] if self.match.is_reading else canvas.places.get("choices", [lowest_rows])
            keep_clear = [*choices, parts.news.clip]
            self._boxes[key] = callout.best_place(canvas, self._words, self._places(canvas), keep_clear)
        return self._boxes[key]

    def _draw_speech(self, region: Region) -> None:
        cue = [(" Enter", "key"), (" reads on ", "muted")] if self.match.is_reading else []
        region.mark("coach")
        callout.draw_speech(region, self.match.heading, self._words, cue)
        region.on_click(self._read_on if self.match.is_reading else lambda: None)
