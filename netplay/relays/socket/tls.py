"""Which certificates are trusted, and why a handshake failed. Verification is never off."""

import os
import ssl
import sys
from datetime import date
from functools import cache
from threading import Lock

from netplay.relays.faults import Cause, Fault

_OWN_ROOTS = "SSL_CERT_FILE"
# A certificate's dates do not cover now. The codes are OpenSSL's, macOS's and Windows', which has only one.
_NOT_YET_VALID = (9, -67819)
_EXPIRED = (10, -67818, 0x800B0101)
_loading = Lock()


def tls_context() -> ssl.SSLContext:
    """The system's roots, and those in SSL_CERT_FILE. Slow the first time: call it off the event loop."""
    with _loading:
        return _context(os.environ.get(_OWN_ROOTS))


def handshake_fault(error: ssl.SSLError) -> Fault:
    """truststore calls the system's check in the middle of the handshake."""
    if isinstance(error, ssl.SSLCertVerificationError):
        return _untrusted(getattr(error, "verify_code", 0), getattr(error, "verify_message", ""))
    # Only an error from OpenSSL itself has a number. macOS's check raises the same class without one.
    if error.errno:
        return Fault(Cause.TLS)
    return Fault(Cause.CERTIFICATE_CHECK, str(error))


def _untrusted(code: int, reason: str) -> Fault:
    today = date.today()
    if code in _NOT_YET_VALID:
        return Fault(Cause.CLOCK, f"it says {today}", "Set this computer's date and time.")
    if code in _EXPIRED:
        advice = "If that date is wrong, set it. If not, use another relay until its operator renews."
        return Fault(Cause.CERTIFICATE, f"it is out of date, if today is {today}", advice)
    if os.environ.get(_OWN_ROOTS):
        advice = f"{_OWN_ROOTS} is set. Unset it, unless it names the certificate that signed this relay's."
        return Fault(Cause.CERTIFICATE, reason, advice)
    return Fault(Cause.CERTIFICATE, reason)


@cache
def _context(own_roots: str | None) -> ssl.SSLContext:
    """Not `ssl.create_default_context`, which fails on a stale SSLKEYLOGFILE."""
    # On Linux truststore would read this same file, but again for each connection, on the event loop.
    bundle = ssl.get_default_verify_paths().cafile if sys.platform == "linux" else None
    try:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if bundle else _system_context()
    except (ImportError, OSError) as error:
        raise Fault(Cause.CERTIFICATE_CHECK, str(error)) from None
    if roots := own_roots or bundle:
        try:
            context.load_verify_locations(roots, ssl.get_default_verify_paths().capath)
        except OSError:
            advice = f"Unset {_OWN_ROOTS}, or point it at a PEM file."
            raise Fault(Cause.CERTIFICATE, f"{_OWN_ROOTS} names no file of certificates", advice) from None
    return context


def _system_context() -> ssl.SSLContext:
    import truststore

    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
