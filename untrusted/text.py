"""Makes text from outside safe to show, and leaves ordinary writing as it is."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

# Controls, format marks (bidi among them), surrogates, and line and paragraph breaks.
_UNSAFE_CATEGORIES = {"Cc", "Cf", "Cs", "Zl", "Zp"}
_UNSPACED_LETTER = "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]"
# The format marks that writing needs: the joiners, the signs that span Arabic, Syriac and Kaithi numbers,
# Mongolian's vowel separator, and the marks that stack hieroglyphs.
_NEEDED = re.compile(
    "[\u200c\u200d\u0600-\u0605\u06dd\u070f\u0890\u0891\u08e2\U000110bd\U000110cd\u180e\U00013430-\U0001343f]"
)
# Those that are needed only here: in a flag such as Scotland's, and between the words of Thai, Lao,
# Burmese and Khmer.
_NEEDED_IN_PLACE = re.compile(
    "(\U0001f3f4[\U000e0030-\U000e0039\U000e0061-\U000e007a]{3,7}\U000e007f"
    f"|(?<={_UNSPACED_LETTER})\u200b(?={_UNSPACED_LETTER}))"
)
_MOST_MARKS_IN_A_LETTER = 8
_LONGEST_QUOTE = 40


def is_safe(character: str) -> bool:
    """It cannot steer a terminal, break a line or turn the text around."""
    return unicodedata.category(character) not in _UNSAFE_CATEGORIES or bool(_NEEDED.match(character))


def clean(text: str, limit: int | None = None) -> str:
    """The text on one line, without what is unsafe. Cleaning it again changes nothing.

    With a `limit` it has at most that many code points, counted once its accents are composed.
    """
    if not text.isprintable():
        text = _without_the_unsafe(text)
    text = text.strip()
    if limit is None or text.isascii():
        return text[:limit].rstrip()
    # Composing lengthens a few letters, and swaps some that names are spelt with, so it must gain something.
    text = text[: (limit + 1) * _MOST_MARKS_IN_A_LETTER]
    text = min(text, unicodedata.normalize("NFC", text), key=len)
    return text if len(text) <= limit else clean(_cut(text, limit), limit)


def quoted(text: str) -> str:
    """Enough of what was typed to know it by, for a complaint."""
    return f'"{clean(text, _LONGEST_QUOTE)}"'


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or else all of them."""
    choices = list(known)
    nearest = get_close_matches(word.strip().lower()[:_LONGEST_QUOTE], choices, n=1)
    return f'Did you mean "{nearest[0]}"?' if nearest else f"Choose from: {', '.join(choices)}."


def _without_the_unsafe(text: str) -> str:
    pieces = _NEEDED_IN_PLACE.split(text.replace("\t", " ").replace("\n", " "))
    pieces[::2] = ["".join(filter(is_safe, piece)) for piece in pieces[::2]]
    text = "".join(pieces)
    return text if _NEEDED.sub("", text).strip() else ""


def _cut(text: str, limit: int) -> str:
    """Between two letters, so that none loses its accent, and no joined emoji becomes another."""
    for end in range(limit, max(limit - _MOST_MARKS_IN_A_LETTER, 0), -1):
        if not (unicodedata.category(text[end]) in ("Mn", "Mc", "Me", "Cf") or text[end - 1] == "\u200d"):
            return text[:end]
    return text[:limit]
