"""Deletes a stored match."""

from contextlib import ExitStack
from pathlib import Path

from netplay.storage import friends, ongoing, private
from netplay.storage.disk import disk
from netplay.storage.lock import Lock
from netplay.storage.matches import Summary
from netplay.trouble import Kind, Trouble


def delete_match(match: Summary) -> None:
    """Erases the log, and the keys unless play goes on in another copy of it. Raises Trouble."""
    its_keys = private.path_for(match.match_id, match.seat or 0)
    keys = [each.keys for each in ongoing.all_held() if (each.keys, each.log) == (its_keys, match.log)]
    try:
        with ExitStack() as locks:
            for path in keys:
                locks.callback(Lock(path).release, for_good=True)
            friends.let_go(match.match_id, is_given_up=bool(keys))
            for path in (match.log, Path(f"{match.log}.evidence"), *keys):
                disk().delete(path)
                if disk().exists(path):
                    raise Trouble(Kind.FILE, f"Cannot delete {path}. Check that you may change its folder.")
    except OSError as error:
        raise Trouble(Kind.FILE, f"Cannot delete {match.log}: {error.strerror}.") from None
