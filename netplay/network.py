"""The relays that one table uses, with a relay of its own if it serves one."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self
from urllib.parse import urlsplit

from netplay.relays.config import Relay, RelayList
from netplay.storage.private import Setting

if TYPE_CHECKING:
    from netplay.relays.pool import Listener, Pool


@dataclass
class Network:
    relays: RelayList
    lan: str | None = None
    """The address to serve a relay on. Once it is being served, this holds the port too."""
    patient: bool = False
    """Keep trying when every relay has failed."""
    lan_url: str | None = None

    @classmethod
    def remembered(cls, setting: Setting) -> Self:
        relays = (Relay(str(name), str(url), user, password) for name, url, user, password in setting.relays)
        return cls(RelayList(tuple(relays)), setting.lan, patient=True)

    def noted_in(self, setting: Setting) -> Setting:
        relays = tuple(
            (relay.name, relay.url, relay.username, relay.password) for relay in self.relays.relays
        )
        return setting._replace(relays=relays, lan=self.lan)

    @property
    def urls_for_a_friend(self) -> tuple[str, ...]:
        if self.lan_url:
            return (self.lan_url,)
        return () if self.relays.shipped else tuple(relay.url for relay in self.relays.relays)

    @asynccontextmanager
    async def connect(self, listener: "Listener") -> AsyncIterator["Pool"]:
        # Imported late: a game on one machine needs no sockets, and they take long to load.
        from netplay.relays.pool import Pool

        async with AsyncExitStack() as stack:
            relays = self.relays
            if self.lan is not None:
                from netplay.relays.lan import serve_lan

                self.lan_url = await stack.enter_async_context(serve_lan(self.lan))
                self.lan = urlsplit(self.lan_url).netloc
                relays = replace(relays, relays=(Relay("this machine", self.lan_url), *relays.relays))
            yield await stack.enter_async_context(Pool(relays, listener))
