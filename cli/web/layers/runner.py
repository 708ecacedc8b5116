"""Hands an open table's events to the layer that shows it: first a lobby, and then one for each match."""

from abc import abstractmethod
from collections.abc import Callable

from cli.app.open_table import OpenTable
from cli.app.prompts import Message
from cli.web.app import App
from cli.web.layers.dialogs import Field
from cli.web.layers.menu import MenuLayer
from cli.web.layers.pane import Pane
from netplay.events import Coached, Started, TableEvent, Venue
from netplay.trouble import Trouble


class TableLayer(Pane):
    """Closing it leaves the table."""

    keeps_awake = True

    def __init__(self, runner: "Runner") -> None:
        super().__init__(runner.app)
        self.runner, self.state = runner, runner.opened.state

    @abstractmethod
    def receive(self, event: TableEvent) -> None:
        """`state` has followed the event already."""

    def closed(self) -> None:
        if self.runner.layer is self:
            self.runner.leave()


LayerMaker = Callable[["Runner"], TableLayer]


class Runner:
    def __init__(self, app: App, opened: OpenTable, lobby: LayerMaker, match: LayerMaker) -> None:
        self.app, self.opened, self._make_match = app, opened, match
        self.has_interrupted = False
        """Whether the latest match began while something else was being used."""
        self.layer = lobby(self)
        self._reading = app.spawn(self._read())

    def leave(self) -> None:
        self._reading.cancel()
        self.app.tables.leave(self.opened)
        self.app.spawn(self._refresh_the_menu())

    async def _refresh_the_menu(self) -> None:
        """Its list of matches changes until the table has closed."""
        await self.app.tables.settle()
        for layer in self.app.layers[-1:]:
            if isinstance(layer, MenuLayer):
                layer.uncovered()

    async def _read(self) -> None:
        try:
            while True:
                await self.opened.read_seen(self._show)
                self.app.redraw()
        except Trouble as trouble:
            self.app.report(trouble, ending=self.layer)

    def _show(self, event: TableEvent) -> None:
        if isinstance(event, Started):
            self._begin()
        if isinstance(event, Coached) and event.is_last:
            self.layer.close()
            self.app.show(Message("Practice", event.text, "good"))
        else:
            self.layer.receive(event)

    def _begin(self) -> None:
        """The table stands right over the first menu, where My games is. A line being typed stays open."""
        app, old, state = self.app, self.layer, self.opened.state
        over = app.layers[app.layers.index(old) + 1 :] if old in app.layers else []
        self.has_interrupted = not all(layer.holds_a_line for layer in over)
        self.layer = self._make_match(self)
        if old in app.aside and state.venue is Venue.WATCHING:
            app.replace_aside(old, self.layer)
            return
        typed_in = [
            layer
            for layer in app.layers
            if layer.holds_a_line and (layer in over or isinstance(layer, Field))
        ]
        app.bring_to_the_front(self.layer, old, under=typed_in)
