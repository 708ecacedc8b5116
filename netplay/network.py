"""The relays that one table uses, with a relay of its own if it serves one.

This only takes a `Lease` on them. The driver then sends and receives through the lease itself.
"""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from typing import Self
from urllib.parse import urlsplit

from netplay.relays.config import RelayList, own_ntfy, shipped_relays
from netplay.relays.pool import Lease, Pool
from netplay.relays.relay import Relay
from netplay.relays.supervisor import Listener
from netplay.relays.transport import PageBuilder
from netplay.storage.private import ResumeOptions

_OWN_RELAY = "this machine"


@dataclass
class Network:
    relays: RelayList
    lan: str | None = None
    """The address to serve a relay on. Once it is being served, this holds the port too."""
    is_chosen: bool = False
    """The relays were named for this run, and are not just the usual ones."""
    patient: bool = False
    """Keep trying when every relay has failed."""
    lan_url: str | None = None
    page: PageBuilder | None = None
    """What a browser gets at the address of the relay that is served."""
    pool: Pool | None = None
    """Tables that are given the same pool share their connections."""
    alert_topic: str | None = None
    """The ntfy topic that I give to the rival of a match over days."""

    def resuming(self, options: ResumeOptions) -> Self:
        """Goes back to the relays that the match used, unless others were chosen."""
        if self.is_chosen:
            return replace(self, patient=True)
        used = tuple(
            Relay(str(name), str(url), user, password) for name, url, user, password in options.relays
        )
        shipped = shipped_relays()
        relays = shipped if used == shipped.relays else RelayList(used)
        relays = replace(relays, ntfy=own_ntfy() or relays.ntfy)
        return replace(self, relays=relays, lan=options.lan if self.lan is None else self.lan, patient=True)

    def noted_in(self, options: ResumeOptions) -> ResumeOptions:
        relays = tuple(
            (relay.name, relay.url, relay.username, relay.password) for relay in self.relays.relays
        )
        return options._replace(relays=relays, lan=self.lan)

    @property
    def urls_for_a_friend(self) -> tuple[str, ...]:
        return (self.lan_url,) if self.lan_url else self.listed_urls

    @property
    def listed_urls(self) -> tuple[str, ...]:
        """Empty for the default relays, which everybody has."""
        return () if self.relays.shipped else tuple(relay.url for relay in self.relays.relays)

    @property
    def own_relay(self) -> str | None:
        return _OWN_RELAY if self.lan_url else None

    @property
    def lan_page(self) -> str | None:
        return f"http://{self.lan}/" if self.lan_url and self.page else None

    @asynccontextmanager
    async def connect(self, listener: Listener) -> AsyncIterator[Lease]:
        async with AsyncExitStack() as stack:
            relays, pool = self.relays, self.pool or Pool()
            if self.lan is not None:
                self.lan_url = await stack.enter_async_context(pool.serve(self.lan, self.page))
                self.lan = urlsplit(self.lan_url).netloc
                relays = replace(relays, relays=(Relay(_OWN_RELAY, self.lan_url), *relays.relays))
            yield await stack.enter_async_context(pool.lease(relays, listener))
