"""The folders that hold settings and matches, and how paths are stored and made absolute."""

import os
from pathlib import Path

try:
    _STARTED_IN = Path.cwd()
except OSError:
    _STARTED_IN = Path(os.environ.get("PWD") or os.path.expanduser("~"))  # noqa: PTH111


def config_folder() -> Path:
    return _folder("DEEPDRAFT_HOME", "user_config_path")


def data_folder() -> Path:
    return _folder("DEEPDRAFT_HOME", "user_data_path")


def cache_folder() -> Path:
    """What is here can be had again, so every home on the machine shares it."""
    return _folder("DEEPDRAFT_CACHE", "user_cache_path")


def _folder(variable: str, usual: str) -> Path:
    if chosen := os.environ.get(variable):
        return absolute(expanded(chosen))
    from platformdirs import PlatformDirs  # The page has none, and always chooses its home.

    return Path(getattr(PlatformDirs("deepdraft", appauthor=False), usual))


def expanded(typed: str) -> Path:
    """With `~` spelt out. Unlike pathlib's, this leaves an unknown `~name` as it is, and does not raise."""
    return Path(os.path.expanduser(typed))  # noqa: PTH111


def absolute(path: Path) -> Path:
    """Unlike pathlib's, this still works once the working folder has been deleted."""
    try:
        return path.absolute()
    except OSError:
        return _STARTED_IN / path


def working_folder() -> Path:
    """If it has been deleted, the nearest folder above it."""
    here = absolute(Path())
    return next((folder for folder in (here, *here.parents) if os.path.isdir(folder)), here)  # noqa: PTH112


def portable(path: Path) -> str:
    """A path to store, which still holds if the whole home folder is moved."""
    path, home = absolute(path).resolve(), data_folder().resolve()
    return (path.relative_to(home) if path.is_relative_to(home) else path).as_posix()


def located(stored: str) -> Path:
    return data_folder() / stored
