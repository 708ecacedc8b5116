"""Reads TOML however an editor saved it. Card sets, the relay config and settings all come through here."""

import re
import tomllib
from collections.abc import Iterable
from typing import Any

from untrusted.text import clean

LARGEST_FILE = 256 * 1024
_MOST_PARTS_IN_A_KEY = 16
_DEEPEST_BRACKETS = 64
# An unclosed string runs to the end of its line or of the file, so that nothing is scanned twice.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\[^\n])*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{_MOST_PARTS_IN_A_KEY}}}")


class BadToml(ValueError):
    """The message gives the line and the likely mend; the caller adds the file's name."""


def parse(data: bytes) -> dict[str, Any]:
    """Takes time in proportion to the file's size, which is limited. Raises BadToml."""
    if len(data) > LARGEST_FILE:
        raise BadToml(f"It is over {LARGEST_FILE // 1024} KiB, which is too large. Check the path.")
    text = _decode(data).replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    _check_depth(text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadToml(f"{clean(str(error), 200)}. {_likely_mend(text)}") from None
    except ValueError:
        raise BadToml("A number has thousands of digits. Shorten it.") from None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or else all of them."""
    from difflib import get_close_matches

    choices = list(known)
    nearest = get_close_matches(word.strip().lower()[:40], choices, n=1)
    return f'Did you mean "{nearest[0]}"?' if nearest else f"Choose from: {', '.join(choices)}."


def _check_depth(text: str) -> None:
    """tomllib spends time and memory on the square of a key's parts, and recurses into brackets."""
    bare = _STRING_OR_COMMENT.sub(lambda found: "x" + "\n" * found[0].count("\n"), text)
    depth = 0
    for number, line in enumerate(bare.split("\n"), 1):
        if _LONG_KEY.search(line):
            raise BadToml(f"Line {number} has a key of over {_MOST_PARTS_IN_A_KEY} parts. Shorten it.")
        for bracket in re.findall(r"[][{}]", line):
            depth += 1 if bracket in "[{" else -1
            if depth > _DEEPEST_BRACKETS:
                raise BadToml(f"Line {number} is nested too deeply. Close its brackets, or flatten it.")


def _decode(data: bytes) -> str:
    try:
        return data.decode(encoding(data)).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise BadToml(f"Line {line} is not readable text. Save the file as UTF-8.") from None


def encoding(data: bytes) -> str:
    """The codec that reads the file with its byte order mark, if it has one, and writes it back the same."""
    for codec in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        if data.startswith("\ufeff".encode(codec)):
            return codec
    if 0 in data[:2]:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8"


def _likely_mend(text: str) -> str:
    if any(quote in text for quote in "“”‘’"):
        return 'Replace curly quotes with straight ones (").'
    if text.lstrip().startswith("```"):
        return "Remove the lines of ``` that came with the pasted text."
    if "\xa0" in text:
        return "Replace no-break spaces with ordinary ones."
    return 'Each line should read like key = "text", key = 3 or [[heading]].'
