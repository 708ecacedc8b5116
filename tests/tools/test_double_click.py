"""The files that start the game on a double-click. `python -m tools.windows` tries Windows' own."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tools.environment import ROOT

with_a_shell = pytest.mark.skipif(sys.platform == "win32", reason="This launcher is for macOS and Linux.")


@pytest.fixture
def double_click(tmp_path):
    """Runs the launcher from elsewhere, where the only Pythons are those in `tmp_path / "bin"`."""
    folder = tmp_path / "José's games"
    (folder / "tools").mkdir(parents=True)
    (folder / "tools" / "run.py").write_text("print('The game starts')")
    launcher = Path(shutil.copy(ROOT / "play-macos.command", folder))
    launcher.write_text(re.sub(r"(?m)^PATH=.*", "", launcher.read_text()))
    (tmp_path / "bin").mkdir()
    for program in ("dirname", "uname"):
        (tmp_path / "bin" / program).symlink_to(shutil.which(program))
    variables = {"PATH": str(tmp_path / "bin"), "PYTHONHOME": "/gone"}
    return lambda: subprocess.run([launcher], cwd="/", env=variables, capture_output=True, text=True)


@with_a_shell
def test_it_passes_over_an_old_python_and_says_what_to_get_if_there_is_no_other(double_click, tmp_path):
    (tmp_path / "bin" / "python3").symlink_to(shutil.which("false"))
    assert "python.org" in double_click().stdout
    (tmp_path / "bin" / "python3.11").symlink_to(Path(sys.executable).resolve())
    assert double_click().stdout == "The game starts\n"


def test_each_has_the_line_ends_that_its_system_needs():
    for_windows = (ROOT / "play-windows.cmd").read_bytes()
    assert for_windows.count(b"\n") == for_windows.count(b"\r\n")
    assert b"\r" not in (ROOT / "play-macos.command").read_bytes()


def test_windows_calls_python_since_it_may_be_a_batch_file():
    lines = (ROOT / "play-windows.cmd").read_text().splitlines()
    assert all(".exe" in line for line in lines if line.startswith('set "LAUNCH='))
    runs = [line for line in lines if "python -" in line]
    assert runs and all(line.startswith("call python ") for line in runs)
