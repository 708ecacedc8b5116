"""What the page's app asks of everything on its stack. `Pane` builds on it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import count

from cli.app.prompts import Next
from cli.markup.html import Html

_numbers = count()


class Layer(ABC):
    is_dialog = False
    title = ""
    """For the tab."""
    keeps_awake = False
    """Whether the screen should stay on."""
    holds_a_line = False
    """Whether it is typed in, and so stays open when a match begins under it."""

    def __init__(self) -> None:
        self.id = f"layer{next(_numbers)}"

    @abstractmethod
    def render(self, *, is_covered: bool) -> Html: ...

    @abstractmethod
    def use(self, name: str, *value: str) -> None:
        """A press on the control of that name."""

    @abstractmethod
    def press(self, key: str) -> None:
        """A key that no field or button has taken."""

    # Its life

    def opened(self) -> None:
        return

    def uncovered(self) -> None:
        return

    def closed(self) -> None:
        return

    def tick(self) -> None:
        """Time has passed."""
        return

    def still_for(self) -> float | None:
        """The seconds until it changes by itself, if it will."""
        return None

    # The browser's Back, Forward and Reload

    @property
    def kept_as(self) -> str:
        """If closing it would lose something, what the menu calls it. Back then only puts it aside."""
        return ""

    def again(self) -> Next:
        """What Forward opens after Back has closed it."""
        return None

    @property
    def bookmark(self) -> Sequence[str]:
        """What `cli.web.visit` needs to open it again after a reload."""
        return ()
