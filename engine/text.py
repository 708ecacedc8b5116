"""Makes text from outside safe to show."""

import unicodedata

# Controls, format marks (bidi among them), surrogates, and line and paragraph breaks.
_UNSAFE_CATEGORIES = {"Cc", "Cf", "Cs", "Zl", "Zp"}
_LONGEST_QUOTE = 40


def clean(text: str, limit: int | None = None) -> str:
    """The text on one line, without what could steer a terminal, cut to `limit` characters."""
    if not text.isprintable():
        spaced = (" " if character in "\t\n" else character for character in text)
        text = "".join(c for c in spaced if unicodedata.category(c) not in _UNSAFE_CATEGORIES)
    return text.strip()[:limit].rstrip()


def quoted(text: str) -> str:
    """Enough of what was typed to know it by, for a complaint."""
    return f'"{clean(text, _LONGEST_QUOTE)}"'
