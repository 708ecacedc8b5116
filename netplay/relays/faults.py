"""Why a relay is not up, and what a player can do about it."""

from enum import StrEnum

from netplay.trouble import Remedy
from untrusted.text import clean


class Cause(StrEnum):
    NAME = "name"
    UNREACHABLE = "unreachable"
    REFUSAL = "refusal"
    TIMEOUT = "timeout"
    CERTIFICATE = "certificate"
    CERTIFICATE_CHECK = "certificate-check"
    TLS = "tls"
    PROXY = "proxy"
    LOGIN = "login"
    CLOCK = "clock"
    RATE_LIMIT = "rate-limit"
    BLOCKED = "blocked"
    NOT_A_RELAY = "not-a-relay"
    NO_DELIVERY = "no-delivery"
    CLOSED = "closed"
    INSTALL = "install"
    UNEXPLAINED = "unexplained"
    INSECURE = "insecure"


_WORDS_AND_ADVICE: dict[Cause, tuple[str, Remedy | str]] = {
    Cause.NAME: ("name not found", "Check your internet connection and the spelling of the URL."),
    Cause.UNREACHABLE: ("network unreachable", "Check your connection and your firewall."),
    Cause.REFUSAL: ("connection refused", "Check the port. If it is right, the relay is down: use another."),
    Cause.TIMEOUT: ("timed out", "The relay is down, or a firewall blocks it. Try one on port 443."),
    Cause.CERTIFICATE: (
        "certificate not trusted",
        "Use another relay. For one with a certificate of its own, set SSL_CERT_FILE to it.",
    ),
    Cause.CERTIFICATE_CHECK: (
        "the system's certificate check failed",
        "The relay may be sound. Update this computer's system, or play on one network with --lan.",
    ),
    Cause.TLS: ("no secure connection", "Check the port, and whether the relay speaks wss or only ws."),
    Cause.PROXY: (
        "proxy failed",
        "Check HTTPS_PROXY or the system's proxy setting, or add the relay's host to NO_PROXY.",
    ),
    Cause.LOGIN: ("login refused", Remedy.LOG_IN),
    Cause.CLOCK: ("your clock seems wrong", "Set this computer's date and time, or use an MQTT relay."),
    Cause.RATE_LIMIT: ("rate limit reached", "Wait a minute, or use another relay."),
    Cause.BLOCKED: ("blocked by the relay", "It does not carry this game's messages. Use another."),
    Cause.NOT_A_RELAY: ("not a relay", "Check the URL's port and path, and its mqtt+ or nostr+ prefix."),
    Cause.NO_DELIVERY: ("delivers nothing", "It takes messages and passes none on. Use another relay."),
    Cause.CLOSED: ("connection lost", "Try again. If it goes on, check the URL or use another relay."),
    Cause.INSTALL: ("nostr-sdk will not load", "Install Deepdraft again, or use an MQTT relay."),
    Cause.UNEXPLAINED: (
        "could not connect",
        "A browser does not say why. Check your connection and the URL, or use another relay.",
    ),
    Cause.INSECURE: (
        "not allowed from an https page",
        "Use a relay whose URL has wss, or open the page from a file or over plain http.",
    ),
}


class Fault(Exception):
    """Ends one connection. The detail may be a relay's own words, so it is made safe to show."""

    def __init__(self, cause: Cause, detail: str = "", advice: str = "") -> None:
        words, usual_advice = _WORDS_AND_ADVICE[cause]
        self.advice = advice or usual_advice
        detail = clean(detail[:400], 100)
        super().__init__(f"{words} ({detail})" if detail else words)
        self.cause = cause


class LocalFault(Fault):
    """A browser may be keeping the page from a relay on the local network, so another URL would not help."""

    PRIVATE_RELAY = "In Safari, turn off iCloud Private Relay, or try another browser."
    SAME_NETWORK = "Check that you are on the host's network."
    PUBLIC_PAGE = (
        "A browser may keep a page on the web out of your local network. Open the host's own link instead."
    )
