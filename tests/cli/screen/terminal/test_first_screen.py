"""aiohttp is slow to load, so no first screen may wait for it."""

import sys

import pytest

if sys.platform == "win32":
    pytest.skip("Windows has no pseudo-terminals of this kind", allow_module_level=True)

from cli.app import settings
from tools.terminal import Terminal

# An import of aiohttp stands still until the first picture, whose painter notes whether it is loaded.
WATCHED = """
import pathlib, sys, threading
note, painted = pathlib.Path(sys.argv.pop(1)), threading.Event()

class Gate:
    def find_spec(self, name, *_):
        if name == "aiohttp":
            painted.wait()

sys.meta_path.insert(0, Gate())
from cli.main import main
from cli.screen.terminal.painter import Painter

def paint_first(*arguments, paint=Painter.paint):
    Painter.paint = paint
    note.write_text(str("aiohttp" in sys.modules))
    paint(*arguments)
    painted.set()

Painter.paint = paint_first
raise SystemExit(main())
"""


@pytest.mark.parametrize("way", ["menu", "relay", "lan"])
def test_the_first_screen_is_drawn_before_aiohttp_is_imported(way, amqtt, tmp_path):
    settings.change("tips", False)
    arguments, words = {
        "menu": ([], "Learn to Play"),
        "relay": (["host", "--name", "Ann", "--relay", amqtt.url], " join "),
        "lan": (["host", "--name", "Ann", "--lan", "127.0.0.1:0"], " join "),
    }[way]
    with Terminal([sys.executable, "-c", WATCHED, str(tmp_path / "note"), *arguments]) as terminal:
        terminal.wait_for(words)
    assert (tmp_path / "note").read_text() == "False"
