"""The cursor, the slider and the selection: turns keys and clicks into an action word."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cli.screen.preselection import preselected
from cli.screen.widgets.slider import Slider
from engine.bots.labyrinth.normal import usual_commitment
from engine.labyrinth import Labyrinth, Phase
from engine.labyrinth.grid import BIT, COLUMNS, ROWS, SPACES, Space

_STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_TURNS = {"tab": 1, "s-tab": -1, "down": 1, "up": -1, "right": 1, "left": -1}
_SHORTCUTS = {"f": ("flee",), "s": ("search",), "p": ("pass", "pay"), "l": ("leave",)}


def space_of(action: str | None) -> Space | None:
    argument = (action or "").partition(" ")[2]
    return argument if argument in BIT else None


class Amounts(NamedTuple):
    least: int
    most: int
    first: int


class _WatchedSlider(Slider):
    """A slider that calls back whenever a key or a click sets it."""

    def __init__(self, least: int, most: int, value: int, touched: Callable[[], None]) -> None:
        self._touched = touched
        super().__init__(least, most, value)

    def set(self, value: int) -> None:
        super().set(value)
        self._touched()


class Controls:
    """A key or a click selects an action. Enter, or a click on what is selected, confirms it."""

    def __init__(self, legal: Sequence[str] = (), verb: str = "", amounts: Amounts | None = None) -> None:
        self.at_spaces = {space: action for action in legal if (space := space_of(action))}
        self.words = [action for action in legal if " " not in action]
        self.verb = verb
        self.slider: Slider | None = amounts and _WatchedSlider(*amounts, self._select_slider)
        self.cursor: Space | None = None
        self._word: str | None = None
        self.select(next(iter(self._ring()), None))

    @classmethod
    def asking(cls, game: Labyrinth) -> "Controls":
        legal = game.legal()
        if game.phase is Phase.MEAL:
            controls = cls(legal, "eat", Amounts(1, game.hero.food, 1))
        elif "fight 0" in legal:
            controls = cls(legal, "fight", Amounts(0, game.hero.strength, usual_commitment(game)))
        else:
            controls = cls(legal)
        controls.select(preselected(game))
        return controls

    @property
    def main(self) -> str | None:
        """The action that the slider or the cursor stands for."""
        return f"{self.verb} {self.slider.value}" if self.slider else self.at_spaces.get(self.cursor or "")

    @property
    def selected(self) -> str | None:
        return self._word or self.main

    @property
    def is_inspecting(self) -> bool:
        """Whether the cursor is on a space only to look at it."""
        return self.cursor is not None and self.cursor not in self.at_spaces

    def select(self, action: str | None) -> None:
        self._word = action if action in self.words else None
        self.cursor = space_of(action)
        if self.slider and action and not self._word:
            self.slider.set(int(action.partition(" ")[2]))

    def click(self, action: str) -> str | None:
        if action == self.selected:
            return action
        self.select(action)
        return None

    def click_space(self, space: Space) -> str | None:
        if space in self.at_spaces:
            return self.click(self.at_spaces[space])
        self._point_at(space)
        return None

    def inspect(self, space: Space) -> None:
        """Point at a space only to read it. One that is a choice is read by its offer."""
        if space and space not in self.at_spaces:
            self._point_at(space)

    def press(self, key: str, home: Space) -> str | None:
        """The cursor sets out from `home`."""
        if key == "enter":
            return self.selected
        if self.slider and self.slider.press(key):
            return None
        if word := next((word for word in _SHORTCUTS.get(key.lower(), ()) if word in self.words), None):
            self.select(word)
        elif key in _STEPS and self._arrows_roam:
            self._point_at(_stepped(self.cursor or home, *_STEPS[key]))
        elif key in _TURNS:
            self._turn(_TURNS[key], home)
        return None

    def stop_inspecting(self) -> bool:
        was_inspecting = self.is_inspecting
        if was_inspecting:
            self.select(self.selected or next(iter(self._ring()), None))
        return was_inspecting

    @property
    def _arrows_roam(self) -> bool:
        return not self.slider and "leave" not in self.words

    def _select_slider(self) -> None:
        self._word = self.cursor = None

    def _point_at(self, space: Space) -> None:
        self.cursor = space
        if self.at_spaces:
            self._word = None

    def _ring(self) -> list[str]:
        slid = [self.main] if self.slider and self.main else []
        return [*slid, *self.at_spaces.values(), *self.words]

    def _turn(self, by: int, home: Space) -> None:
        if ring := self._ring():
            self.select(_round(ring, self.selected, by) if self.selected else ring[0])
        else:
            self.cursor = _round(SPACES, self.cursor or home, by)


def _stepped(space: Space, across: int, down: int) -> Space:
    return _round(COLUMNS, space[0], across) + _round(ROWS, space[1], down)


def _round(ring: Sequence[str], start: str, steps: int) -> str:
    return ring[(ring.index(start) + steps) % len(ring)]
