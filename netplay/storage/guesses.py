"""Counts the guesses that this machine has allowed at each code, so that a restart gives no more."""

from pathlib import Path

from netplay.storage.disk import disk
from netplay.storage.home import data_folder


def guesses_made(code: str) -> int:
    try:
        return disk().size(_tally(code)) or 0
    except OSError:
        return 0


def count_guesses(code: str, guesses: int) -> None:
    if guesses:
        disk().make_folder(_tally(code).parent, private=True)
        disk().replace(_tally(code), b"|" * guesses)
    else:
        disk().delete(_tally(code))


def _tally(code: str) -> Path:
    return data_folder() / "guesses" / code
