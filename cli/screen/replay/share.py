"""Share: makes a match's replay page, saves or downloads it, and copies some lines for a group chat."""

from collections.abc import Sequence
from pathlib import Path

from cli.app.launch import chosen_log
from cli.requests import ShareRequest
from cli.screen.app import App
from cli.screen.dialogs import Notice, TextDialog
from cli.screen.legend import KeyHelp
from cli.screen.page import Page
from cli.screen.pages.files import typed_path
from cli.screen.pages.working import Working
from cli.screen.share import page
from cli.screen.widgets.field import Field
from cli.words.share import saved
from netplay.thinking import Progress, think


def open_share(app: App, request: ShareRequest) -> Page:
    log = chosen_log(request)
    replay, name = page.load_to_share(log), page.usual_name(log)

    def making(path: Path | None) -> Page:
        async def make(progress: Progress) -> Page:
            shared = await think(page.make, replay, progress=progress)
            if path:
                page.write(path, shared.page)
            elif app.device.files:
                app.device.files.download(name, shared.page)
            where = saved(path) if path else f"The page is in your downloads, as {name}. Send it to anyone."
            return _Ready(app, where, "\n".join(shared.lines))

        return Working(app, "Share", "Drawing every step", make)

    def accept(typed: str) -> None:
        page.check_free(path := typed_path(typed or name), replay)
        app.open(making(path))

    if app.device.files:
        return making(None)
    text = "This makes one small page that replays the match in any browser. Where should it go?"
    return TextDialog(app, "Share", text, accept, Field(1000, name))


class _Ready(Notice):
    """A browser may let a page copy only just after a press, so copying is offered again."""

    def __init__(self, app: App, where: str, lines: str) -> None:
        copied = "These lines for a group chat are on your clipboard, if that is allowed here."
        super().__init__(app, "Ready to send", f"{where}\n\n{copied}\n\n{lines}", "good")
        self._lines = lines
        app.device.copy(lines)

    def keys(self) -> Sequence[KeyHelp]:
        return [*super().keys(), KeyHelp("c", "copy again")]

    def press(self, key: str) -> None:
        if key == "c":
            self.app.device.copy(self._lines)
        else:
            super().press(key)
