"""The cursor in the maze, the amount that is wagered, and the action that they stand for."""

from collections.abc import Sequence

from engine.labyrinth.grid import BIT, COLUMNS, ROWS, SPACES, Space


def space_of(action: str | None) -> Space | None:
    argument = (action or "").partition(" ")[2]
    return argument if argument in BIT else None


class Selection:
    """An action names a space ("go b1") or an amount ("fight 4"), or is one word ("flee")."""

    def __init__(self, legal: Sequence[str] = (), verb: str = "", amounts: range = range(0)) -> None:
        self.at_spaces = {space: action for action in legal if (space := space_of(action))}
        self.words = [action for action in legal if " " not in action]
        self.verb, self.amounts, self.amount = verb, amounts, amounts.start
        self.cursor: Space | None = None
        self._word: str | None = None
        self._digits = ""

    @property
    def main(self) -> str | None:
        """The action that the amount or the cursor stands for."""
        return f"{self.verb} {self.amount}" if self.amounts else self.at_spaces.get(self.cursor or "")

    @property
    def action(self) -> str | None:
        return self._word or self.main

    @property
    def inspected(self) -> Space | None:
        """The cursor, if it is on a space only to read it."""
        return None if self.cursor in self.at_spaces else self.cursor

    def select(self, action: str | None) -> None:
        self._word = action if action in self.words else None
        self.cursor = space_of(action)
        if self.amounts and action and not self._word:
            self.set_amount(int(action.partition(" ")[2]))

    def select_next(self, by: int, home: Space) -> None:
        """Round the choices or, where there are none, round the maze from `home`."""
        if ring := self._ring():
            self.select(_round(ring, self.action, by) if self.action else ring[0])
        else:
            self.cursor = _round(SPACES, self.cursor or home, by)

    def pick(self, action: str) -> str | None:
        """The first pick selects. A second confirms, and gives back the action."""
        if action == self.action:
            return action
        self.select(action)
        return None

    def pick_space(self, space: Space) -> str | None:
        if space in self.at_spaces:
            return self.pick(self.at_spaces[space])
        self._point_at(space)
        return None

    def set_amount(self, amount: int) -> None:
        self.amount = max(self.amounts[0], min(self.amounts[-1], amount))
        self._word, self.cursor, self._digits = None, None, ""

    def add_digit(self, digit: str) -> None:
        """It goes on the end of those just given, unless that makes too much."""
        digits = self._digits + digit if int(self._digits + digit) <= self.amounts[-1] else digit
        self.set_amount(int(digits))
        self._digits = digits

    def move_cursor(self, across: int, down: int, home: Space) -> None:
        space = self.cursor or home
        self._point_at(_round(COLUMNS, space[0], across) + _round(ROWS, space[1], down))

    def inspect(self, space: Space) -> None:
        """Point at a space only to read it. One that is a choice is read by its offer."""
        if space and space not in self.at_spaces:
            self._point_at(space)

    def stop_inspecting(self) -> bool:
        was_inspecting = self.inspected is not None
        if was_inspecting:
            self.select(self.action or next(iter(self._ring()), None))
        return was_inspecting

    def _point_at(self, space: Space) -> None:
        self.cursor = space
        if self.at_spaces:
            self._word = None

    def _ring(self) -> list[str]:
        wager = [self.main] if self.amounts and self.main else []
        return [*wager, *self.at_spaces.values(), *self.words]


def _round(ring: Sequence[str], start: str, steps: int) -> str:
    return ring[(ring.index(start) + steps) % len(ring)]
