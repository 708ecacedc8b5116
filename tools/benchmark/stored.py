"""Whether the menu and `resume` slow down as matches pile up."""

import os
import shutil
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from cli.app import settings
from netplay.storage import log, matches
from tools.benchmark.bench import DEEPDRAFT, compare
from tools.scripted import Scripted
from tools.terminal import Terminal

_STORED = 5000
_RUNS_PER_ROUND = 3


def measure(rounds: int) -> None:
    scratch = Path(os.environ["DEEPDRAFT_HOME"])
    homes = _home_with(_STORED, scratch / "full"), _home_with(0, scratch / "empty")
    for name, wait in (("The menu", _to_the_menu), ("Resume", _to_my_turn)):
        runs = range(rounds * _RUNS_PER_ROUND)
        pairs = [(_milliseconds(wait, homes[0]), _milliseconds(wait, homes[1])) for _ in runs]
        compare(f"{name}, {_STORED:,} finished matches / none", "ms", pairs, 2)


def _home_with(finished: int, home: Path) -> Path:
    """It has one unfinished match too. That is the oldest, and so the hardest to find."""
    os.environ["DEEPDRAFT_HOME"] = str(home)
    settings.change("tips", False)
    _play("race")
    original = _play("race", "--bot", "random")
    for number in range(finished):
        copy = shutil.copyfile(original, log.matches_folder() / f"{original.stem}-copy-{number}{log.SUFFIX}")
        for _ in ("opened", "left"):
            matches.remember(copy, 0)
    original.unlink()
    shutil.copyfile(home / "matches.jsonl", home / "unplayed.jsonl")
    return home


def _play(*arguments: str) -> Path:
    command = [DEEPDRAFT, "play", *arguments, "--seed", "1", "--json"]
    subprocess.run(command, check=True, capture_output=True, input=b"")
    return next(matches.last_played_first()).log


def _milliseconds(wait: Callable[[], float], home: Path) -> float:
    os.environ["DEEPDRAFT_HOME"] = str(home)
    shutil.copyfile(home / "unplayed.jsonl", home / "matches.jsonl")  # A resume makes its match the latest.
    return 1000 * wait()


def _to_the_menu() -> float:
    with Terminal([DEEPDRAFT]) as terminal:
        began = time.perf_counter()
        terminal.wait_until(lambda: b"Your move" in terminal.written)
        return time.perf_counter() - began


def _to_my_turn() -> float:
    with Scripted("resume", program=[DEEPDRAFT]) as player:
        return float(player.expect("turn")["at"] - player.launched_at)
