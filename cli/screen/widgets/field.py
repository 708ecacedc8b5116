"""One line of text to type into."""

import re
import unicodedata

from cli.screen.draw.canvas import Region
from cli.screen.draw.text import width
from untrusted.text import clean, is_safe

_LAST_WORD = re.compile(r"[^ /\\]*[ /\\]*\Z")


class Field:
    def __init__(self, limit: int, text: str = "") -> None:
        self.limit = limit
        self.set(text)

    def set(self, text: str) -> None:
        self.text = text[: self.limit]
        self._caret = len(self.text)

    def press(self, key: str) -> None:
        before, after = self.text[: self._caret], self.text[self._caret :]
        back, on = self._caret - len(_clusters(before)[-1]), self._caret + len(_clusters(after)[0])
        moves = {"left": back, "right": on, "home": 0, "end": len(self.text)}
        cuts = {"backspace": (back, self._caret), "delete": (self._caret, on), "c-u": (0, len(self.text))}
        cuts["c-w"] = (len(_LAST_WORD.sub("", before)), self._caret)
        if key in moves:
            self._caret = moves[key]
        elif key in cuts:
            self._caret, end = cuts[key]
            self.text = self.text[: self._caret] + self.text[end:]
        elif key == "space" or (len(key) == 1 and is_safe(key)):
            self._insert(" " if key == "space" else key)

    def paste(self, text: str) -> None:
        self._insert(clean(text.replace("\r", "\n")))

    def draw(self, region: Region) -> None:
        before, after = self.text[: self._caret], self.text[self._caret :] or " "
        row = region.fill("raised").inset(1)
        under = _clusters(after)[0]
        hidden = max(0, width(before) + width(under) - row.width)
        row.write(-hidden, 0, [(before, "strong"), (under, "cursor"), (after[len(under) :], "strong")])

    def _insert(self, typed: str) -> None:
        """Accents are composed first, so that they count once against the limit."""
        before, after = self.text[: self._caret], self.text[self._caret :]
        before = unicodedata.normalize("NFC", before + typed)[: self.limit - len(after)]
        self.text, self._caret = before + after, len(before)


def _clusters(text: str) -> list[str]:
    """What the eye takes for characters: a letter with its marks, or emoji that are joined. Never empty."""
    found = [""]
    for character in text:
        if found[-1] and width(character) and not (found[-1][-1] == "\u200d" and width(character) == 2):
            found.append("")
        found[-1] += character
    return found
