"""A screen as data: what it says and what it offers, with no layout.

Every screen can be drawn, and can give an `Outline` of the same state. A device that has buttons and text of
its own, as a browser does, shows that instead. An outline is made afresh after every change.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from cli.app.prompts import Typing
from cli.screen.draw.canvas import Canvas, Region
from cli.screen.draw.text import Text

PICTURE_WIDTH = 40
"""The columns that a picture with letters in it may have, for them to be read on the smallest phone."""


@dataclass(frozen=True, slots=True)
class Heading:
    text: str


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: Text
    kind: Literal["text", "centred", "code", "verbatim", "legend", "story", "coach", "notice", "detail"] = (
        "text"
    )
    """A code is for reading out, what is verbatim is for copying, a legend is a sign and its meaning, and a
    detail is about what is selected."""
    art: Canvas | None = None
    room_for: str = ""
    """It is as tall as this text would be, so that a change of words moves no button under a finger."""


@dataclass(frozen=True, slots=True)
class Picture:
    canvas: Canvas
    description: str = ""
    """Empty for a decoration."""
    has_letters: bool = False
    """Without any it may be shown at any size."""


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    act: Callable[[], object] | None
    """None while it cannot be used."""
    about: Text = ""
    value: str = ""
    is_main: bool = False
    """It does what Enter does."""
    is_dangerous: bool = False
    is_selected: bool | None = None
    """None for one that acts at once."""
    name: str = ""
    """Tells it from its neighbours where its label may change, so that it keeps the focus."""


@dataclass(frozen=True, slots=True)
class ButtonGroup:
    buttons: Sequence[Button]
    kind: Literal["list", "grid"] = "list"


@dataclass(frozen=True, slots=True)
class ChoiceButton:
    """An answer to a game's question. One press selects it, and a second plays it."""

    action: str
    label: str
    act: Callable[[], object] | None
    """None if it cannot be played now."""
    caption: str
    """What is written on it, which in a series is less than its label."""
    about: str
    art: Canvas | None
    odds: float | None
    is_dangerous: bool
    is_selected: bool
    awaits_confirmation: bool


@dataclass(frozen=True, slots=True)
class Choices:
    buttons: Sequence[ChoiceButton]
    series: str = ""
    """The heading of choices that differ only by a number."""


@dataclass(frozen=True, slots=True)
class Question:
    text: str


@dataclass(frozen=True, slots=True)
class TextBox:
    label: str
    text: str
    edit: Callable[[str], None]
    kind: Typing


@dataclass(frozen=True, slots=True)
class Scale:
    """A number from 0 to `most`. With no `move_to`, it shows progress."""

    label: str
    value: int
    most: int
    move_to: Callable[[int], None] | None = None


Block: TypeAlias = Heading | Paragraph | Picture | ButtonGroup | Choices | Question | TextBox | Scale


@dataclass(frozen=True, slots=True)
class Outline:
    heading: str
    """Empty for the first menu."""
    body: Sequence[Block] = ()
    buttons: Sequence[Button] = ()
    """They stay in view however long the body is."""
    way_out: str = "Back"
    """What Escape does; empty if it needs no button."""
    status: Sequence[Text] = ()
    """A line or two for the top."""
    tools: Sequence[Button] = ()
    """Small buttons beside the status."""
    table: Sequence[str] | None = None
    """The board in words, on a screen whose `draw_table` draws one."""
    news: Mapping[Hashable, str] = field(default_factory=dict)
    """A screen reader says each of these when its key first appears."""
    from_the_end: bool = False


def drawn(width: int, height: int, draw: Callable[[Region], object]) -> Canvas:
    canvas = Canvas(width, height)
    draw(canvas.region)
    return canvas
