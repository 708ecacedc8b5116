"""What a game must work out to be played, watched, replayed and taught on a board of any kind.

A presenter cuts steps into beats, and keeps what is selected. Beside it, the game's `Scene` says what is on
the table in a `View`. Each piece of a scene has a `key` that lasts while the piece moves. A front end paints
the scene, and turns its input into the presenter's calls.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast

from cli.sound import Cue
from cli.words import Choice, Teller, story
from engine import Game, Result
from engine.bots.senses import sense_of
from netplay.events import Stepped, TurnCame

G = TypeVar("G", bound=Game)


@dataclass(frozen=True, slots=True)
class Beat(Generic[G]):
    """One moment of a step. It may be skipped, so a presenter must keep no state that depends on it."""

    game: G
    """The position to show."""
    lines: tuple[str, ...] = ()
    """Added to the story as the beat begins. So a die's result belongs to the beat after its tumble."""
    seconds: float = 0.5
    """How long it lasts at the normal speed."""
    cue: Cue | None = None
    thrower: int | None = None
    """Whose key it waits for, if they sit at this keyboard. None if their action was itself the throw."""
    prompt: str = "throw the die"
    """What that key does."""
    moment: Any = None
    """Whatever else the game's scene needs to know of it. A take-back has none."""


@dataclass(frozen=True, slots=True)
class View(Generic[G]):
    """How far the eye has got in a match, and whose eye it is."""

    game: G
    """The position: the beat's while there is one."""
    names: tuple[str, ...]
    seat: int | None = None
    """The seat that the table is seen from; None for an onlooker."""
    people: tuple[int, ...] = ()
    """The seats played at this keyboard. With two, call nobody "You"."""
    turn: TurnCame | None = None
    """Set only while someone here may choose: not during a beat, nor once the move is made."""
    beat: Beat[G] | None = None
    progress: float = 1.0
    """From 0 to 1 through the beat."""
    waiting: bool = False
    """The beat has not begun: it waits for its thrower's key, or a click anywhere."""
    sending: str | None = None
    """Either player's move, while its step is awaited. `game` is as far as that is certain to go, and a die
    that comes next can tumble meanwhile, by `clock`."""
    clock: float = 0.0
    """Seconds. It runs only during a beat or a sending, and never when animation is off."""
    result: Result | None = None
    """Set from the first beat of the finale on. Its reason may be "undecided", or one of `CUT_SHORT`."""
    replay: bool = False
    away: bool = False
    """The other end is out of reach or reading, so nobody there can be said to be choosing."""
    sealed: bool = True
    """False if not every player signed `result`."""

    def is_me(self, seat: int | None) -> bool:
        return self.people == (seat,)


@dataclass(frozen=True, slots=True)
class Offer:
    """A choice of the open question."""

    choice: Choice
    series: str = ""
    """Neighbours that differ only by a number share a heading, such as "Commit Strength"."""
    caption: str = ""
    """Under that heading, the few characters that tell it from the others: "4"."""
    barred: bool = False
    """It can be read and not played. The choice's detail says why."""


class Presenter(ABC, Generic[G]):
    """One is made for each match. It keeps only the cursor and the selection."""

    def __init__(self, teller: Teller[G]) -> None:
        self.teller = teller

    @abstractmethod
    def beats(self, step: Stepped) -> Sequence[Beat[G]]:
        """The step, moment by moment. Together their lines are `cli.words.story` of the step."""

    @abstractmethod
    def finale(self, game: G, result: Result) -> Sequence[Beat[G]]:
        """The closing count-up. After it, a view has a result and no beat, and shows the final score."""

    @abstractmethod
    def ask(self, game: G) -> None:
        """A new question is about to be shown: forget the last one, and select what is `preselected`."""

    def beats_of(self, step: Stepped) -> Sequence[Beat[G]]:
        """As `beats`, for a take-back too."""
        if step.take_back:
            return [Beat(cast(G, step.after), tuple(story(self.teller, step)), seconds=1.0)]
        return self.beats(step)

    @abstractmethod
    def offers(self, view: View[G]) -> Sequence[Offer]:
        """Every choice of the open question, in the order to show them; none while `view.turn` is None."""

    @abstractmethod
    def select(self, action: str) -> None: ...

    @abstractmethod
    def selected(self, view: View[G]) -> str | None:
        """The action that would be confirmed now."""

    @abstractmethod
    def inspected(self, view: View[G]) -> Sequence[str]:
        """The card or space that was last pointed at only to read it, in sentences; else nothing."""

    @abstractmethod
    def stop_inspecting(self) -> bool:
        """Whether there was anything to stop."""


def preselected(game: Game) -> str:
    """The normal bot's choice, unless that loses on the spot and another does not."""
    sound = sense_of(game).habit(game)
    return next((action for action in (sound, *game.legal()) if not _loses_at_once(game, action)), sound)


def _loses_at_once(game: Game, action: str) -> bool:
    after = game.copy()
    after.apply(action)
    return after.result is not None and after.result.winner != game.actor
