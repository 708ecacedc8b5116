"""What paints a game's scene in cells, and turns keys into its presenter's calls.

The match screen owns the top row (whose turn, the link), the story and the bottom row (the keys). The
board draws all else, the time track, the question and its choices included, in a region of at least
80 by 20:

    window   80x23   80x24   120x30   120x40   160x48   200x55
    board    80x20   80x20   120x26   120x33   127x45   155x52

In a region narrower than `WIDE`, the same board takes its narrow layout. That needs 44 by 20.

Keys are named "up", "down", "left", "right", "enter", "space", "tab", "s-tab", "backspace", "home",
"end", "pageup" and "pagedown", or are the character typed. The match screen keeps "?", "h", "q", "r", "t"
and "escape", and passes on the others, in my turn or not, so that I can look around while I wait. A
replay passes on only "tab", "s-tab", "up" and "down". A click runs what `Region.on_click` was given.

The tutorial points at places by the names that its lesson uses, and a board gives those names with
`Region.mark`. Every board marks "choices" wherever the player chooses: the coach keeps off them.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, Generic

from cli.app.presenter import G, Presenter, View
from cli.screen.draw.canvas import Region
from cli.screen.draw.palette import Look
from cli.screen.legend import KeyHelp, Symbol

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
"""How far each goes across, and down."""


class Board(ABC, Generic[G]):
    presenter: Presenter[G]
    looks: ClassVar[Mapping[str, Look]] = {}
    """Styles of its own, named so as not to clash: "dragon.fire"."""

    @abstractmethod
    def draw(self, region: Region, view: View[G]) -> None:
        """Draw the table, say what clicks do, and mark the places that the tutorial names."""

    @abstractmethod
    def press(self, key: str, view: View[G]) -> str | None:
        """Take a key, and give back the action if it confirmed one."""

    @abstractmethod
    def keys(self, view: View[G]) -> Sequence[KeyHelp]:
        """The few keys that matter now, most useful first, for the bottom row: about 50 cells."""

    @abstractmethod
    def all_keys(self) -> Sequence[KeyHelp]:
        """Every key, for the help."""

    @abstractmethod
    def legend(self) -> Sequence[Symbol]:
        """Every symbol and mark, for the help."""
