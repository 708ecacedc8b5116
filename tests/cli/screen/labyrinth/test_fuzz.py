"""A fault in drawing or in a key would end the whole program, so the table is shaken at random.

FUZZ_GAMES=200 makes it a long run.
"""

import os
import random
from dataclasses import replace

import pytest

import engine
from cli.screen.draw.theme import Depth
from engine.labyrinth import Chip, Phase
from tests.cli.screen.harness import Tabletop

KEYS = [
    *("up", "down", "left", "right", "enter", "space", "tab", "s-tab", "backspace"),
    *("home", "end", "pageup", "pagedown", *"0159fsplFx+-²é李İ"),
]
NAMES = ["Ada", "", "李雷" * 12, "W" * 40, "{0} %s"]
STEPS = 12


class Monkey:
    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        names = (rng.choice(NAMES), rng.choice(NAMES))
        self.table = Tabletop(
            self._position(), names, depth=rng.choice(list(Depth)), ascii=rng.random() < 0.3
        )
        seats = tuple(range(self.table.game.seats))
        seat, people = rng.choice([(0, (0,)), (seats[-1], seats[-1:]), (0, seats), (0, seats), (None, ())])
        self.table.view = replace(self.table.view, seat=seat, people=people, replay=not people)
        self.table.rest()

    def _position(self):
        """Rich heroes live to see the Dragon, and poor ones meet every way to lose."""
        rng = self.rng
        difficulty = rng.choice(["easy", "hard", None, None])
        game = engine.new("labyrinth", difficulty=difficulty) if difficulty else engine.new("duel")
        for _ in range(rng.choice([0, 20, 60, 150, 300, 500])):
            ahead = game.copy()
            if ahead.actor == engine.CHANCE or "fight 0" not in ahead.legal():
                ahead.apply(rng.choice(ahead.legal()))
            else:
                for chip in Chip:
                    setattr(ahead.hero, chip, max(ahead.hero.count(chip), rng.choice([5, 40, 120])))
                ahead.enter(ahead.phase)
                ahead.apply(rng.choice(ahead.legal()))
            if not ahead.result:
                game = ahead
        while game.actor == engine.CHANCE and game.maze.piles:
            game.apply(rng.choice(game.legal()))
        if game.phase is Phase.OPENING and rng.random() < 0.6:
            for chip in Chip:
                setattr(game.hero, chip, rng.randint(chip is Chip.STRENGTH, 4))
            game.enter(Phase.OPENING)
        return game

    def play(self):
        table = self.table
        for _ in range(STEPS):
            if table.game.result:
                break
            action = None if table.game.actor == engine.CHANCE else self.rng.choice(table.game.legal())
            if action:
                self._choose(action)
            table.play(action)
            self._watch(self.rng.sample(table.beats, min(3, len(table.beats))))
        self._end()

    def _choose(self, action):
        table = self.table
        self._meddle(6)
        if table.view.turn:
            table.presenter.select(action)
            assert table.press("enter") == action
        _, game = table.game.anticipate(action) or (None, table.game)
        table.view = replace(table.view, game=game, turn=None, sending=action, clock=self.rng.uniform(0, 99))
        self._meddle(1)
        table.view = replace(table.view, sending=None)

    def _watch(self, beats):
        for beat in beats:
            self.table.show(beat, self.rng.choice([0, 1, self.rng.random()]), self.rng.random() < 0.2)
            self._meddle(1)
        self.table.rest()

    def _end(self):
        table = self.table
        winner = self.rng.randrange(2) if table.game.seats > 1 else None
        cut_short = self.rng.choice([(winner, "resign"), (None, "undecided")])
        result = table.game.result or engine.Result(cut_short[0], (0,) * table.game.seats, cut_short[1])
        for beat in (*table.presenter.finale(table.game, result), None):
            table.view = replace(table.view, turn=None, beat=beat, progress=self.rng.random(), result=result)
            self._meddle(1)

    def _meddle(self, times):
        rng, table = self.rng, self.table
        table.size = rng.choice(
            [(80, 23), (rng.randint(80, 130), rng.randint(23, 45))] * 2 + [(44, 23), self._any_size()]
        )
        for _ in range(times):
            where = rng.randrange(table.size[0]), rng.randrange(table.size[1])
            action = table.click(where) if rng.random() < 0.4 else table.press(rng.choice(KEYS))
            assert action is None or action in table.view.turn.legal
            table.board.keys(table.view)
            table.presenter.inspected(table.view)
            if rng.random() < 0.1:
                table.presenter.stop_inspecting()
        assert table.text.isascii() or not table.ascii

    def _any_size(self):
        return self.rng.choice([self.rng.randint(44, 79), self.rng.randint(80, 300)]), self.rng.randint(
            23, 90
        )


@pytest.mark.parametrize("seed", range(int(os.environ.get("FUZZ_GAMES", "6"))))
def test_no_key_click_size_or_moment_breaks_the_table_or_makes_an_illegal_move(seed):
    Monkey(seed).play()


@pytest.mark.parametrize("name", ["labyrinth", "duel"])
def test_a_game_can_end_before_its_chips_are_rolled(name):
    table = Tabletop(engine.new(name), depth=Depth.NONE, ascii=True)
    table.view = replace(table.view, result=engine.Result(None, (0,) * table.game.seats, "undecided"))
    assert "T H E   E N D" in table.text
