"""Rewords messages that were written for a terminal, since a page has neither commands nor paths."""

import re

_CARRIED = "These relays came with this page. For others, follow a link that names them."
_MENDS = {
    re.compile(pattern): mend
    for pattern, mend in {
        r"These are the default relays\. To use others, copy \S+ to \S+\.": _CARRIED,
        r"These relays are listed in \S+\.": _CARRIED,
        r"were given with --relay": "were named in the invitation",
        r"Set its username = .* or put them in the URL\.": "Try again, and type its login when asked.",
        r"`deepdraft doctor`": "Check the Relays, under Play with a Friend,",
        r"`deepdraft host --lan` serves its own": "a friend who hosts from a terminal can serve one",
        r"`deepdraft (matches|replay)`": "Replays, on the menu,",
        r"`deepdraft cards FILE`": "Write Out the Cards, under Rules,",
        r" ?[^.\n]*`deepdraft [^`]*`[^.\n]*\.?": "",
        r"/deepdraft/(\w+/)?": "",
    }.items()
}


def for_a_page(message: str) -> str:
    for pattern, mend in _MENDS.items():
        message = pattern.sub(mend, message)
    return message
