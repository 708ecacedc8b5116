"""The page's stack of open layers. It knows no browser, so tests drive it directly."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from cli.app.app import App as SharedApp
from cli.app.machine import Machine
from cli.app.prompts import Next
from cli.options import Options
from cli.web.layer import Layer
from netplay.trouble import Trouble

Routes = Callable[["App", Next], list[Layer]]


class App(SharedApp):
    """The first menu is always the lowest layer."""

    def __init__(
        self,
        options: Options,
        machine: Machine,
        routes: Routes,
        fail: Callable[[BaseException], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__(options, machine, clock)
        self._routes, self._fail = routes, fail
        self.layers: list[Layer] = []
        self.aside: list[Layer] = []
        """Rooms, lessons and the like that Back has left running."""
        self._ahead: list[Layer] = []
        """What Back has closed, the latest last."""
        self.reduces_motion = False

    @property
    def pace(self) -> float:
        return 0 if self.reduces_motion else super().pace

    def fail(self, error: BaseException) -> None:
        self._fail(error)

    # Layers

    def show(self, shown: Next, instead_of: Layer | None = None) -> None:
        """Raises Trouble, and then leaves the layers as they were."""
        layers = self._routes(self, shown)
        if instead_of and layers:
            self.replace(instead_of, layers.pop(0))
        elif instead_of:
            self.close(instead_of)
        for layer in layers:
            self.open(layer)

    def open(self, layer: Layer) -> None:
        self._ahead.clear()
        if layer in self.aside:
            self.aside.remove(layer)
        self.layers.append(layer)
        layer.opened()
        self.redraw()

    def replace(self, layer: Layer, new: Layer) -> None:
        """Puts a layer in the place of another, and of all that is over it."""
        self._drop(layer)
        self.open(new)

    def bring_to_the_front(self, layer: Layer, instead_of: Layer, under: Sequence[Layer]) -> None:
        """Puts it right over the first menu. Only the layers that it goes `under` stay open."""
        self.layers = [each for each in self.layers if each not in under]
        self._drop(instead_of)
        self.go_to_menu()
        self.open(layer)
        self.layers += under

    def replace_aside(self, layer: Layer, new: Layer) -> None:
        for each in (self.aside, self._ahead):
            each[:] = [new if old is layer else old for old in each]
        layer.closed()

    def close(self, layer: Layer) -> None:
        """Closes it, and all that is over it."""
        if layer is not self.layers[0]:
            self._drop(layer)
            self.layers[-1].uncovered()
            self.redraw()

    def withdraw(self, layer: Layer) -> None:
        """Closes it, if it is still open, from under whatever is over it."""
        if layer is self.layers[-1]:
            self.close(layer)
        elif layer in self.layers:
            self.layers.remove(layer)
            layer.closed()

    def _drop(self, layer: Layer) -> None:
        if layer in self.aside:
            self.aside.remove(layer)
            layer.closed()
        while layer in self.layers:
            self.layers.pop().closed()

    def back(self) -> None:
        """Closes the topmost layer, or puts it aside if that would lose something."""
        layer = self.layers[-1]
        if layer is self.layers[0]:
            return
        self._ahead.append(layer)
        if not layer.kept_as:
            self.close(layer)
            return
        for twin in [each for each in self.aside if each.kept_as == layer.kept_as]:
            self._drop(twin)
        self.aside.append(self.layers.pop())
        self.layers[-1].uncovered()

    def forward(self) -> None:
        if not self._ahead:
            return
        *further, layer = self._ahead
        if layer in self.aside:
            self.open(layer)
        else:
            self.show(layer.again())
        self._ahead = further

    def go_to_menu(self) -> None:
        while len(self.layers) > 1:
            self.back()
        self._ahead.clear()

    def report(self, trouble: Trouble, ending: Layer | None = None) -> None:
        """Shows it, and closes the layer that it ends."""
        if ending:
            self.close(ending)
        self.show(self.explain(trouble))

    # Drawing and input

    @property
    def in_view(self) -> list[Layer]:
        """The topmost layer that fills the window, and the dialogs over it."""
        return self.layers[max(n for n, layer in enumerate(self.layers) if not layer.is_dialog) :]

    def picture(self) -> dict[str, Any]:
        """As js/screen.js describes it."""
        for layer in list(self.layers):
            layer.tick()
        in_view = self.in_view
        titles = [layer.title for layer in self.layers if layer.title]
        bookmarks = [layer.bookmark for layer in (*self.aside, *self.layers) if layer.bookmark]
        return {
            "html": "".join(layer.render(is_covered=layer is not in_view[-1]) for layer in in_view),
            "title": " - ".join([*titles[-1:], "Deepdraft"]),
            "theme": self.settings.theme,
            "pace": self.pace,
            "name": self.settings.name,
            "front": in_view[0] is self.layers[0],
            "depth": len(self.layers) - 1,
            "bookmark": bookmarks[-1] if bookmarks else [],
            "awake": any(layer.keeps_awake for layer in self.layers),
        }

    def still_for(self) -> float | None:
        pauses = [pause for layer in self.layers if (pause := layer.still_for()) is not None]
        return max(0, min(pauses)) if pauses else None

    def use(self, layer: str, name: str, *value: str) -> None:
        """A press on a layer that is no longer the topmost does nothing."""
        if layer == self.layers[-1].id:
            self.layers[-1].use(name, *value)

    def press(self, key: str) -> None:
        self.layers[-1].press(key)

    async def shut_down(self) -> None:
        while self.layers or self.aside:
            (self.layers or self.aside).pop().closed()
        await super().shut_down()
