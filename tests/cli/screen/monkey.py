"""A player who presses, clicks, pastes and resizes at random, and plays just well enough to get somewhere."""

import asyncio

from cli.screen.general.files import FileChooser
from cli.screen.match.lesson import LessonScreen
from cli.screen.match.screen import MatchScreen
from netplay.trouble import Kind, Trouble

# Nothing here can spell a path out of the test's folder, or the address of a relay.
KEYS = ["enter"] * 10 + ["down", "escape", "tab", "right"] * 3 + [*"1234569abcefhinopqrrstuuvx?+-李Qй"]
KEYS += [
    "up",
    "left",
    "s-tab",
    "space",
    "home",
    "end",
    "pageup",
    "pagedown",
    "backspace",
    "delete",
    "c-u",
    "c-w",
]
PASTES = ["", "KQZT", "7", "李雷" * 40, "a\x1b[2Jb\x00\r\nc", "e\u0301\u200d\ufe0f", "x" * 3000, "{0} %s <b>"]
SIZES = [(80, 23), (80, 24)] * 3 + [(81, 27), (109, 30), (110, 23), (120, 40), (250, 25), (80, 70), (200, 55)]
SIZES += [(3, 1), (44, 23), (47, 40), (60, 25), (79, 30), (120, 30), (150, 23)]
PAUSES = [0.01, 0.04, 0.1, 0.2, 0.35] * 6 + [3, 3600]
_NEVER_FAIR = (Kind.BUG, Kind.CHEAT, Kind.FORGERY, Kind.BAD_LOG)


class Monkey:
    def __init__(self, screen, dice, files=()):
        self.screen, self.dice, self.files = screen, dice, files
        self._skill = self._patience = 0
        self._is_due_a_drawing = False
        screen.watch(self._draw_soon)

    async def meddle(self):
        """One input, and the drawing after it."""
        screen = self.screen
        if screen.is_closed:
            return
        if not self._skill or self.dice.random() < 0.03:
            self._skill, self._patience = self.dice.choice([(5, 3), (40, 3), (40, 3), (10, 80)])
        screen.now += self.dice.choice(PAUSES)
        self._whim()()
        self._draw()
        await asyncio.sleep(0.001)  # Sockets and bots get their turn.

    def _draw_soon(self):
        """As a terminal does, between one event of the table and the next."""
        if not self._is_due_a_drawing:
            self._is_due_a_drawing = True
            asyncio.get_running_loop().call_soon(self._draw_or_fail)

    def _draw_or_fail(self):
        self._is_due_a_drawing = False
        try:
            if not self.screen.is_closed:
                self._draw()
        except Exception as error:
            self.screen.app.fail(error)

    def _draw(self):
        screen = self.screen
        canvas = screen.draw()
        for paper, ink in {cell[1:] for y in range(canvas.height) for cell in canvas.row(y)}:
            screen.theme.paint(f"{paper} {ink}")
        assert screen.app.title.isprintable()
        assert (screen.app.still_for() or 0) >= 0

    def assert_unharmed(self):
        """It may have quit, or been told that something cannot be done."""
        try:
            self.screen.app.exit_status()
        except Trouble as trouble:
            assert trouble.kind not in _NEVER_FAIR, trouble.message

    def _whim(self):
        if isinstance(self.screen.top, FileChooser):
            return self._choose_a_file
        whims = {self._press: 10, self._click: 2, self._click_something: 4, self._resize: 2}
        whims |= {self._paste: 1, self._scroll: 1, self._wait: self._patience}
        if isinstance(self.screen.top, MatchScreen):
            whims |= {self._play: self._skill, self._resign: 0.1}
        elif len(self.screen.app.screens) > 1:
            whims |= {self._go_back: 8}
        return self.dice.choices(list(whims), list(whims.values()))[0]

    def _press(self):
        self.screen.app.press(self.dice.choice(KEYS))

    def _go_back(self):
        self.screen.app.press("escape")

    def _click(self):
        self.screen.app.click(*map(self.dice.randrange, self.screen.size))

    def _click_something(self):
        if clicks := self.screen.draw().clicks:
            place, _ = self.dice.choice(clicks)
            self.screen.app.click(place.left, place.top)

    def _resize(self):
        self.screen.size = self.dice.choice(SIZES)

    def _paste(self):
        self.screen.app.paste(self.dice.choice(PASTES))

    def _scroll(self):
        self.screen.app.scroll(self.dice.choice([-1, 1]))

    def _wait(self):
        """Only time passes."""

    def _resign(self):
        if self.screen.top.started.people and self.screen.top.started.log:
            self.screen.top.runner.table.resign()

    def _play(self):
        page = self.screen.top
        if page.match.turn:
            is_coached = isinstance(page, LessonScreen)
            actions = (
                page.match.coach.exercise(page.match.turn).expected if is_coached else page.match.turn.legal
            )
            page.board.presenter.select(self.dice.choice(actions))
        self.screen.app.press("enter")

    def _choose_a_file(self):
        """Left to itself, it would wander out of the test's folder."""
        chooser = self.screen.top
        if self.files:
            self.screen.app.paste(str(self.dice.choice(self.files)))
            self.screen.app.press("enter")
        self.screen.app.withdraw(chooser)
