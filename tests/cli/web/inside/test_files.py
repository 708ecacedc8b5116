from pathlib import Path

import pytest

from cli.app.launch import new_game
from cli.requests import GameSetup
from cli.web.inside.device import BrowserFiles
from engine.race import shipped_cards_text
from netplay.trouble import Trouble


def test_a_refused_file_changes_nothing(tmp_path, monkeypatch):
    def accept(path):
        new_game(GameSetup("race", cards=path))

    monkeypatch.chdir(tmp_path)
    files, good = BrowserFiles(window=None), shipped_cards_text().encode()
    files.hand("mine.toml", good, accept)
    for name in ("mine.toml", "other.toml"):
        with pytest.raises(Trouble, match=name):
            files.hand(name, b"[[broken", accept)
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {"mine.toml": good}
