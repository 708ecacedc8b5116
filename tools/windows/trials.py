"""What a friend on Windows does: double-clicks, and plays against Linux through a crash."""

import shutil
import subprocess
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.environment import ROOT
from tools.scripted import Line, Scripted, story_of, verdict_on
from tools.servers import Amqtt
from tools.windows.wine import Wine, linux_path, windows_path

_LAUNCHER = "play-windows.cmd"
_KILLED_AFTER = 12


class Failed(Exception):
    pass


def play_against_linux(wine: Wine) -> str:
    with TemporaryDirectory() as scratch, Amqtt() as broker:
        linux = {"DEEPDRAFT_HOME": f"{scratch}/linux"}
        windows = wine.variables() | {"DEEPDRAFT_HOME": windows_path(Path(scratch, "José"))}
        relay = ("--relay", broker.url)
        # Windows' Python does not start under Wine if its standard error is a plain file.
        on_windows = partial(
            Scripted, program=(*wine.python, "-m", "cli"), environment=windows, stderr=subprocess.DEVNULL
        )
        with Scripted("host", *relay, "--bot", "random", environment=linux) as host:
            with on_windows("join", host.code, *relay, choose=_until_the_kill) as first:
                first.expect("step", n=_KILLED_AFTER)
            with on_windows("resume", "--bot", "random") as second:
                statuses = second.wait(), host.wait()
        log = linux_path(second.expect("start")["log"])
        if any(statuses) or story_of(host)[-1] != story_of(second)[-1]:
            raise Failed(f"The match ended with the statuses {statuses}, and {story_of(second)[-1:]}.")
        if log.read_bytes() != host.log.read_bytes() or not verdict_on(log)["finished"]:
            raise Failed("The two logs differ, or do not verify.")
        return f"Windows was killed, resumed, and ended {len(host.all('step'))} steps with Linux's log."


def double_click(wine: Wine) -> str:
    """The launcher as Explorer runs it, with Python and without, on a copy whose run.py only answers."""
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "José's games (1)")
        (folder / "tools").mkdir(parents=True)
        launcher = Path(shutil.copy(ROOT / _LAUNCHER, folder))
        _expect(wine.variables(), launcher, "Extract All")
        (folder / "tools" / "run.py").write_text("print('The game starts')")
        _expect(wine.variables(), launcher, "The game starts")
        _expect(wine.variables(python_on_path=False), launcher, "python.org")
        (folder / "python.bat").write_text("@echo A batch file got %*\n@exit /b 0")  # As pyenv-win has.
        only_that = wine.variables(python_on_path=False) | {"WINEPATH": windows_path(folder)}
        _expect(only_that, launcher, "A batch file got -E")  # Wine does not expand a call's line twice.
    return "A double-click starts the game, and says what is missing when it cannot."


def _until_the_kill(turn: Line) -> str | None:
    return str(turn["legal"][0]) if turn["n"] <= _KILLED_AFTER else None


def _expect(variables: dict[str, str], launcher: Path, words: str) -> None:
    command = ["wine", "cmd", "/c", "call", windows_path(launcher)]
    done = subprocess.run(command, env=variables, input=b"\r\n", capture_output=True, timeout=300)
    if words not in (said := (done.stdout + done.stderr).decode(errors="replace")):
        raise Failed(f"{_LAUNCHER} should have said {words!r}, and said:\n{said}")
