"""Draws a board with no terminal, presses its keys and clicks on it.

table = Tabletop(game, size=(120, 40))
assert table.press("2", "enter") == "draft 2"
assert table.click("Minotaur") is None
table.play("draft 2")                  # its beats are now in table.beats
table.show(table.beats[0], 0.5)
table.assert_snapshot("race/draft")    # UPDATE_SNAPSHOTS=1 writes snapshots/race/draft.txt
table.save_picture("draft.png")
"""

import os
import random
import re
from dataclasses import replace
from pathlib import Path

from cli.app.presenter import View
from cli.screen.board import board_for
from cli.screen.draw import glyphs
from cli.screen.draw.canvas import Canvas
from cli.screen.draw.text import width
from cli.screen.draw.theme import Depth, Theme
from cli.screen.layout import frame
from cli.words import teller_for
from engine import CHANCE
from netplay.events import Stepped, TurnCame

SNAPSHOTS = Path(__file__).parent / "snapshots"


class Seen:
    """Whatever can draw a canvas can be read, clicked, compared and photographed."""

    theme: Theme

    def draw(self) -> Canvas:
        raise NotImplementedError

    @property
    def text(self):
        return "\n".join(self.draw().lines())

    def find(self, words):
        """The column and row where the words first show."""
        for y, line in enumerate(self.draw().lines()):
            if words in line:
                return width(line[: line.index(words)]), y
        raise AssertionError(f"{words!r} is not on the screen:\n{self.text}")

    def style_at(self, words):
        x, y = self.find(words)
        _, paper, ink = list(self.draw().row(y))[x]
        return f"{paper} {ink}".split()

    def assert_sound(self):
        """Every style exists, and every symbol has a twin and room to spread. For ASCII names."""
        canvas = self.draw()
        for paper, ink in {cell[1:] for y in range(canvas.height) for cell in canvas.row(y)}:
            self.theme.paint(f"{paper} {ink}")
        text = "\n".join(canvas.lines())
        assert {c for c in text if not c.isascii()} <= glyphs.TWINS.keys(), text
        assert not re.findall(f"[{glyphs.ROOMY}]\\S", text), text

    def assert_snapshot(self, name):
        self.assert_sound()
        path = SNAPSHOTS / f"{name}.txt"
        if os.environ.get("UPDATE_SNAPSHOTS"):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(self.text + "\n", encoding="utf-8", newline="\n")
        assert self.text + "\n" == path.read_text(encoding="utf-8"), "UPDATE_SNAPSHOTS=1 accepts a change"

    def save_picture(self, path):
        from tools.pictures import from_canvas, picture

        picture(from_canvas(self.draw(), self.theme)).save(path)


class Tabletop(Seen):
    """A board in the region that it gets in a window of `size`. Change `view` to show anything else."""

    def __init__(
        self,
        game,
        names=("Ada", "Bo"),
        *,
        seat=0,
        size=(80, 23),
        dark=True,
        depth=Depth.TRUE,
        ascii=False,
        dice=None,
    ):
        self.game, self.size, self.ascii = game, size, ascii
        self.board = board_for(game, teller_for(game, names[: game.seats]))
        self.presenter = self.board.presenter
        self.theme = Theme(dark, depth)
        self.theme.adopt(self.board.looks)
        self.view = View(game, self.presenter.teller.names, seat, people=() if seat is None else (seat,))
        self.beats = self._last_steps_beats = []
        self._steps = 0
        self._dice = dice or random.Random(0)
        self.rest()

    def rest(self):
        """Show the position with no beat, and ask the question if it is mine."""
        game = self.game
        mine = game.actor in self.view.people
        turn = TurnCame(self._steps, game.actor, tuple(game.legal()), game) if mine else None
        self.view = replace(
            self.view, game=game, turn=turn, beat=None, progress=1.0, waiting=False, result=game.result
        )
        if turn:
            self.presenter.ask(self.view.game)

    def play(self, action=None, *chance):
        """One step: the action (None for the set-up), then these outcomes, then seeded ones."""
        before, after, given, outcomes = self.game, self.game.copy(), list(chance), []
        events = after.apply(action) if action else []
        while after.actor == CHANCE:
            outcomes.append(given.pop(0) if given else self._dice.choice(after.legal()))
            events += after.apply(outcomes[-1])
        seat = before.actor if action else None
        step = Stepped(self._steps, seat, action, tuple(outcomes), tuple(events), before, after, {}, "")
        self.game, self.beats, self._steps = after, list(self.presenter.beats(step)), self._steps + 1
        self._last_steps_beats = self.beats
        self.rest()
        return step

    def show(self, beat, progress=1.0, waiting=False):
        """As in play, the result is in view only from the finale on."""
        result = None if any(beat is each for each in self._last_steps_beats) else self.view.result
        self.view = replace(
            self.view, game=beat.game, turn=None, beat=beat, progress=progress, waiting=waiting, result=result
        )

    def draw(self):
        canvas = Canvas(*self.size, ascii=self.ascii, colour=self.theme.depth is not Depth.NONE)
        self.board.draw(frame(canvas.region).board, self.view)
        return canvas

    def press(self, *keys):
        """Gives back the action that the last key confirmed, if any."""
        action = None
        for key in keys:
            self.draw()
            action = self.board.press(key, self.view)
        return action

    def click(self, where):
        """Click on some words, or at a column and row. Gives back the action that it confirmed, if any."""
        return self.draw().click(*(self.find(where) if isinstance(where, str) else where))
