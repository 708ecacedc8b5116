"""Reads the files that players edit: card sets, the list of relays and the settings."""

import codecs
import io
import re
import tomllib
from typing import Any

from untrusted.text import clean

LARGEST_FILE = 256 * 1024
_MOST_PARTS_IN_A_KEY = 32
_KEY_PART = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+(?:{_KEY_PART})[ \t]*+){{{_MOST_PARTS_IN_A_KEY}}}")


class BadToml(ValueError):
    """The message gives the line and the likely mend; the caller adds the file's name."""


def decode(data: bytes) -> str:
    """UTF-8, or the UTF-16 with a byte-order mark that Notepad and PowerShell write. Raises BadToml."""
    if len(data) > LARGEST_FILE:
        raise BadToml(f"It is over {LARGEST_FILE // 1024} KiB, which is too large. Check the path.")
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding).read()
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise BadToml(f"Line {line} is not readable text. Save the file as UTF-8.") from None


def parse(text: str) -> dict[str, Any]:
    """Raises BadToml."""
    if _LONG_KEY.search(text):  # tomllib would spend memory on the square of its parts.
        raise BadToml(f"A key has over {_MOST_PARTS_IN_A_KEY} parts. Shorten it.")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause = "It is nested too deeply" if isinstance(error, RecursionError) else clean(str(error), 200)
        raise BadToml(f"{cause}. {_likely_mend(text)}") from None


def _likely_mend(text: str) -> str:
    if "\0" in text:
        return "Save the file as UTF-8."
    if any(quote in text for quote in "“”‘’"):
        return 'Replace curly quotes with straight ones (").'
    if text.lstrip().startswith("```"):
        return "Remove the lines of ``` that came with the pasted text."
    if "\xa0" in text:
        return "Replace no-break spaces with ordinary ones."
    return 'Each line should read like key = "text", key = 3 or [[heading]].'
