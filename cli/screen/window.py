"""Hands the app's canvas to prompt_toolkit, cell for cell."""

from collections import defaultdict

from prompt_toolkit.layout import Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from cli.screen.app import App
from cli.screen.theme import Theme

_WHEEL = {MouseEventType.SCROLL_UP: -1, MouseEventType.SCROLL_DOWN: 1}


class _Chars(dict[tuple[str, str, str], Char]):
    """Makes each different cell once."""

    def __init__(self, theme: Theme) -> None:
        self.theme = theme

    def __missing__(self, cell: tuple[str, str, str]) -> Char:
        character, paper, ink = cell
        paint = self.theme.paint(f"{paper} {ink}")
        colours = [f"fg:{paint.ink}", f"bg:{paint.background}"] if paint.ink else []
        self[cell] = made = Char(character, " ".join(colours + sorted(paint.effects)))
        return made


class CanvasWindow(Window):
    """A Window's own way, from formatted text, costs several times more for each cell."""

    def __init__(self, app: App) -> None:
        super().__init__(always_hide_cursor=True)
        self._app = app
        self._chars = _Chars(Theme())

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        screen.show_cursor = False
        if self._app.is_stopping:
            return
        canvas = self._app.draw(write_position.width, write_position.height)
        if self._chars.theme is not self._app.theme:
            self._chars = _Chars(self._app.theme)
        for y in range(canvas.height):
            screen.data_buffer[y].update(enumerate(map(self._chars.__getitem__, canvas.row(y))))
            mouse_handlers.mouse_handlers[y] = defaultdict(lambda: self._on_mouse)
        screen.height = canvas.height

    def _on_mouse(self, event: MouseEvent) -> object:
        if event.event_type in _WHEEL:
            self._app.scroll(_WHEEL[event.event_type])
        elif event.event_type is MouseEventType.MOUSE_DOWN and event.button is MouseButton.LEFT:
            self._app.click(event.position.x, event.position.y)
        else:
            return NotImplemented  # Spares a redraw for every move of the mouse.
        return None
