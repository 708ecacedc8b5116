"""The logins that a player is asked for, where there is no config file to put them in, as in a page."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from netplay.relays.config import shipped_relays
from netplay.relays.faults import Cause, Fault
from netplay.relays.relay import Relay
from netplay.seam import Seam
from netplay.storage.disk import disk
from netplay.storage.home import config_folder

Ask: TypeAlias = Callable[[Relay], Awaitable[tuple[str, str] | None]]
"""Takes the relay as it was refused. Gives a username and a password, or None if the player declines."""

_LARGEST_FILE = 1024 * 1024


class Keyring:
    """Keeps each login under its relay's whole URL, so that it is never sent to another."""

    def __init__(self, ask: Ask | None = None) -> None:
        """With nobody to ask, it holds nothing."""
        self._ask, self._asking = ask, asyncio.Lock()
        self._logins = _load() if ask else {}

    def first_try(self, relay: Relay) -> Relay:
        """A login that the relay was listed with goes before a kept one, which may be older."""
        return relay if relay.username else self._unlocked(relay)

    def may_mend(self, relay: Relay, fault: Fault) -> bool:
        """Nobody is asked about a public relay that has closed its doors, since nobody has a login for it."""
        is_wanted = self._ask is not None and fault.cause is Cause.LOGIN and not relay.is_nostr
        return is_wanted and relay.url not in {public.url for public in shipped_relays().relays}

    async def mended(self, refused: Relay) -> Relay | None:
        """The relay with another login to try, or None if the player declines. One is asked at a time."""
        assert self._ask
        async with self._asking:
            if self._unlocked(refused) == refused:
                if not (login := await self._ask(refused)):
                    return None
                self._logins[refused.url] = login
                with suppress(OSError):  # It then lasts for this run.
                    disk().replace(_path(), json.dumps(self._logins).encode(), private=True)
            return self._unlocked(refused)

    def _unlocked(self, relay: Relay) -> Relay:
        username, password = self._logins.get(relay.url, (relay.username, relay.password))
        return replace(relay, username=username, password=password)


keyring: Seam[Keyring] = Seam(Keyring)


def _path() -> Path:
    return config_folder() / "logins.json"


def _load() -> dict[str, tuple[str, str]]:
    """What cannot be read is asked for again."""
    try:
        kept = json.loads(disk().read(_path(), _LARGEST_FILE))
        return {url: (str(username), str(password)) for url, (username, password) in kept.items()}
    except (OSError, ValueError, TypeError, AttributeError):
        return {}
