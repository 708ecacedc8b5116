"""Files that the player takes away: to a path that they type, or as a download."""

from pathlib import Path

from cli.app.app import App
from cli.app.pasted import read_path
from cli.app.prompts import Ask, Message, Next
from cli.output import write_new_file
from netplay.storage import log as logs
from netplay.storage.home import absolute


def save_file(app: App, heading: str, name: str, text: str, advice: str = "") -> Next:
    """`name` is the one that is suggested. `advice` is shown once the file is saved."""

    def saved(where: object) -> Message:
        return Message("Saved", f"{where}\n\n{advice}".strip())

    def write(typed: str) -> Message:
        write_new_file(path := typed_path(typed), text)
        return saved(path)

    if app.machine.files:
        app.machine.files.download(name, text.encode())
        return saved(f"Your browser is downloading {name}")
    return Ask(heading, "Where should it go? An existing file is never overwritten.", write, name)


def download_log(app: App, log: Path) -> None:
    assert app.machine.files
    app.machine.files.download(log.name, logs.read(log))


def typed_path(typed: str) -> Path:
    return absolute(read_path(typed))
