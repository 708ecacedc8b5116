import errno
import json
import os
import sys
from pathlib import Path

import pytest

from cli.arguments import parse
from cli.builder import page_file
from cli.commands import run
from netplay.relays.config import load_relays
from netplay.trouble import Trouble
from tests.cli.asking import asked


def page(**given):
    return run(*asked("page", **given))


def test_the_page_is_written_here_with_my_relays(mirror, capsys, closed_port):
    assert page() == 0
    written, said = Path("deepdraft.html").read_text(), capsys.readouterr().out
    assert "engine/dist/engine.wasm" in written and f"127.0.0.1:{closed_port}" in written
    assert "Downloading engine" in said and str(Path("deepdraft.html").absolute()) in said
    assert "login" not in said


def test_a_terminal_gets_a_bar_for_the_first_download_only(mirror, capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    page()
    assert f"\r[{'#' * 24}] 100%" in capsys.readouterr().out
    page()
    assert "ownload" not in capsys.readouterr().out


def test_json_ends_with_the_file_and_its_size(mirror, capsys):
    page(file=Path("game.html"), json=True, relays=("nostr+ws://127.0.0.1:9",))
    *_, last = map(json.loads, capsys.readouterr().out.splitlines())
    assert last == {
        "event": "page",
        "file": str(Path("game.html").absolute()),
        "bytes": Path("game.html").stat().st_size,
    }
    assert "nostr+ws://127.0.0.1:9" in Path("game.html").read_text()


def test_a_private_login_that_is_asked_for_is_named_before_anything_is_written(mirror, private_login, capsys):
    mirror.files.clear()
    with pytest.raises(Trouble):
        page(logins=True)
    said = capsys.readouterr().out
    assert 'will carry your private login for "club"' in said and "secret" not in said
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    ("flags", "is_carried"), [([], False), (["--no-logins"], False), (["--logins"], True)]
)
@pytest.mark.parametrize("relay", [[], ["--relay", "mqtt+ws://member:secret@127.0.0.1:8/mqtt"]])
def test_it_is_left_out_unless_it_is_asked_for(mirror, private_login, capsys, flags, is_carried, relay):
    run(*parse(["page", *flags, *relay]))
    written = Path("deepdraft.html").read_text()
    assert ("member" in written, "secret" in written) == (is_carried, is_carried)
    assert ("--logins puts it in" in capsys.readouterr().out) is not is_carried


def test_a_login_that_its_operator_publishes_is_not_private(home):
    (home / "relay_config.toml").unlink()
    relays = load_relays()
    assert any(relay.password for relay in relays.relays)
    assert (page_file.login_notice(relays, logins=False), relays.without_private_logins()) == ("", relays)


def test_a_full_disk_leaves_the_earlier_page_whole_and_no_other_file(mirror, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    page()
    earlier = Path("deepdraft.html").read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Trouble, match=r"Cannot write .*No space left"):
        page(relays=("nostr+ws://127.0.0.1:9",))
    assert [path.read_bytes() for path in Path().iterdir()] == [earlier]


@pytest.mark.parametrize(
    ("name", "words"), [("match.ddlog", "is no HTML file"), ("gone/a.html", "no folder")]
)
def test_a_bad_place_is_refused_before_any_download(mirror, name, words):
    Path("match.ddlog").write_text("a match")
    with pytest.raises(Trouble, match=words):
        page(file=Path(name))
    assert (mirror.asked, Path("match.ddlog").read_text()) == ([], "a match")


def test_a_folder_gets_the_usual_name(mirror):
    Path("site").mkdir()
    page(file=Path("site"))
    assert Path("site/deepdraft.html").exists()
