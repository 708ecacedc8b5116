"""What a command puts out: lines, files, complaints, and its exit status."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO, cast

from cli import terminal
from netplay.trouble import Kind, Trouble, cannot_write

_FAILED_A_CHECK = {Kind.CHEAT, Kind.BAD_LOG, Kind.BUG}
_COULD_NOT_MEET = {Kind.NO_RELAY, Kind.NO_ROOM, Kind.WRONG_CODE, Kind.TAKEN, Kind.VERSION, Kind.TIMEOUT}

_encode = json.JSONEncoder(check_circular=False).encode


def emit(line: object) -> None:
    sys.stdout.write(_encode(line) + "\n")
    sys.stdout.flush()


def print_lines(lines: list[str], *, as_json: bool) -> None:
    if as_json:
        emit({"event": "text", "text": lines})
    else:
        print("\n".join(lines))


def write_new_file(path: Path, text: str) -> None:
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise cannot_write(path, error) from None


def complain(kind: Kind, message: str, *, as_json: bool) -> None:
    if as_json:
        emit({"event": "error", "kind": kind, "message": message})
    else:
        outliving_its_reader(sys.stdout).flush()
        print(message, file=sys.stderr)


def exit_status(trouble: Trouble) -> int:
    return 1 if trouble.kind in _FAILED_A_CHECK else 3 if trouble.kind in _COULD_NOT_MEET else 2


def outliving_its_reader(stream: TextIO) -> TextIO:
    """The stream, but what is written after its reader has left is dropped, and raises nothing."""
    return cast(TextIO, _Outliving(stream))


class _Outliving:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._forgiving():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._forgiving():
            self._stream.flush()

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if not terminal.is_closed_pipe(error):
                raise
            terminal.discard(self._stream)
