"""How often this machine has risked each code. A false host gets a guess at it with every request."""

from pathlib import Path

from netplay.storage.home import data_folder


def guesses_made(code: str) -> int:
    try:
        return _tally(code).stat().st_size
    except OSError:
        return 0


def count_guesses(code: str, guesses: int) -> None:
    if guesses:
        _tally(code).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _tally(code).write_text("|" * guesses)
    else:
        _tally(code).unlink(missing_ok=True)


def _tally(code: str) -> Path:
    return data_folder() / "guesses" / code
