"""What the process needs to know of its terminal before any front end runs."""

import codecs
import errno
import io
import os
import signal
import sys
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TextIO

INTERRUPTED = 130
"""The exit status after Ctrl-C, a signal, or the loss of the terminal."""


def can_draw() -> bool:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    if sys.platform == "win32":
        return _is_windows_console(sys.stdin) and _is_windows_console(sys.stdout)
    return os.environ.get("TERM", "").lower() not in ("dumb", "unknown")


def prepare_output(*, ascii_only: bool) -> None:
    """Makes unencodable characters print as their nearest ASCII, so that no name can make a write fail."""
    sys.stdout, sys.stderr = (stream or _null_stream() for stream in (sys.stdout, sys.stderr))
    codecs.register_error("nearest", _nearest_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="ascii" if ascii_only else None, errors="nearest")


def discard(stream: TextIO) -> None:
    """Sends it to the null device. Python would otherwise retry a failed write at exit."""
    os.dup2(_null_stream().fileno(), stream.fileno())


def flush_or_discard() -> None:
    """A write that failed as Python exits would be complained of, and would change the exit status."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            discard(stream)


def is_attached() -> bool:
    """Whether any standard stream is a terminal. One whose window has closed is a terminal no longer."""
    return any(os.isatty(descriptor) for descriptor in range(3))


def fall_silent() -> None:
    """With the terminal gone, neither another hang-up nor a last write may change the exit status."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    for descriptor in (1, 2):
        os.dup2(_null_stream().fileno(), descriptor)


def is_closed_pipe(error: OSError) -> bool:
    """Windows reports a write to a closed pipe as an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def seems_dark(environment: Mapping[str, str]) -> bool:
    return environment.get("COLORFGBG", "").rpartition(";")[2] not in ("7", "15")


def can_show(text: str) -> bool:
    encoding = sys.stdout.encoding or "ascii"
    return text.encode(encoding, "replace").decode(encoding) == text


def copy(text: str) -> None:
    """Puts the text on this machine's clipboard, if it has one. It may start a program, and so take time."""
    import pyperclip

    with suppress(pyperclip.PyperclipException, OSError, UnicodeError):
        pyperclip.copy(text)


def treat_hang_ups_as_interrupts() -> None:
    """Makes a `kill`, or a closed window on Unix, end the game as Ctrl-C does."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) is not signal.SIG_IGN:
            signal.signal(getattr(signal, name), lambda *_: signal.raise_signal(signal.SIGINT))


@cache
def _null_stream() -> TextIO:
    return Path(os.devnull).open("w")


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    decomposed = unicodedata.normalize("NFKD", error.object[error.start : error.end])
    bare = "".join(character for character in decomposed if not unicodedata.combining(character))
    return bare.encode("ascii", "replace").decode(), error.end


if sys.platform == "win32":

    def _is_windows_console(stream: TextIO) -> bool:
        """Git Bash and the NUL device claim to be terminals, but have no console behind them."""
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
