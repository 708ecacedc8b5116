"""What a lesson is made of: every step of one match, and what is said along the way."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine import Data


@dataclass(frozen=True, slots=True)
class Saying:
    """One paragraph of the coach's, and where it points."""

    text: str
    """ASCII that fits three lines of 76 columns."""
    place: str | None = None
    """The part of the table to point at."""


@dataclass(frozen=True, slots=True)
class Exercise:
    """A choice that the learner makes."""

    sayings: tuple[Saying, ...]
    """Read one after another, a key between them. The last one stays up while the learner chooses."""
    expected: tuple[str, ...]
    """The actions with which the lesson goes on. The first is the one that it asks for."""
    reminder: str
    """What the coach says to any other action."""


@dataclass(frozen=True, slots=True)
class ScriptedStep:
    action: str
    chance: tuple[str, ...] = ()
    exercise: Exercise | None = None
    """None when the step is the rival's, or is played for the learner."""
    hurried: bool = False
    """It is told in the story, with no animation."""


@dataclass(frozen=True, slots=True)
class Lesson:
    """A whole match with fixed dice and cards, and the coach's words for it."""

    game: str
    options: Data
    rivals: tuple[str, ...]
    """The names of the seats after the learner's."""
    set_up: tuple[str, ...]
    steps: tuple[ScriptedStep, ...]
    closing: tuple[Saying, ...]
    offer: str
    """The real game that follows, in a few words fit for a button."""

    def step(self, number: int) -> ScriptedStep:
        """Numbered as the table does, which counts the set-up as step 0."""
        return self.steps[number - 1]


def shown(line: str) -> ScriptedStep:
    """A step written as its action, then ">" and the chance outcomes that follow it."""
    action, _, chance = line.partition(">")
    return ScriptedStep(action.strip(), tuple(chance.split()))


def asked(line: str, *sayings: Saying, reminder: str, also: Iterable[str] = ()) -> ScriptedStep:
    step = shown(line)
    return replace(step, exercise=Exercise(sayings, (step.action, *also), reminder))


def hurried(lines: str) -> list[ScriptedStep]:
    """Steps with semicolons between them."""
    return [replace(shown(line), hurried=True) for line in lines.split(";")]
