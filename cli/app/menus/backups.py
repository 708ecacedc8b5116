"""Backing up and restoring from the menus."""

from datetime import date
from functools import partial
from pathlib import Path

from cli.app import backups, settings
from cli.app.app import App
from cli.app.menus.files import typed_path
from cli.app.prompts import Ask, FileWanted, Job, Message, Next, Option, Question
from netplay.storage import backup
from netplay.thinking import Progress

_HOW_TO_USE = "Restore it on another device to play these matches there too. Later ones need a new backup."


def ask_to_back_up(app: App) -> Next:
    name, about = f"deepdraft-{date.today()}.ddbackup", f"{_HOW_TO_USE} {backups.WHAT_IT_GIVES}"

    async def download(_: Progress) -> Message:
        assert app.machine.files
        await app.tables.close_matches()
        app.machine.files.download(name, backups.pack(with_relays=False))
        return Message("Backed up", f"Your browser is downloading {name}\n\n{backups.WHAT_IT_GIVES}", "good")

    async def write(path: Path, _: Progress) -> Message:
        await app.tables.close_matches()
        return Message("Backed up", f"{backups.write(path)}\n\n{backups.WHAT_IT_GIVES}", "good")

    job = partial(Job, "Back up", "Gathering your matches")
    if app.machine.files:
        return Question("Back up?", about, [Option("Download", partial(job, download)), Option("Not now")])
    return Ask(
        "Back up", f"{about} Where should it go?", lambda to: job(partial(write, typed_path(to))), name
    )


def ask_for_a_backup(app: App) -> FileWanted:
    return FileWanted("Choose a backup", partial(restore, app))


def restore(app: App, path: Path) -> Job:
    """Raises Trouble for a file that is no backup."""
    found = backup.read(path)

    async def merge(_: Progress) -> Message:
        await app.tables.close_matches()
        told = backups.restore(found, with_relays=not app.machine.files)
        app.settings = settings.load()[0]
        return Message("Restored", told, "good")

    return Job("Restore", "Merging the backup", merge)
