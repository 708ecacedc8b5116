"""A take-back is a step like any other, whose action holds the other player's signature.

Whoever is to move signs either it or a move, so it cannot be chosen in place of a roll that has been made.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from engine import Game
from netplay.events import Stepped, TakeBack
from netplay.protocol.log.trial_step import TrialStep

WORD = "takeback"
NO_MOVE = "There is no move yet that can be taken back."


def action_for(asker: int, consent: bytes) -> str:
    """A solitaire needs no consent."""
    return f"{WORD} {asker} {consent.hex()}".rstrip()


def is_one(action: str | None) -> bool:
    return (action or "").partition(" ")[0] == WORD


def standing(steps: Iterable[Stepped]) -> list[Stepped]:
    """Those that have not been undone, without the take-backs themselves."""
    kept: list[Stepped] = []
    for step in steps:
        if step.take_back:
            kept = [each for each in kept if each.n < step.take_back.undone]
        else:
            kept.append(step)
    return kept


class Choice(NamedTuple):
    number: int
    position: Game


class Choices:
    """The moves that can be taken back: those that still count, and had an alternative."""

    def __init__(self) -> None:
        self._made: list[Choice] = []
        self.last_chance = 0
        """The number of the last step that had any."""

    def last(self, *seats: int) -> Choice | None:
        return next((each for each in reversed(self._made) if each.position.actor in seats), None)

    def note(self, step: Stepped) -> None:
        self.last_chance = step.n if step.chance else self.last_chance
        if step.take_back:
            self._made = [each for each in self._made if each.number < step.take_back.undone]
        elif step.action and len(step.before.legal()) > 1:
            self._made.append(Choice(step.n, step.before))


class TakeBackStep(TrialStep):
    def __init__(self, game: Game, action: str, asker: int, choice: Choice) -> None:
        super().__init__(game, None)
        self.action, self.after, self._take_back = action, choice.position, TakeBack(asker, choice.number)

    def stepped(self, number: int) -> Stepped:
        return replace(super().stepped(number), take_back=self._take_back)
