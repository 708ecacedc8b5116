from pathlib import Path
from types import SimpleNamespace

import pytest

from cli.app.launch import new_game
from cli.app.setup import Setup
from cli.requests import GameSetup, MenuRequest
from cli.web.inside.device import BrowserDevice
from cli.web.inside.files import BrowserFiles
from engine.race import shipped_cards_text
from netplay import replay
from netplay.storage import embedded_log
from netplay.storage.matches import list_matches
from netplay.trouble import Trouble
from tools.visitor import Parsed


def test_a_refused_file_changes_nothing(tmp_path, monkeypatch, home):
    def accept(path):
        new_game(GameSetup("race", cards=path))

    monkeypatch.chdir(tmp_path)
    files, good = BrowserFiles(window=None), shipped_cards_text().encode()
    files.hand("mine.toml", good, accept)
    for name in ("mine.toml", "other.toml"):
        with pytest.raises(Trouble, match=name):
            files.hand(name, b"[[broken", accept)
    assert {path.name: path.read_bytes() for path in (home / "cards").iterdir()} == {"mine.toml": good}


SENT = Path(__file__).parents[3] / "netplay" / "samples" / "format-1"


def test_a_log_that_was_opened_is_kept_once_and_over_no_other(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    race, duel = ((SENT / f"{game}.ddlog").read_bytes() for game in ("race", "duel"))
    files = BrowserFiles(window=None)
    files.hand("sent.ddlog", race, replay.load)
    files.hand("sent (1).ddlog", race, replay.load)
    files.hand("sent.html", embedded_log.element(duel).encode(), replay.load)
    with pytest.raises(Trouble):
        files.hand("sent.ddlog", b"not a log", replay.load)
    kept = {match.log.name: match.log.read_bytes() for match in list_matches()}
    assert kept == {"sent.ddlog": race, "sent-2.ddlog": duel}


@pytest.mark.parametrize("name", ["mine.toml", "mine.txt"])
async def test_a_dropped_card_set_is_taken_for_cards_and_remembered(name, home):
    inputs = {}
    app = BrowserDevice(SimpleNamespace(on=inputs.__setitem__, fail=pytest.fail)).app
    app.show(MenuRequest())

    def shown():
        return Parsed(app.layers[-1].render(is_covered=False)).text

    inputs["dropped"](shipped_cards_text().encode(), name=name)
    assert f"use {name}" in shown()
    inputs["dropped"](b"[[tile]]\nname = ", name=name)
    assert name in shown() and "log" not in shown()
    assert Setup.load().cards == home / "cards" / name
    assert Setup.load().cards.read_bytes() == shipped_cards_text().encode()
