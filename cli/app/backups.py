"""Backing up and restoring, for every front end: matches and friends, and the app's own files."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from cli.app import notebook, settings
from netplay.relays import config
from netplay.storage import backup, challenges
from netplay.storage.disk import append_or_create, disk
from netplay.storage.home import data_folder
from netplay.trouble import Kind, Trouble, cannot_write
from untrusted.toml import LARGEST_FILE

WHAT_IT_GIVES = (
    "Keep it private. Whoever holds it can play and resign your unfinished matches, read their chat, "
    "pass as you to your friends, and use any relay login of yours."
)
_SETTINGS, _SEEN = "settings.toml", "seen.txt"
_KEPT_IF_NEW = re.compile(
    rf"setup\.json|helped/[0-9a-f]+|challenges/[0-9a-f]+\{challenges.SUFFIX}|cards/[^./\\:\0][^/\\:\0]{{0,99}}"
)


def pack(*, with_relays: bool = True) -> bytes:
    """A page's relays are those that it was built with, and so are not the player's own. Raises Trouble."""
    paths = {_SETTINGS: settings.path()} | ({config.FILE_NAME: config.own_config()} if with_relays else {})
    paths |= {name: data_folder() / name for name in _own_names()}
    files = {}
    for name, path in paths.items():
        try:
            with suppress(FileNotFoundError, IsADirectoryError):
                files[name] = disk().read(path, notebook.LARGEST_FILE)
        except OSError as error:
            raise Trouble(Kind.FILE, f"Cannot read {path}: {error.strerror}. Mend that first.") from None
    return backup.pack(files)


def write(path: Path) -> str:
    """Raises Trouble."""
    if disk().exists(path):
        raise Trouble(Kind.FILE, f"There is a {path} already. Choose another name.")
    data = pack()
    try:
        disk().create(path, data, private=True)
    except OSError as error:
        raise cannot_write(path, error) from None
    return f"Your matches, keys, friends and settings are in {path}."


def restore(found: backup.Backup, *, with_relays: bool = True) -> str:
    """Raises Trouble."""
    told = [f"Restored. Matches that are new or further on: {backup.restore(found)}."]
    try:
        for name, content in sorted(found.files.items(), key=lambda each: each[0] == _SETTINGS):
            if name == config.FILE_NAME and with_relays:
                told += _merge_relays(content)
            else:
                _merge(name, content)
    except OSError as error:
        cause = f"Your matches and friends are restored, but {error.filename} is not: {error.strerror}."
        raise Trouble(Kind.DISK, f"{cause} Mend that, and restore again.") from None
    except Trouble as trouble:
        raise Trouble(trouble.kind, f"Your matches and friends are restored. {trouble.message}") from None
    return " ".join([*told, "Whatever was here is kept."])


def _own_names() -> Iterator[str]:
    yield from (_SEEN, "setup.json", notebook.FILE_NAME)
    for folder in ("challenges", "cards", "helped"):
        yield from (f"{folder}/{name}" for name in disk().names(data_folder() / folder))


def _merge(name: str, content: bytes) -> None:
    path = data_folder() / name
    if name == _SETTINGS:
        settings.fill_in_from(content)
    elif name == notebook.FILE_NAME:
        book = notebook.Notebook.load()
        book.take(content)
        book.save()
    elif name == _SEEN:
        known = disk().read(path, LARGEST_FILE).split() if disk().exists(path) else []
        append_or_create(path, b"".join(b"\n" + topic for topic in content.split() if topic not in known))
    elif _KEPT_IF_NEW.fullmatch(name) and not disk().exists(path):
        disk().make_folder(path.parent)
        disk().create(path, content, private=True)


def _merge_relays(content: bytes) -> list[str]:
    path = config.own_config()
    if not disk().exists(path):
        disk().make_folder(path.parent)
        disk().create(path, content, private=True)
    elif disk().read(path, LARGEST_FILE) != content:
        disk().replace(beside := path.with_suffix(".restored.toml"), content, private=True)
        return [f"Its list of relays differs from yours, and is in {beside}."]
    return []
