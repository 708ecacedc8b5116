"""Learn to Play: a match like any other, with a coach beside it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from cli.app.lessons import Coach, Saying
from cli.requests import LearnRequest
from cli.screen.app import App
from cli.screen.dialogs import Option, OptionRow
from cli.screen.draw.canvas import Canvas, Rect, Region
from cli.screen.draw.text import Span, plain
from cli.screen.layout import Frame, frame
from cli.screen.legend import KeyHelp
from cli.screen.match import callout
from cli.screen.match.lobby import Lobby
from cli.screen.match.page import MatchPage
from cli.screen.match.runner import TableRunner
from cli.screen.outline import Block, Button, Outline, Paragraph
from cli.screen.page import Page
from cli.screen.pages.settings import once_named
from netplay.events import TurnCame

_READING_ON = ("enter", "space", "right")
_ROWS_OF_CHOICES = 4


def open_lesson(app: App, request: LearnRequest) -> Page:
    coach = Coach(request.game or "race", app.options.name or app.settings.name)
    return TableRunner(app, request, coach.open_table(), Lobby, partial(LessonPage, coach)).page


class LessonPage(MatchPage):
    def __init__(self, coach: Coach, runner: TableRunner) -> None:
        super().__init__(runner)
        self.autoplay.is_allowed = self.hints.are_allowed = False
        self.coach = coach
        self._sayings: Sequence[Saying] = ()
        self._read, self._has_spoken = 0, False
        self._objection = ""
        self._boxes: dict[object, Rect] = {}

    @property
    def saying(self) -> Saying | None:
        return self._sayings[self._read] if self._sayings else None

    @property
    def _is_reading(self) -> bool:
        """The last saying stays up while the learner chooses."""
        return self._read < len(self._sayings) - 1

    @property
    def throws_by_hand(self) -> bool:
        """Nothing is asked of the learner before the coach has said hello."""
        return self._has_spoken

    def ask(self, turn: TurnCame) -> None:
        super().ask(turn)
        self._has_spoken = True
        self._say(self.coach.exercise(turn).sayings)
        self.board.presenter.select(self.coach.exercise(turn).expected[0])

    def make_endings(self) -> OptionRow:
        self._say(self.coach.closing)
        real_game = partial(self.app.show, self.coach.real_game, self)
        named_first = partial(once_named, self.app, real_game)
        return OptionRow([Option(self.coach.offer, named_first), Option("Menu", self.app.go_to_menu)])

    def _say(self, sayings: Sequence[Saying]) -> None:
        self._sayings, self._read, self._objection = sayings, 0, ""

    def handle_key(self, key: str) -> None:
        if key == "b" and self._read:
            self._read, self._objection = self._read - 1, ""
        elif not self._is_reading:
            super().handle_key(key)
        elif key in _READING_ON:
            self._read_on()
        else:
            self.news.notice = [("Read on first: press ", ""), ("Enter", "key"), (".", "")]

    def _read_on(self) -> None:
        self.news.notice = ""
        self._read += 1
        if not self._is_reading:
            self.guard.new_question()

    def play(self, action: str | None) -> None:
        if action and self.turn:
            self._objection = self.coach.objection(self.turn, action) or ""
            if self._objection:
                self.board.presenter.ask(self.view.game)
                self.board.presenter.select(self.coach.exercise(self.turn).expected[0])
                self.guard.new_question()
                return
            self._say(())
        super().play(action)

    def keys(self) -> Sequence[KeyHelp]:
        back = [KeyHelp("b", "read back")] * bool(self._read and not self.endings)
        return [KeyHelp("Enter", "read on"), *back] if self._is_reading else [*super().keys(), *back]

    def draw(self, window: Region) -> None:
        super().draw(window)
        if not self.saying:
            return
        parts = frame(window)
        places = window.canvas.places.get(self.saying.place or "", [])
        callout.spotlight(parts.board, places, fade_the_rest=self._is_reading)
        if not parts.pane:
            box = self._box(window.canvas, parts, places)
            self._draw_speech(window.part(box.left, box.top, box.right - box.left, box.bottom - box.top))
        if self._is_reading:
            for part in (parts.board, parts.footer):
                part.on_click(self._read_on)
            self.draw_footer(parts.footer, "menu")

    def draw_table(self, region: Region) -> None:
        super().draw_table(region)
        if self.saying:
            places = region.canvas.places.get(self.saying.place or "", [])
            callout.spotlight(region, places, fade_the_rest=self._is_reading)
        if self._is_reading:
            region.on_click(self._read_on)

    @property
    def on_tap(self) -> Callable[[str], None] | None:
        return None if self._is_reading else self.tap

    def outline(self) -> Outline:
        """The coach takes the place of the story, and of the details while there is more to read."""
        outline = super().outline()
        if not self.saying:
            return outline
        hidden = ("story", "detail") if self._is_reading else ("story",)
        body: list[Block] = [Paragraph([(f"{self._heading} ", "spotlight"), *self._words], "coach")]
        body += [part for part in outline.body if not (isinstance(part, Paragraph) and part.kind in hidden)]
        buttons = self.key_buttons([KeyHelp("b", "read back")] * bool(self._read and not self.endings))
        buttons += [Button("Read on", self._read_on, is_main=True, name="enter")] * self._is_reading
        said = f"Coach: {plain(self._words)}"
        return replace(
            outline,
            body=body,
            buttons=buttons if self._is_reading else [*buttons, *outline.buttons],
            news={**outline.news, said: said},
        )

    def draw_story(self, parts: Frame) -> None:
        if not (parts.pane and self.saying):
            super().draw_story(parts)
            return
        height = callout.height_of_speech(self._words, parts.pane.width)
        super().draw_story(parts._replace(pane=parts.pane.part(0, height)))
        self._draw_speech(parts.pane.row(0, height))

    @property
    def _words(self) -> list[Span]:
        return (
            [(self._objection, "warning")] if self._objection else [(self._sayings[self._read].text, "text")]
        )

    def _box(self, canvas: Canvas, parts: Frame, places: list[Rect]) -> Rect:
        """It is kept, so that it does not leap about as the learner looks round."""
        key = (self.saying, self._objection, canvas.width, canvas.height)
        if key not in self._boxes:
            lowest_rows = parts.board.row(-_ROWS_OF_CHOICES, _ROWS_OF_CHOICES).clip
            choices = [] if self._is_reading else canvas.places.get("choices", [lowest_rows])
            self._boxes[key] = callout.best_place(canvas, self._words, places, [*choices, parts.news.clip])
        return self._boxes[key]

    @property
    def _heading(self) -> str:
        return "Coach" + (f" {self._read + 1}/{len(self._sayings)}" if len(self._sayings) > 1 else "")

    def _draw_speech(self, region: Region) -> None:
        cue = [(" Enter", "key"), (" reads on ", "muted")] if self._is_reading else []
        region.mark("coach")
        callout.draw_speech(region, self._heading, self._words, cue)
        region.on_click(self._read_on if self._is_reading else lambda: None)
