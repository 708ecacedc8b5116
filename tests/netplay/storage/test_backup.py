import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from cli.app import backups, settings
from netplay.protocol.format.friend_records import Friend
from netplay.protocol.friends.book import FriendBook
from netplay.replay import verify
from netplay.storage import backup, challenges, frames, friends, log, matches, ongoing
from netplay.trouble import Trouble

SAMPLES = Path(__file__).parents[1] / "samples"
BACKUP = SAMPLES / "backup-1" / "mine.ddbackup"


def files_in(folder):
    return {
        path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"
    }


def test_the_first_format_restores_whole(home):
    backups.restore(backup.read(BACKUP))
    assert [(each.days, each.resumable) for each in matches.list_matches()] == [(3, True), (3, False)]
    assert all(not verify(each.log).fault for each in matches.list_matches())
    assert [friend.name for friend in friends.load().book.friends.values()] == ["Ann"]
    assert settings.load()[0].name == "Bo"
    (kept,) = filter(None, map(challenges.read, challenges.folder().iterdir()))
    assert (kept.friend.name, kept.invitation.days) == ("Ann", 7)


def test_restoring_loses_nothing_here_and_a_second_time_changes_nothing(home):
    shutil.copytree(SAMPLES / "format-2" / "home", home, dirs_exist_ok=True)
    shutil.copy(SAMPLES / "friends-1" / "friends.bin", home)
    settings.change("name", "Cy")
    mine, relays = set(friends.load().book.friends), (home / "relay_config.toml").read_bytes()
    backups.restore(backup.read(BACKUP))
    assert (len(ongoing.list_ongoing()), settings.load()[0].name) == (2, "Cy")
    assert set(friends.load().book.friends) > mine
    assert (home / "relay_config.toml").read_bytes() == relays
    before = files_in(home)
    assert ": 0." in backups.restore(backup.read(BACKUP))
    assert files_in(home) == before


def test_a_backup_of_a_restored_home_holds_the_same_and_overwrites_nothing(home, tmp_path):
    backups.restore(backup.read(BACKUP)), backups.write(again := tmp_path / "again")
    assert {each.log for each in backup.read(again).matches} == {
        each.log for each in backup.read(BACKUP).matches
    }
    with pytest.raises(Trouble, match="Choose another name"):
        backups.write(again)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda data: data[:-1], "damaged or cut short"),
        (lambda data: data[:-15], "damaged or cut short"),
        (lambda data: data[:900] + bytes([data[900] ^ 1]) + data[901:], "damaged or cut short"),
        (lambda data: data[:16] + b"\x02" + data[17:], "later format"),
        (lambda data: b"", "not a Deepdraft backup"),
        (lambda data: data + bytes(100_000), "so it is no backup"),
    ],
)
def test_a_bad_file_is_refused_before_anything_changes(home, tmp_path, monkeypatch, spoil, words):
    monkeypatch.setattr(backup, "LARGEST", 100_000)
    (bad := tmp_path / "bad").write_bytes(spoil(BACKUP.read_bytes()))
    before = files_in(home)
    with pytest.raises(Trouble, match=words):
        backups.restore(backup.read(bad))
    assert files_in(home) == before


def test_a_name_in_a_backup_leads_nowhere_outside_the_home(home, tmp_path):
    names = ["../outside", "cards/../../outside", "/outside", "private/x.key", "cards/mine.toml"]
    (path := tmp_path / "odd").write_bytes(backup.pack(dict.fromkeys(names, b"odd")))
    backups.restore(backup.read(path))
    assert [path for path, content in files_in(home).items() if content == b"odd"] == [home / names[-1]]
    assert not (home.parent / "outside").exists()


def test_two_entries_become_one_friend_with_both_records_and_both_devices(home):
    shutil.copy(SAMPLES / "friends-1" / "friends.bin", home)
    before = friends.load().book
    first, second = (friend.name for friend in before.friends.values())
    friends.merge(first, second)
    book = friends.load().book
    (friend,) = book.friends.values()
    assert (friend.name, set(book.matches)) == (first, set(before.matches))
    assert {each.secret for each in book.devices_of(friend)} == set(before.friends)
    assert friends.parse((SAMPLES / "friends-2" / "friends.bin").read_bytes()) == (book, False)


def test_a_log_of_format_3_verifies():
    verdict = verify(SAMPLES / "format-3" / "duel.ddlog")
    assert (verdict.finished, verdict.days, verdict.result.reason) == (True, 3, "resign")


def test_a_log_that_goes_further_and_fails_its_check_is_kept_beside_mine(home):
    backups.restore(backup.read(BACKUP))
    found, (mine,) = backup.read(BACKUP), ongoing.list_ongoing()
    spoilt = [
        each._replace(log=each.log + frames.framed([log.scan(each.log).records[-1]]))
        for each in found.matches
    ]
    backup.restore(replace(found, matches=spoilt))
    assert (verify(mine.summary.log).fault, len(matches.list_matches())) == (None, 4)


def test_a_friend_from_before_a_restore_is_known_under_both_my_identities():
    book, old, new = FriendBook(), Friend(bytes(32), 0, "Bo"), Friend(b"n" * 32, 1, "Robert")
    book.add(old)
    assert book.devices_of(book.meet(new, old)) == [new._replace(name="Bo"), old]
