"""The one place where what a terminal sends becomes keys, clicks and pastes. It does no I/O.

A terminal writes most keys as a sequence that begins with ESC, and a slow link may cut one anywhere. The
decoder guarantees that no part of a sequence is ever taken for a key: one that it does not know is dropped
whole, and one that is unfinished is kept until its end comes or `_PIECE_SECONDS` pass in silence.

A cut just after the ESC looks like the Escape key, which must not be slow. So Escape is reported after
`_ESCAPE_SECONDS`, and if the rest of a sequence follows after all, `NotEscape` takes it back.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from untrusted.text import is_safe

_ESCAPE_SECONDS, _PIECE_SECONDS, _PASTE_SECONDS = 0.08, 2.0, 5.0
_LONGEST_PASTE = 64 * 1024
"""The rest of a longer paste is dropped."""
_LONGEST_SEQUENCE = 64


@dataclass(frozen=True, slots=True)
class Key:
    name: str


@dataclass(frozen=True, slots=True)
class Click:
    x: int
    y: int


@dataclass(frozen=True, slots=True)
class Wheel:
    by: int


@dataclass(frozen=True, slots=True)
class Paste:
    text: str


@dataclass(frozen=True, slots=True)
class CursorReport:
    x: int
    y: int


@dataclass(frozen=True, slots=True)
class NotEscape:
    """The last Escape was the start of a sequence."""


Input: TypeAlias = Key | Click | Wheel | Paste | CursorReport | NotEscape

_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_NUMBERED = {1: "home", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end"}
_KEYPAD = dict(zip("pqrstuvwxyjklmnoX", "0123456789*+,-./=", strict=True)) | {"M": "enter"}
_KEYS = {
    **dict.fromkeys(("\r", "\n", "\r\n"), "enter"),
    **dict.fromkeys(("\x7f", "\b"), "backspace"),
    **dict.fromkeys(("\x17", "\x1b\x7f", "\x1b\b"), "c-w"),
    **{chr(ord(letter) % 32): f"c-{letter}" for letter in "cluz"},
    **{f"\x1b{start}{final}": name for start in "[O" for final, name in _ARROWS.items()},
    **{f"\x1b[{number}~": name for number, name in _NUMBERED.items()},
    **{f"\x1bO{final}": name for final, name in _KEYPAD.items()},
    "\x1b[Z": "s-tab",
    "\x1b": "escape",
    "\t": "tab",
    " ": "space",
}
_PASTE_BEGINS, _PASTE_ENDS = "\x1b[200~", "\x1b[201~"

# Every ending is optional, so a control character cuts a sequence short and Ctrl-C always gets through.
_CSI = r"(?:\x1b{1,2}\[|[\x9b\udc9b])"
_STRING = r"\x1b[\]PX^_][^\x00-\x1f]*"
_TOKEN = re.compile(
    rf"""{_CSI} (?: M[^\x00-\x1f]{{0,3}}           # a click, in the oldest encoding
                  | \[[A-Z]?                       # a function key on the Linux console
                  | [0-9]+\$                       # a shifted key in rxvt
                  | [ -?]*[@-~]? )
      | \x1b{{1,2}}[NO][0-9;]*[ -~]?               # the keypad, arrows and function keys
      | {_STRING}(?:\x07|\x1b\\)?                  # a terminal's answer
      | \x1b[ -/]+[0-~]?
      | \x1b[^\x1b\x03]                            # Alt and a key
      | \r\n | .""",
    re.VERBOSE | re.DOTALL,
)
_UNFINISHED = re.compile(
    rf"\x1b{{1,2}}(?:[NO][0-9;]*)?|{_CSI}(?:M[^\x00-\x1f]{{0,2}}|\[|(?![0-9]+\$)[ -?]*)|{_STRING}\x1b?"
    r"|\x1b[ -/]+"
)
_LIKELY_A_KEY = re.compile(r"\x1b+|\x1b[ -/]")
_REST_OF_A_SEQUENCE = re.compile(r"[\[\]O\x7f]|[NPX^_].")
_MOUSE = re.compile(r"\x1b\[(<?)([0-9]{1,3});([0-9]{1,4});([0-9]{1,4})M")
_CURSOR_REPORT = re.compile(r"\x1b\[([0-9]{1,4});([0-9]{1,4})R")
_OLD_MOUSE_OFFSET = 32


class Decoder:
    """Give `feed` what is read, and call `expire` when `deadline` has passed with nothing more."""

    def __init__(self) -> None:
        self._held = ""
        self._paste: str | None = None
        self._heard = 0.0
        self._escape_is_in_doubt = False

    @property
    def deadline(self) -> float | None:
        if self._paste is not None:
            return self._heard + _PASTE_SECONDS
        if self._held:
            return self._heard + (_ESCAPE_SECONDS if _LIKELY_A_KEY.fullmatch(self._held) else _PIECE_SECONDS)
        return None

    def feed(self, text: str, now: float) -> list[Input]:
        """Bytes that are not text come as the surrogates of Python's "surrogateescape"."""
        found: list[Input] = []
        is_recent = self._escape_is_in_doubt and now < self._heard + _PIECE_SECONDS
        if is_recent and _REST_OF_A_SEQUENCE.match(text):
            found, self._held = [NotEscape()], "\x1b"
        self._heard, self._escape_is_in_doubt = now, False
        text, self._held = self._held + text, ""
        return [*found, *self._decode(text)]

    def expire(self) -> list[Input]:
        held, paste, self._held, self._paste = self._held, self._paste, "", None
        if paste is not None:
            return [Paste(paste)]
        self._escape_is_in_doubt = set(held) == {"\x1b"}
        return [Key("escape")] * len(held) if self._escape_is_in_doubt else []

    def _decode(self, text: str) -> Iterator[Input]:
        at = 0
        while at < len(text):
            if self._paste is not None:
                at, is_whole = self._take_paste(text, at)
                if is_whole:
                    yield from self.expire()
            elif _UNFINISHED.fullmatch(text, at):
                self._held = _shortened(text[at:])
                return
            else:
                token = _TOKEN.match(text, at)
                assert token
                at = token.end()
                if token[0] == _PASTE_BEGINS:
                    self._paste = ""
                elif meaning := _meaning(token[0]):
                    yield meaning

    def _take_paste(self, text: str, at: int) -> tuple[int, bool]:
        """Where the paste ends in the text, and whether that is its true end."""
        pasted, mark, _ = text[at:].partition(_PASTE_ENDS)
        after = at + len(pasted) + len(mark)
        if not mark and (cut := pasted.rfind("\x1b")) >= 0 and _PASTE_ENDS.startswith(pasted[cut:]):
            pasted, self._held = pasted[:cut], pasted[cut:]
        self._paste = f"{self._paste}{pasted}"[:_LONGEST_PASTE]
        return after, bool(mark)


def _shortened(unfinished: str) -> str:
    """So long a sequence is none that we know, and only its two ends say where it stops."""
    return unfinished[:_LONGEST_SEQUENCE] + unfinished[_LONGEST_SEQUENCE:][-1:]


def _meaning(token: str) -> Input | None:
    if token in _KEYS:
        return Key(_KEYS[token])
    if len(token) == 1:
        return Key(token) if is_safe(token) else None
    if report := _CURSOR_REPORT.fullmatch(token):
        return CursorReport(int(report[2]) - 1, int(report[1]) - 1)
    if mouse := _MOUSE.fullmatch(token):
        return _mouse(int(mouse[2]) - (0 if mouse[1] else _OLD_MOUSE_OFFSET), int(mouse[3]), int(mouse[4]))
    if token.startswith("\x1b[M") and len(token) == 6:
        return _mouse(*(ord(character) % 256 - _OLD_MOUSE_OFFSET for character in token[3:]))
    return None


def _mouse(button: int, column: int, row: int) -> Input | None:
    """Only the wheel and a plain left click mean anything."""
    meanings: dict[int, Input] = {0: Click(column - 1, row - 1), 64: Wheel(-1), 65: Wheel(1)}
    return meanings.get(button)
