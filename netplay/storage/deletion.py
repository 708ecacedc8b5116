"""Deletes a stored match."""

from contextlib import ExitStack
from pathlib import Path

from netplay.storage import challenges, friends, ongoing, private
from netplay.storage.disk import disk
from netplay.storage.lock import Lock
from netplay.storage.matches import Summary
from netplay.trouble import Kind, Trouble


def delete_match(match: Summary) -> None:
    """Erases the log, and the keys unless play goes on in another copy of it.

    Raises Trouble for a match that is open or a file that must stay, and then leaves the match whole.
    """
    keys = private.path_for(match.match_id, match.seat or 0)
    try:
        if match.log.suffix == challenges.SUFFIX:
            challenges.dismiss(match.log)
            return
        with ExitStack() as stack:
            if match.seat is not None:
                private.make_folder()
                stack.callback(Lock(keys).release)
            held = next((h for h in ongoing.all_held() if (h.keys, h.log) == (keys, match.log)), None)
            with friends.letting_go(match.match_id, is_given_up=bool(held)):
                _erase_with_its_keys(match.log, held)
    except OSError as error:
        raise Trouble(Kind.FILE, f"Cannot delete {match.log}: {error.strerror}.") from None
    disk().delete(Path(f"{match.log}.evidence"))


def _erase_with_its_keys(log: Path, held: ongoing.Held | None) -> None:
    """The keys go first, since a crash then leaves a log that is still listed, and can be deleted."""
    if held:
        _erase(held.keys)
    try:
        _erase(log)
    except Trouble:
        if held:
            disk().create(held.keys, held.file.content, private=True)
        raise


def _erase(path: Path) -> None:
    disk().delete(path)
    if disk().exists(path):
        raise Trouble(Kind.FILE, f"Cannot delete {path}. Check that you may change its folder.")
