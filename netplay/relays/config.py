"""Which relays to use: those on the command line, else the user's file, else the shipped one."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path
from typing import Any, Self

from netplay.relays.relay import LONGEST_NAME, BadRelay, Relay, relay_at
from netplay.storage.disk import Disk, disk
from netplay.storage.file_system import FileSystem
from netplay.storage.home import config_folder
from netplay.trouble import Kind, Remedy, Trouble
from untrusted import toml
from untrusted.text import clean, did_you_mean, quoted

FILE_NAME = "relay_config.toml"
_LONGEST_VALUE = 1000
MOST_RELAYS = 32
_KEYS = ("name", "url", "username", "password")
_SERVER = re.compile(r"(https?)://([\w\[][\w.:/\[\]-]{0,200})", re.ASCII | re.IGNORECASE)
_PUBLISHED_LOGINS = {("mqtt+wss://public.cloud.shiftr.io:443/", "public", "public")}
"""By their operators. Being in the shipped file proves nothing, since a player may have edited that."""


@dataclass(frozen=True)
class RelayList:
    relays: tuple[Relay, ...]
    source: Path | None = None
    """The file that lists them; None when they came from `--relay`."""
    shipped: bool = False
    ntfy: str | None = None
    """The server through which I tell a rival's phone that it is their move."""

    @property
    def remedy(self) -> Remedy:
        """How to use other relays, which depends on where these came from."""
        if self.shipped:
            return Remedy.COPY_RELAY_LIST
        return Remedy.EDIT_RELAY_LIST if self.source else Remedy.NAME_OTHER_RELAYS

    @property
    def with_private_logins(self) -> list[Relay]:
        return [
            r for r in self.relays if r.username and (r.url, r.username, r.password) not in _PUBLISHED_LOGINS
        ]

    def without_private_logins(self) -> Self:
        private = self.with_private_logins
        return replace(self, relays=tuple(Relay(r.name, r.url) if r in private else r for r in self.relays))


def load_relays(urls: Sequence[str] = (), config: Path | None = None) -> RelayList:
    own = own_config()
    if urls:
        listed = _if_readable(config or own)
        # An invitation names the host's relays, but never with a password.
        logins = {relay.url: relay for relay in listed.relays if relay.username}
        return RelayList(_from_urls(urls, logins), ntfy=listed.ntfy)
    if config or _is_there(own):
        return _from_file(config or own)
    if _is_there(misnamed := own.with_name(f"{FILE_NAME}.txt")):
        raise Trouble(Kind.CONFIG, f"{misnamed} is not read. Rename it to {FILE_NAME}, or remove it.")
    return shipped_relays()


def shipped_relays() -> RelayList:
    """They are part of the program, and so are not read through the storage seam."""
    return replace(_from_file(_shipped_config(), FileSystem()), shipped=True)


def own_config() -> Path:
    return config_folder() / FILE_NAME


def _is_there(path: Path) -> bool:
    try:
        return disk().exists(path)
    except OSError as error:
        raise _unreadable(path, error) from None


def _shipped_config() -> Path:
    in_wheel = Path(__file__).with_name(FILE_NAME)
    return in_wheel if in_wheel.exists() else Path(__file__).parents[2] / FILE_NAME


def own_ntfy() -> str | None:
    return _if_readable(own_config()).ntfy


def _if_readable(path: Path) -> RelayList:
    try:
        return _from_file(path)
    except Trouble:
        return RelayList(())


def _from_urls(urls: Sequence[str], listed: Mapping[str, Relay]) -> tuple[Relay, ...]:
    try:
        given = [_check_login(relay_at(url)) for url in urls]
        return _distinct([relay if relay.username else listed.get(relay.url, relay) for relay in given])
    except BadRelay as error:
        raise Trouble(Kind.CONFIG, f"--relay: {error}") from None


def _from_file(path: Path, storage: Disk | None = None) -> RelayList:
    try:
        document = toml.parse(toml.decode((storage or disk()).read(path, toml.LARGEST_FILE + 1)))
        relays = [_numbered_relay(number, entry) for number, entry in enumerate(_entries(document), 1)]
        return RelayList(_distinct(relays), path, ntfy=_ntfy(document.get("ntfy")))
    except (BadRelay, toml.BadToml) as error:
        raise Trouble(Kind.CONFIG, f"{path}: {error}") from None
    except OSError as error:
        raise _unreadable(path, error) from None


def _unreadable(path: Path, error: OSError) -> Trouble:
    return Trouble(Kind.CONFIG, f"Cannot read the relay list {path}: {error.strerror}. Check the path.")


def _entries(document: Mapping[str, Any]) -> list[dict[str, Any]]:
    if any(key in document for key in _KEYS):
        raise BadRelay("Put a line that reads [[relay]] above each relay's name and url.")
    _check_keys(document, ["relay", "ntfy"])
    entries = document.get("relay", [])
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise BadRelay("Each relay needs the heading [[relay]], with two brackets, and then its url.")
    if not entries:
        raise BadRelay("It lists no relay. Add a [[relay]] with a url, or remove the file.")
    return entries


def _ntfy(section: object) -> str | None:
    match section:
        case None:
            return None
        case {"url": str(url), **others} if not others and (found := _SERVER.fullmatch(url.strip())):
            return f"{found[1].lower()}://{found[2].rstrip('/')}"
    raise BadRelay('Under the heading [ntfy], give only a line like url = "https://ntfy.example.org".')


def _numbered_relay(number: int, entry: Mapping[str, Any]) -> Relay:
    try:
        return _check_login(_relay(entry))
    except BadRelay as error:
        raise BadRelay(f"Relay {number}: {error}") from None


def _relay(entry: Mapping[str, Any]) -> Relay:
    _check_keys(entry, _KEYS)
    if "url" not in entry:
        raise BadRelay('It has no url. Add a line like url = "mqtt+wss://relay.example.org/mqtt".')
    for key, value in entry.items():
        if not isinstance(value, str) or len(value) > _LONGEST_VALUE:
            raise BadRelay(f"Its {key} must be text in quotes, of {_LONGEST_VALUE} characters at most.")
    relay = relay_at(entry["url"])
    return Relay(
        name=clean(entry.get("name", ""), LONGEST_NAME) or relay.name,
        url=relay.url,
        username=entry.get("username") or relay.username,
        password=entry.get("password") or relay.password,
    )


def _check_keys(table: Mapping[str, Any], known: Sequence[str]) -> None:
    for key in table:
        if key not in known:
            raise BadRelay(f"{quoted(key)} is not a known key. {did_you_mean(key, known)}")


def _check_login(relay: Relay) -> Relay:
    if relay.is_nostr and (relay.username or relay.password):
        raise BadRelay("A Nostr relay takes no username or password. Remove them.")
    if relay.password and not relay.username:
        raise BadRelay("It has a password but no username. Add the username.")
    return relay


def _distinct(relays: Iterable[Relay]) -> tuple[Relay, ...]:
    """Each relay once, under a name of its own."""
    named: dict[str, Relay] = {}
    for relay in relays:
        if all(replace(relay, name=name) != other for name, other in named.items()):
            names = chain([relay.name], (f"{relay.name} ({number})" for number in count(2)))
            name = next(name for name in names if name not in named)
            named[name] = replace(relay, name=name)
        if len(named) > MOST_RELAYS:
            raise BadRelay(f"There are more than {MOST_RELAYS} relays. Keep the best few.")
    return tuple(named.values())
