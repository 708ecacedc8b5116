"""Names the cause of a connection that failed. aiohttp's own words may hold a proxy's password."""

import ssl
from urllib.parse import urlsplit

import aiohttp

from netplay.relays.faults import Cause, Fault
from netplay.relays.socket.tls import handshake_fault

_STATUS_CAUSES = {
    401: Cause.LOGIN,
    403: Cause.REFUSAL,
    429: Cause.RATE_LIMIT,
    **dict.fromkeys(range(500, 600), Cause.REFUSAL),
}


def diagnose(error: Exception, proxy: str | None) -> Fault:
    return (_of_the_proxy(error, proxy) if proxy else None) or _of_the_server(error)


def _of_the_proxy(error: Exception, proxy: str) -> Fault | None:
    match error:
        case aiohttp.ClientHttpProxyError(status=status):
            return Fault(Cause.PROXY, "it refused the login" if status == 407 else f"it said HTTP {status}")
        case aiohttp.ClientConnectorError(host=host, port=port) if _is_at(proxy, host, port):
            return Fault(Cause.PROXY, f"it cannot be reached: {_of_the_server(error)}")
        case aiohttp.ClientResponseError(request_info=request) if request.method == "CONNECT":
            return Fault(Cause.PROXY, "it does not speak HTTP")
        case TimeoutError() | aiohttp.ServerDisconnectedError():
            return Fault(Cause.PROXY, "no answer came through it")
    return None


def _is_at(proxy: str, host: str, port: int | None) -> bool:
    parts = urlsplit(proxy)
    return host == parts.hostname and parts.port in (port, None)


def _of_the_server(error: BaseException) -> Fault:
    reason = error.os_error if isinstance(error, aiohttp.ClientConnectorError) else error
    if isinstance(reason, ssl.SSLError):
        return handshake_fault(reason)
    match error:
        case aiohttp.ClientResponseError(status=status):
            is_http = isinstance(error, aiohttp.WSServerHandshakeError)
            return Fault(_STATUS_CAUSES.get(status, Cause.NOT_A_RELAY), f"HTTP {status}" if is_http else "")
        case aiohttp.ClientConnectorDNSError() | ValueError():
            return Fault(Cause.NAME)
        case aiohttp.ClientConnectorError(os_error=ConnectionRefusedError()):
            return Fault(Cause.REFUSAL)
        case aiohttp.ClientConnectorError() if not isinstance(reason, ConnectionError):
            return Fault(Cause.UNREACHABLE)
        case TimeoutError():
            return Fault(Cause.TIMEOUT)
    return Fault(Cause.CLOSED)
