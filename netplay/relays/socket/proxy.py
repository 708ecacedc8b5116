"""Which proxy a connection goes through. A proxy's URL may hold a password, so no fault shows it."""

from urllib import request
from urllib.parse import SplitResult, urlsplit

from netplay.relays.faults import Cause, Fault

_NO_WAY_OUT = (Cause.NAME, Cause.UNREACHABLE, Cause.REFUSAL, Cause.TIMEOUT)
_USE_HTTP = (
    "Deepdraft cannot use a SOCKS proxy. If this network needs a proxy, set HTTPS_PROXY to an HTTP one."
)


def usable_proxies() -> dict[str, str]:
    """By scheme. The system's SOCKS proxy is passed over, but never one that a variable asks for."""
    asked_for = request.getproxies_environment()
    return {
        scheme: url
        for scheme, url in request.getproxies().items()
        if scheme in asked_for or not (scheme == "socks" or url.lower().startswith("socks"))
    }


def proxy_for(host: str, port: int) -> SplitResult | None:
    """For a `wss` relay; None means directly. It may block. Raises Fault."""
    url = usable_proxies().get("https", "").strip()
    if not url or request.proxy_bypass(f"{host}:{port}"):
        return None
    try:
        proxy = urlsplit(url if "://" in url else f"http://{url}")
        if proxy.scheme not in ("http", "https"):
            raise Fault(Cause.PROXY, "only http:// and https:// proxies will do", _USE_HTTP)
        if proxy.hostname and proxy.port != 0:
            return proxy
    except ValueError:
        pass
    raise Fault(Cause.PROXY, "its URL is not valid")


def explained(direct: Fault) -> Fault:
    """The fault of a direct connection, with the proxy that was passed over, if that may be its cause."""
    if direct.cause in _NO_WAY_OUT and usable_proxies() != request.getproxies():
        return Fault(direct.cause, "tried without the system's SOCKS proxy", f"{direct.advice} {_USE_HTTP}")
    return direct
