"""Which proxy a connection goes through. A proxy's URL may hold a password, so no fault shows it."""

from urllib import request
from urllib.parse import SplitResult, quote, unquote_to_bytes, urlsplit

from netplay.relays.faults import Cause, Fault

_NO_WAY_OUT = (Cause.NAME, Cause.UNREACHABLE, Cause.REFUSAL, Cause.TIMEOUT)
_USE_HTTP = (
    "Deepdraft cannot use a SOCKS proxy. If this network needs a proxy, set HTTPS_PROXY to an HTTP one."
)


def _usable_proxies() -> dict[str, str]:
    """By scheme. The system's SOCKS proxy is passed over, but never one that a variable asks for."""
    asked_for = request.getproxies_environment()
    return {
        scheme: url
        for scheme, url in request.getproxies().items()
        if scheme in asked_for or not (scheme == "socks" or url.lower().startswith("socks"))
    }


def proxy_for(target: str) -> str | None:
    """None means directly. aiohttp's own search misses HTTPS_PROXY for wss. It may block. Raises Fault."""
    scheme, _, rest = target.partition("://")
    kind, usual_port = ("http", 80) if scheme == "http" else ("https", 443)
    url = _usable_proxies().get(kind, "").strip()
    place = rest.partition("/")[0].rpartition("@")[2]
    if not url or request.proxy_bypass(place if ":" in place else f"{place}:{usual_port}"):
        return None
    try:
        proxy = urlsplit(url if "://" in url else f"http://{url}")
        if proxy.scheme not in ("http", "https"):
            raise Fault(Cause.PROXY, "only http:// and https:// proxies will do", _USE_HTTP)
        if proxy.hostname and proxy.port != 0:
            return _with_login_in_utf_8(proxy)
    except ValueError:
        pass
    raise Fault(Cause.PROXY, "its URL is not valid")


def _with_login_in_utf_8(proxy: SplitResult) -> str:
    """aiohttp sends a URL's login as Latin-1, so each byte is given to it as one letter."""
    login, at, place = proxy.netloc.rpartition("@")
    return f"{proxy.scheme}://{quote(unquote_to_bytes(login).decode('latin-1'), safe=':')}{at}{place}"


def explained(direct: Fault) -> Fault:
    """The fault of a direct connection, with the proxy that was passed over, if that may be its cause."""
    if direct.cause in _NO_WAY_OUT and _usable_proxies() != request.getproxies():
        return Fault(direct.cause, "tried without the system's SOCKS proxy", f"{direct.advice} {_USE_HTTP}")
    return direct
