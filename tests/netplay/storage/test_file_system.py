import sys
from types import SimpleNamespace

from netplay.storage import file_system, friends
from tests.netplay.friends import with_friends


def test_on_macos_a_write_is_flushed_from_the_drive_too(tmp_path, monkeypatch):
    asked = []
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda descriptor, command: asked.append(command))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(file_system, "sys", SimpleNamespace(platform="darwin"))
    file_system.FileSystem().create(tmp_path / "log", b"header")
    asked.clear()
    file_system.FileSystem().append(tmp_path / "log", 6, b"step")
    assert asked == [51]


def test_forgetting_a_friend_leaves_no_draft_that_a_killed_game_wrote(home):
    with_friends("Ada", "Bo")
    secret = friends.find(friends.load().book, "Ada").secret
    for draft in ("friends.bin.4242.new", "friends.damaged.4242.new"):
        (home / draft).write_bytes(friends.path().read_bytes())
    friends.forget("Ada")
    assert not [path for path in home.rglob("*") if path.is_file() and secret in path.read_bytes()]
