"""The process and its surroundings: a reader that stalls, a terminal that closes, and stray files."""

import asyncio
import io
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cli import entry_point
from cli.app.remedies import AS_COMMANDS
from cli.background_output import BackgroundWriter
from cli.lines import Lines
from netplay.trouble import Remedy
from tools.scripted import PROGRAM

on_unix = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


def test_a_stalled_reader_blocks_no_write_and_later_gets_everything_in_order():
    reading, writing = os.pipe()
    lines = [f"{n}\n".encode() * 200 for n in range(1000)]
    with io.FileIO(writing, "w") as raw, os.fdopen(reading, "rb") as reader:
        writer = BackgroundWriter(raw)
        for line in lines:
            writer.write(line)
        assert reader.read(sum(map(len, lines))) == b"".join(lines)
        writer.drain(None)


def test_a_reader_that_leaves_while_it_is_behind_is_reported():
    reading, writing = os.pipe()
    with io.FileIO(writing, "w") as raw:
        writer = BackgroundWriter(raw)
        writer.write(bytes(1_000_000))
        os.close(reading)
        with pytest.raises(OSError):
            writer.drain(None)


@on_unix
@pytest.mark.parametrize("mode", ["--plain", "--json", "--no-sound"])
def test_closing_the_terminal_exits_with_130(mode):
    import fcntl
    import pty
    import termios

    window, inside = pty.openpty()
    termios.tcsetwinsize(window, (24, 80))
    game = subprocess.Popen(
        [*PROGRAM, "play", "--name", "Ada", "--no-animation", mode],
        **dict.fromkeys(("stdin", "stdout", "stderr"), inside),
        env=os.environ | {"TERM": "xterm"},
        start_new_session=True,
        preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY),
    )
    os.close(inside)
    shown = b""
    while b"Ada" not in shown:
        shown += os.read(window, 4096)
    os.close(window)
    assert game.wait(60) == 130


async def test_a_file_of_moves_ends_on_a_loop_that_never_reports_its_end(tmp_path, monkeypatch):
    """kqueue takes a plain file, and calls it readable only while bytes are left."""
    loop, moves = asyncio.get_running_loop(), tmp_path / "moves.txt"
    moves.write_bytes(b"draft 1\n")

    def add_reader(descriptor, read):
        if os.lseek(descriptor, 0, os.SEEK_CUR) < moves.stat().st_size:
            loop.call_soon(read)

    with moves.open() as file, monkeypatch.context() as patch:
        patch.setattr(loop, "add_reader", add_reader)
        patch.setattr(sys, "stdin", file)
        lines = Lines()
        async with asyncio.timeout(30):
            assert [await lines.read(), await lines.read()] == ["draft 1", None]


def test_the_installed_command_starts_beside_stray_modules_on_pythonpath(tmp_path):
    (tmp_path / "bin").mkdir()
    shutil.copy(entry_point.__file__, tmp_path / "bin" / "_deepdraft.py")
    script = tmp_path / "bin" / "deepdraft"
    root = Path(entry_point.__file__).parents[1]
    script.write_text(
        f"import sys\nsys.path.append({str(root)!r})\nfrom _deepdraft import main\nsys.exit(main())"
    )
    for stray in ("cli", "engine", "msgpack", "argparse"):
        (tmp_path / f"{stray}.py").write_text("1 / 0")
    environment = os.environ | {"PYTHONPATH": f"{os.pathsep}x"}
    done = subprocess.run(
        [sys.executable, script, "matches"], cwd=tmp_path, env=environment, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("named", "on_path", "program", "spelt"),
    [
        ("py tools/run.py", True, "-c", "py tools/run.py"),
        ("", True, "__main__.py", "deepdraft"),
        ("", False, "venv/bin/deepdraft", "venv/bin/deepdraft"),
        ("", False, "__main__.py", "snake -m cli"),
    ],
)
def test_a_hint_names_a_command_that_exists_here(monkeypatch, named, on_path, program, spelt):
    monkeypatch.setenv("DEEPDRAFT_COMMAND", named)
    monkeypatch.setattr(shutil, "which", lambda _: on_path)
    monkeypatch.setattr(sys, "argv", [program])
    monkeypatch.setattr(sys, "executable", "snake")
    assert AS_COMMANDS.advise(Remedy.REPLAY) == f"`{spelt} replay` shows it."
