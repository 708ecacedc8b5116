"""Share: makes a match's replay page, saves or downloads it, and copies some lines for a group chat."""

from functools import partial
from pathlib import Path

from cli.app.app import App
from cli.app.launch import chosen_log
from cli.app.menus.files import typed_path
from cli.app.prompts import Ask, Job, Message, Option
from cli.requests import ShareRequest
from cli.share import page
from cli.words.share import saved
from netplay.thinking import Progress, think

_COPIED = "These lines for a group chat are on your clipboard, if that is allowed here."


def share(app: App, request: ShareRequest) -> Ask | Job:
    log, files = chosen_log(request), app.machine.files
    replay, name = page.load_to_share(log), f"{log.stem}.html"

    async def make(path: Path | None, progress: Progress) -> Message:
        shared = await think(page.make, replay, progress=progress)
        if path:
            page.write(path, shared.page)
        elif files:
            files.download(name, shared.page)
        where = saved(path) if path else f"The page is in your downloads, as {name}. Send it to anyone."
        app.machine.copy(lines := "\n".join(shared.lines))
        # A browser may let a page copy only just after a press.
        again = Option("Copy again", partial(app.machine.copy, lines), "c")
        return Message("Ready to send", f"{where}\n\n{_COPIED}\n\n{lines}", "good", [again])

    def making(path: Path | None) -> Job:
        return Job("Share", "Drawing every step", partial(make, path))

    def accept(typed: str) -> Job:
        page.check_free(path := typed_path(typed or name), replay)
        return making(path)

    text = "This makes one small page that replays the match in any browser. Where should it go?"
    return making(None) if files else Ask("Share", text, accept, name)
