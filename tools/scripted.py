"""A real `deepdraft --json` process, driven as an outside script would. For tests, trials and benchmarks."""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, TypeAlias

Line: TypeAlias = dict[str, Any]

PROGRAM = (sys.executable, "-m", "cli")
PATIENCE = 90.0


class Stalled(Exception):
    pass


class Scripted:
    """`lines` holds all that it has printed, each with the time of its arrival under "at"."""

    def __init__(
        self,
        *arguments: object,
        program: Sequence[str] = PROGRAM,
        environment: Mapping[str, str] | None = None,
        choose: Callable[[Line], str | None] = lambda turn: None,
        stderr: int | None = None,
    ) -> None:
        self.lines: list[Line] = []
        self.choose = choose
        self._changed = threading.Condition()
        self._has_ended = False
        self.launched_at = time.perf_counter()
        self.process = subprocess.Popen(
            [*program, *map(str, arguments), "--json"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            env={**os.environ, **(environment or {})},
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    @property
    def code(self) -> str:
        return str(self.expect("code")["code"])

    @property
    def log(self) -> Path:
        return Path(self.expect("start")["log"])

    def all(self, event: str, **fields: object) -> list[Line]:
        return [line for line in self.lines if ({"event": event} | fields).items() <= line.items()]

    def expect(self, event: str, *, since: int = 0, **fields: object) -> Line:
        """The first such line from index `since` on, once it has come."""
        wanted = ({"event": event} | fields).items()
        with self._changed:
            while True:
                if found := next((line for line in self.lines[since:] if wanted <= line.items()), None):
                    return found
                since = max(since, len(self.lines))
                if self._has_ended or not self._changed.wait(PATIENCE):
                    raise self._stalled(f"No {dict(wanted)} came.")

    def send(self, line: str) -> None:
        assert self.process.stdin
        with suppress(OSError, ValueError):
            self.process.stdin.write(f"{line}\n".encode())
            self.process.stdin.flush()

    def play_on(self, choose: Callable[[Line], str | None]) -> None:
        """Answers the open turn, if there is one, and all later ones."""
        with self._changed:
            self.choose = choose
            latest = next((line for line in reversed(self.lines) if line["event"] in ("turn", "step")), None)
            if latest:
                self._answer(latest)

    def end_input(self) -> None:
        assert self.process.stdin
        with suppress(OSError):
            self.process.stdin.close()

    def wait(self) -> int:
        try:
            status = self.process.wait(PATIENCE)
        except subprocess.TimeoutExpired as error:
            raise self._stalled(f"{error}.") from None
        self._reader.join()
        return status

    def kill(self) -> None:
        self.process.kill()
        self.wait()
        self.end_input()

    def _stalled(self, symptom: str) -> Stalled:
        return Stalled(f"{symptom} The last lines: {str(self.lines[-3:])[-900:]}")

    def _read(self) -> None:
        assert self.process.stdout
        try:
            for raw in self.process.stdout:
                arrived = time.perf_counter()
                if raw.endswith(b"\n"):
                    self._take(json.loads(raw) | {"at": arrived})
        finally:
            self.process.stdout.close()
            with self._changed:
                self._has_ended = True
                self._changed.notify_all()

    def _take(self, line: Line) -> None:
        with self._changed:
            self.lines.append(line)
            self._answer(line)
            self._changed.notify_all()

    def _answer(self, line: Line) -> None:
        if line.get("event") == "turn" and (action := self.choose(line)):
            self.send(action)


def story_of(player: Scripted) -> list[Line]:
    """The step and end lines, which must be alike wherever a match is seen."""
    told = (line for line in player.lines if line["event"] in ("step", "end"))
    return [{key: value for key, value in line.items() if key != "at"} for line in told]


def verdict_on(log: Path, program: Sequence[str] = PROGRAM) -> Line:
    checked = subprocess.run([*program, "verify", str(log), "--json"], stdout=subprocess.PIPE, check=False)
    return dict(json.loads(checked.stdout))
