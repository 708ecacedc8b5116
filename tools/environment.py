"""The checkout's own environment, for tools/run.py. Standard library only; it speaks on standard error."""

import os
import re
import shlex
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import BinaryIO

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = PROGRAMS / ("python.exe" if sys.platform == "win32" else "python")
STAMP = VENV / "deepdraft-stamp"

_PIP_INSTALL = (str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--retries=2")
_UNFINISHED = "unfinished"
_FAILED, _INTERRUPTED = 2, 130
_PROGRESS = re.compile(r"(Collecting|Installing) [\w. -]+")
_EXPLANATIONS = {
    "ensurepip|No module named venv": "This Python has no venv module. On Debian: apt install python3-venv",
    "No space left": "The disk is full. Free some space.",
    "Permission denied|Read-only|Access is denied": f"{ROOT} cannot be written to. Copy it somewhere else.",
    "CERTIFICATE_VERIFY_FAILED": "The package index is not trusted. Check the date, or set PIP_CERT.",
    "Retrying|ConnectionError|ProxyError|timed out|from versions: none": (
        "The packages could not be fetched. Check your internet connection, and HTTPS_PROXY if you need one."
    ),
}


class SetUpFailed(Exception):
    """Holds what the failed command printed."""


def main(arguments: Sequence[str]) -> int:
    testing = list(arguments[:1]) == ["test"]
    try:
        prepare("[dev]" if testing else "")
    except (SetUpFailed, OSError) as failure:
        _say(explain(str(failure)))
        return _FAILED
    except KeyboardInterrupt:
        _say("The set-up was interrupted. The same command will do it afresh.")
        return _INTERRUPTED
    if not testing:
        # The game prints commands, such as the one that resumes, as this player would type them.
        os.environ["DEEPDRAFT_COMMAND"] = _as_typed([Path(sys.executable).stem, sys.argv[0]])
        return _become([str(PROGRAMS / "deepdraft"), *arguments])
    os.chdir(ROOT)
    return _become([str(PYTHON), "-m", "pytest", "-n", "auto", *arguments[1:]])


def prepare(extras: str) -> None:
    if not _is_ready(extras):
        with _one_at_a_time():
            if not _is_ready(extras):
                _set_up(extras)


def explain(output: str) -> str:
    known = (words for sign, words in _EXPLANATIONS.items() if re.search(sign, output))
    last_words = [f"  | {line[:200]}" for line in output.strip().splitlines()[-8:]]
    cause = next(known, "The lines above say why.")
    return "\n".join([*last_words, f"The set-up failed. {cause}", "Then run the same command again."])


def _is_ready(extras: str) -> bool:
    return PYTHON.exists() and _stamp() in (_stamp_for(extras), _stamp_for("[dev]"))


def _stamp() -> str:
    return STAMP.read_text(errors="replace") if STAMP.exists() else ""


def _stamp_for(extras: str) -> str:
    """An editable install holds the checkout's path, so a move also calls for a new one."""
    return sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest() + extras


def _set_up(extras: str) -> None:
    _say(f"Setting Deepdraft up in {VENV}. This happens once, and takes about a minute.")
    if _stamp() == _UNFINISHED or not _has_pip():
        _say("  Making the environment")
        _run(sys.executable, "-m", "venv", "--clear", str(VENV))
    before = _stamp()
    STAMP.write_text(_UNFINISHED)
    try:
        _run(*_PIP_INSTALL, "-e", f".{extras}")
    except SetUpFailed as failure:
        if "Installing collected packages" not in str(failure):
            STAMP.write_text(before)
        raise
    STAMP.write_text(_stamp_for(extras))
    _say("Ready.")


def _has_pip() -> bool:
    check = [str(PYTHON), "-c", "import pip, sys; sys.exit(sys.version_info < (3, 11))"]
    return PYTHON.exists() and subprocess.run(check, capture_output=True).returncode == 0


def _run(*command: str) -> None:
    lines = []
    with subprocess.Popen(
        command,
        cwd=ROOT,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    ) as process:
        for line in process.stdout or ():
            lines.append(line)
            if progress := _PROGRESS.match(line.strip()):
                _say(f"  {progress[0].strip()}")
    if process.returncode:
        raise SetUpFailed("".join(lines))


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Two windows may start together. The lock is on this file, which outlives any environment."""
    with Path(__file__).open("rb") as file:
        if not _lock(file):
            _say("Waiting for the set-up in another window...")
            while not _lock(file):
                time.sleep(0.2)
        yield


def _lock(file: BinaryIO) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(1 << 30)  # Past the end, because Windows lets nobody else read locked bytes.
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # A file system with no locks at all must not stop the set-up.
        return not isinstance(error, BlockingIOError | PermissionError)
    return True


def _as_typed(command: list[str]) -> str:
    return subprocess.list2cmdline(command) if sys.platform == "win32" else shlex.join(command)


def _become(command: list[str]) -> int:
    os.environ["PATH"] = os.pathsep.join([str(PROGRAMS), os.environ.get("PATH", "")])
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the game's to answer.
        return subprocess.call(command)
    return os.execv(command[0], command)


def _say(words: str) -> None:
    print(words, file=sys.stderr, flush=True)
