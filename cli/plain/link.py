"""News of the relays and the rival, told only when it changes."""

from netplay.events import Health, LinkChanged, RelayState


class LinkNews:
    def __init__(self) -> None:
        self._link: LinkChanged | None = None
        self._told_of_relays: dict[str, str] = {}
        self.hitch = ""

    @property
    def is_known(self) -> bool:
        return self._link is not None

    def in_the_lobby(self, link: LinkChanged) -> list[str]:
        self._link = link
        known = {r.name: _relay_news(r) for r in link.relays if r.health is not Health.CONNECTING}
        fresh = [news for name, news in known.items() if self._told_of_relays.get(name) != news]
        self._told_of_relays |= known
        return fresh

    def in_the_match(self, link: LinkChanged, others: str, *, has_ended: bool = False) -> list[str]:
        self._link = link
        before, self.hitch = self.hitch, _hitch(link, others, has_ended)
        if before == self.hitch:
            return []
        return [self.hitch or f"You are in touch with {others} again."]

    def report(self) -> list[str]:
        if self._link is None:
            return ["This game uses no network."]
        return [*map(_relay_news, self._link.relays), self.hitch or "Nothing is holding up play."]


def _relay_news(relay: RelayState) -> str:
    fault = relay.fault.rstrip(".")
    return {
        Health.CONNECTING: f"Relay {relay.name} is connecting.",
        Health.UP: f"Relay {relay.name} is ready.",
        Health.RETRYING: f"Relay {relay.name} is down, and will be tried again: {fault}.",
        Health.RETIRED: f"Relay {relay.name} cannot be used: {fault}.",
    }[relay.health]


def _hitch(link: LinkChanged, others: str, has_ended: bool) -> str:
    if not link.relays_up:
        return "Your link is down: no relay answers. Reconnecting; no move is lost."
    if link.rival:
        return ""
    if has_ended:
        return f"There is no word from {others}, who may have left the table."
    return f"Your link is fine, but there is no word from {others}. The match will wait."
