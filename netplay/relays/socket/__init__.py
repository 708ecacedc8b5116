"""A computer's sockets. No other package imports aiohttp or ssl, and a page loads none of this one."""

import os
import ssl

from netplay.relays.faults import Cause, Fault

# As it loads, aiohttp opens the file that this variable names, and fails if the folder is gone.
os.environ.pop("SSLKEYLOGFILE", None)
try:
    import aiohttp  # noqa: F401
except ssl.SSLError:
    raise Fault(Cause.TLS, "OpenSSL will not start", "If OPENSSL_CONF is set, unset it.") from None
