"""What the app asks of everything on its stack. `Screen` builds on it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from cli.screen.draw.canvas import Canvas, Region
from cli.screen.draw.text import Text
from cli.screen.legend import KeyHelp, Symbol


class Layer(ABC):
    """Only the top layer gets input. Every open one is ticked."""

    is_dialog = False
    """A dialog is drawn over the layer under it."""
    dims_the_rest = True
    takes_text = False
    """Every character is typed into it, "?" included."""

    @abstractmethod
    def draw(self, window: Region) -> None: ...

    @abstractmethod
    def press(self, key: str) -> None: ...

    def click(self, canvas: Canvas, x: int, y: int) -> None:
        canvas.click(x, y)

    @property
    def showing(self) -> object:
        """What its clicks are aimed at. Once that changes, the rest of a double click is dropped."""
        return self

    def scroll(self, by: int) -> None:
        self.press("down" if by > 0 else "up")

    def paste(self, text: str) -> None:
        """Pasted text is never taken as keys."""
        return

    def tick(self) -> None:
        """Catch up with the clock. It is called before each drawing, whether the layer shows or not."""
        return

    def still_for(self) -> float | None:
        """Seconds until it changes by itself; None if it will not."""
        return None

    def opened(self) -> None:
        return

    def uncovered(self) -> None:
        """The layer over it has closed."""
        return

    def closed(self) -> None:
        return

    @property
    def title(self) -> str:
        """For the window's title bar."""
        return ""

    @property
    def alert(self) -> Text:
        """A few words that show in the top row of any screen that hides this one."""
        return ""

    def keys(self) -> Sequence[KeyHelp]:
        """Those that matter now, most useful first."""
        return ()

    def all_keys(self) -> Sequence[KeyHelp]:
        return self.keys()

    def legend(self) -> Sequence[Symbol]:
        return ()
