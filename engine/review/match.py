"""The course of a whole match: each swing in the chance of winning, and whether dice or play made it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Protocol, TypeAlias

from engine.bots.playout import for_seat
from engine.bots.search import chance_of
from engine.bots.senses import sense_of
from engine.game import Game
from engine.review.luck import luck_of
from engine.review.mistakes import Mistake, find_mistake
from engine.review.smoothing import Evidence, bounded, smoothed

TURNING_POINT = 0.10
MOST_TURNING_POINTS = 5

Cause: TypeAlias = Literal["luck", "mistake", "play"]


class Step(Protocol):
    """An action and the chance outcomes that followed it. The set-up has no seat and no action."""

    @property
    def n(self) -> int: ...
    @property
    def seat(self) -> int | None: ...
    @property
    def action(self) -> str | None: ...
    @property
    def chance(self) -> Sequence[str]: ...
    @property
    def before(self) -> Game: ...
    @property
    def after(self) -> Game: ...


@dataclass(frozen=True, slots=True)
class Moment:
    """One step, judged. Chances and luck are seat 0's.

    A mistake's `chance_if_better` is the chance before the step, and its `chance_as_played` plus the luck
    is the chance after it, so that a graph of the chances shows what the mistake is said to cost.
    """

    n: int
    seat: int | None
    chance_before: float
    chance: float
    luck: float = 0
    """How much better the dice and cards fell than could be expected."""
    mistake: Mistake | None = None

    @property
    def swing(self) -> float:
        return self.chance - self.chance_before

    @property
    def cause(self) -> Cause:
        luck = self.luck if self.swing > 0 else -self.luck
        hurt_the_chooser = (self.swing > 0) == (self.seat == 1)
        if hurt_the_chooser and self.mistake and self.mistake.cost > luck:
            return "mistake"
        return "luck" if luck > abs(self.swing) / 2 else "play"

    @property
    def is_turning_point(self) -> bool:
        """A swing that neither luck nor a mistake explains may be noise, so it must be twice as great."""
        return abs(self.swing) >= TURNING_POINT * (2 if self.cause == "play" else 1)


@dataclass(frozen=True, slots=True)
class Review:
    moments: tuple[Moment, ...]
    margin: float
    """A choice that costs no more than this is never called a mistake."""

    @property
    def turning_points(self) -> list[Moment]:
        """The greatest swings, in the order of play."""
        swings = [moment for moment in self.moments if moment.is_turning_point]
        greatest = sorted(swings, key=lambda moment: -abs(moment.swing))[:MOST_TURNING_POINTS]
        return sorted(greatest, key=lambda moment: moment.n)

    def mistakes(self, seat: int) -> list[tuple[Moment, Mistake]]:
        """The costliest first."""
        made = [(moment, moment.mistake) for moment in self.moments if moment.mistake and moment.seat == seat]
        return sorted(made, key=lambda pair: -pair[1].cost)

    def thrown_away(self, seat: int) -> float:
        return sum(mistake.cost for _, mistake in self.mistakes(seat))

    def luck(self, seat: int) -> float:
        """What all the dice and cards of the match, the rival's too, added to that seat's chance."""
        luck = sum(moment.luck for moment in self.moments)
        return -luck if seat == 1 else luck


def review(steps: Sequence[Step], progress: Callable[[int, int], None] = lambda done, total: None) -> Review:
    moments: list[Moment] = []
    for step in steps:
        moments.append(_judged(step))
        progress(len(moments), len(steps))
    return Review(_reconciled(moments), sense_of(steps[0].after).margin if steps else 0)


def _judged(step: Step) -> Moment:
    """The step on its own, so with no swing yet."""
    chance = chance_of(step.after, sense_of(step.after))
    if step.action is None:
        return Moment(step.n, step.seat, chance, chance)
    luck = luck_of(step.before, step.action, step.after) if step.chance else 0
    mistake = find_mistake(step.before, step.action) if len(step.before.legal()) > 1 else None
    return Moment(step.n, step.seat, chance, chance, luck, mistake)


def _reconciled(moments: Sequence[Moment]) -> tuple[Moment, ...]:
    chances = smoothed([*map(_evidence, moments, [*moments[1:], None])])
    return tuple(map(_restated, moments, chances[:1] + chances, chances))


def _evidence(moment: Moment, following: Moment | None) -> Evidence:
    estimate = moment.chance
    if following and following.mistake:
        # That mistake was found by a deeper look at this position.
        estimate = for_seat(following.mistake.chance_if_better, following.seat)
    cost = moment.mistake.cost if moment.mistake else 0
    return Evidence(estimate, moment.luck + (cost if moment.seat == 1 else -cost), is_exact=bool(cost))


def _restated(moment: Moment, before: float, after: float) -> Moment:
    moment = replace(moment, chance_before=before, chance=after)
    if not (mistake := moment.mistake):
        return moment
    if_better = for_seat(before, moment.seat)
    as_played = bounded(mistake.chance_as_played, if_better - mistake.cost)
    mistake = replace(mistake, chance_if_better=if_better, chance_as_played=as_played)
    return replace(moment, luck=after - for_seat(as_played, moment.seat), mistake=mistake)
