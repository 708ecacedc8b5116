"""One relay's name, address and login."""

import re
from dataclasses import dataclass, field
from urllib.parse import SplitResult, unquote, urlsplit

from untrusted.text import clean

SCHEMES = ("mqtt+wss", "mqtt+ws", "nostr+wss", "nostr+ws")
LONGEST_NAME = 40
_LONGEST_URL = 1000
_HOST = re.compile(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?|[0-9a-f.]*:[0-9a-f:.]+(%\w+)?")
_LOGIN = re.compile(r"^([\w+]*://)?.*@", re.DOTALL)
_EXAMPLE = "mqtt+wss://relay.example.org/mqtt"


class BadRelay(ValueError):
    """The message gives the fault and its mend; the caller adds where the relay was named."""


@dataclass(frozen=True)
class Relay:
    name: str
    url: str
    username: str | None = None
    password: str | None = field(default=None, repr=False)

    @property
    def is_nostr(self) -> bool:
        return self.url.startswith("nostr+")

    @property
    def socket_url(self) -> str:
        return self.url.partition("+")[2]

    @property
    def is_secure(self) -> bool:
        return self.socket_url.startswith("wss:")


def relay_at(url: str) -> Relay:
    """The relay that a typed URL means, named after its host. A login in the URL is taken out of it."""
    parts = _split(url.strip())
    place = parts.netloc.rpartition("@")[2].lower()
    return Relay(
        name=clean(place, LONGEST_NAME),
        url=parts._replace(netloc=place, fragment="").geturl(),
        username=unquote(parts.username) if parts.username else None,
        password=unquote(parts.password) if parts.password else None,
    )


def _split(url: str) -> SplitResult:
    shown = clean(_LOGIN.sub(r"\1", url), 100)
    if url.partition("://")[0].lower() not in SCHEMES:
        raise BadRelay(f'"{shown}" does not say what kind of relay it is. {_mend_scheme(shown)}')
    if re.search(r"[/?#].*@", url[:_LONGEST_URL].partition("://")[2]):
        raise BadRelay(f'The login for "{shown}" holds / ? or #. Write them as %2F, %3F and %23.')
    try:
        parts = urlsplit(url)
        if _is_one_word(url) and _HOST.fullmatch(parts.hostname or "") and parts.port != 0:
            return parts
    except ValueError:
        pass
    raise BadRelay(f'"{shown}" has no usable host and port. A URL reads like {_EXAMPLE}.')


def _is_one_word(url: str) -> bool:
    return len(url) <= _LONGEST_URL and url.isprintable() and " " not in url


def _mend_scheme(url: str) -> str:
    scheme, _, rest = url.rpartition("://")
    if scheme.lower() in ("mqtt", "mqtts", "tcp", "ssl"):
        return f"Give the broker's WebSocket port, as in {_EXAMPLE}."
    socket = "ws" if scheme.lower() in ("ws", "http") else "wss"
    rest = rest or "HOST"
    return f"Write mqtt+{socket}://{rest} for an MQTT broker, or nostr+{socket}://{rest} for a Nostr relay."
