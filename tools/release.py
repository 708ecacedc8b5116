"""The releases, unpacked from git's history, as programs that can be run beside this checkout."""

import io
import subprocess
import sys
import zipfile
from pathlib import Path

from tools.environment import ROOT

COMMITS = ("792bb5d", "8dee07d")
"""The oldest first."""

_START = (
    "import runpy, sys; sys.path.insert(0, sys.argv.pop(1)); runpy.run_module('cli', run_name='__main__')"
)


class NoRelease(Exception):
    """This copy has no git history to take a release from."""


def unpack(commit: str, folder: Path) -> tuple[str, ...]:
    """Writes the release into the folder, and returns the command that starts it with this Python."""
    command = ["git", "-C", str(ROOT), "archive", "--format=zip", commit, ":!tests", ":!docs", ":!tools"]
    try:
        archive = subprocess.run(command, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError) as error:
        raise NoRelease(f"The release, commit {commit}, needs git and a clone with its history.") from error
    with zipfile.ZipFile(io.BytesIO(archive)) as files:
        files.extractall(folder)
    return (sys.executable, "-c", _START, str(folder))
