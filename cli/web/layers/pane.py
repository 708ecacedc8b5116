"""A layer that draws itself as HTML, and answers the presses on its buttons."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

from cli.app.prompts import Act, Next, Option
from cli.markup.html import Content, Html, classes, el, picture
from cli.web.app import App
from cli.web.layer import Layer


class Pane(Layer):
    def __init__(self, app: App) -> None:
        super().__init__()
        self.app = app
        self._controls: dict[str, Callable[..., Next]] = {}

    @abstractmethod
    def draw(self) -> Html: ...

    def render(self, *, is_covered: bool) -> Html:
        self._controls = {}
        if not self.is_dialog:
            return el("div", "layer", self.draw(), id=self.id, inert=is_covered)
        box = el(
            "div", "dialog", self.draw(), role="dialog", aria_modal="true", aria_labelledby=f"{self.id}h"
        )
        return el("div", "layer scrim", box, id=self.id, inert=is_covered)

    # Controls. Each has a name that says what it means, so a press that comes late cannot mean another.

    def control(self, name: str, act: Callable[..., Next]) -> dict[str, Any]:
        """The attributes that make an element do this. A field's act is given its value."""
        self._controls[name] = act
        return {"data_do": name}

    def button(
        self, label: str, act: Act, kind: str = "", *, art: str = "", name: str = "", **attributes: Any
    ) -> Html:
        """With `art`, a narrow window may show only that. The control's name is the label, unless given."""
        face = (picture(art), el("span", "caption", label)) if art else label
        use = self.control(name or label, act)
        return el("button", classes("button", kind), face, type="button", **use, **attributes)

    def options(self, options: Sequence[Option]) -> list[Html]:
        return [self.button(option.label, option.act) for option in options]

    def sheet(self, heading: str, *contents: Content, kind: str = "") -> Html:
        """A page under a bar that leads back."""
        back = self.button("Back", self.app.back, "quiet", art="previous")
        bar = el("div", "bar-top", back, el("h1", "", heading, tabindex=-1))
        return el("div", classes("sheet", kind), bar, el("div", "body", *contents))

    def use(self, name: str, *value: str) -> None:
        if act := self._controls.get(name):
            self.follow(act(*value))

    def follow(self, shown: Next) -> None:
        self.app.show(shown)

    def press(self, key: str) -> None:
        if key == "escape":
            self.app.back()

    def close(self) -> None:
        self.app.close(self)
