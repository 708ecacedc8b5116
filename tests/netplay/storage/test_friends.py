import errno
import os
import shutil
import stat
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from netplay.events import Tally
from netplay.protocol.core.effects import RememberFriend
from netplay.protocol.format import limits
from netplay.protocol.friends.book import tally
from netplay.storage import friends
from netplay.storage.disk import disk
from netplay.storage.private import ResumeOptions
from netplay.storage.store import Store
from netplay.trouble import Trouble
from tests.netplay.friends import friend, match_with, with_friends

SAMPLE = Path(__file__).parents[1] / "samples" / "friends-1" / "friends.bin"


def names():
    return [each.name for each in friends.load().book.friends.values()]


def test_the_sample_of_format_1_opens_whole(home):
    shutil.copy(SAMPLE, home)
    book, complaint = friends.load()
    assert (complaint, names(), len(book.identity)) == (None, ["Bo", "Bo 2"], 32)
    assert [tally(book.matches_with(each)) for each in book.friends.values()] == [
        Tally(wins=1),
        Tally(wins=1),
    ]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_the_file_is_private_when_made_and_when_changed():
    friends.load_for_play(remember=True)
    assert stat.S_IMODE(friends.path().stat().st_mode) == 0o600
    friends.path().chmod(0o644)
    with_friends("Ada")
    assert stat.S_IMODE(friends.path().stat().st_mode) == 0o600


@pytest.mark.parametrize("failing", ["write", "fsync", "replace"])
def test_a_write_that_stops_half_way_leaves_the_old_file(monkeypatch, home, failing):
    with_friends("Ada")
    before, write = friends.path().read_bytes(), os.write

    def stop(first, *rest):
        if failing == "write":
            write(first, rest[0][:30])
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as disk, pytest.raises(Trouble, match=r"Cannot save your friends.*No space"):
        disk.setattr(os, failing, stop)
        friends.rename("Ada", "Bea")
    assert (friends.path().read_bytes(), list(home.glob("*.new"))) == (before, [])


def test_damage_at_any_byte_costs_nothing_and_is_told():
    with_friends("Ada", "Bo", "Cy")
    whole, before = friends.path().read_bytes(), friends.load().book
    places = set(range(len(whole))) - {len(friends.MAGIC) - 1}
    for damaged in [b"", *(whole[:at] + bytes([whole[at] ^ 0x41]) + whole[at + 1 :] for at in places)]:
        friends.path().write_bytes(damaged)
        book, complaint = friends.load()
        assert (book, "last good copy" in complaint) == (before, True)


def test_with_no_copy_what_comes_before_the_damage_is_kept():
    friends.path().write_bytes(SAMPLE.read_bytes()[:-5])
    assert (names(), "may be missing" in friends.load().complaint) == (["Bo", "Bo 2"], True)


def test_a_busy_file_is_not_waited_for_and_is_saved_later(home, monkeypatch):
    with_friends("Ada")
    monkeypatch.setattr("time.sleep", lambda _: pytest.fail("it slept"))
    store, lock = Store(ResumeOptions()), home / "private" / "book.lock"
    store.log_path = home / "a.ddlog"
    assert disk().lock(lock)
    store.save(RememberFriend(match_with("Bo"), friend("Bo"), True))
    disk().unlock(lock)
    assert (names(), store.complaints) == (["Ada"], [])
    store.close()
    assert names() == ["Ada", "Bo"]


def test_play_mends_a_damaged_file_keeps_a_copy_and_forgetting_erases_the_copy_too():
    with_friends("Ada", "Bo")
    damaged = friends.path().read_bytes()[:-5]
    friends.path().write_bytes(damaged)
    assert "is damaged" in friends.load_for_play(remember=True).complaint
    assert (friends.load().complaint, names()) == (None, ["Ada", "Bo"])
    assert friends.path().with_suffix(".damaged").read_bytes() == damaged
    friends.forget("ada")
    assert not any(
        friend("Ada").secret in path.read_bytes() for path in friends.path().parent.glob("friends*")
    )


@pytest.mark.parametrize(
    ("fault", "words"), [("newer", "newer Deepdraft"), ("huge", "too large"), ("folder", "not a file")]
)
def test_a_file_that_is_not_ours_to_mend_is_left_alone(fault, words):
    newer = friends.MAGIC[:-1] + b"\x03" + SAMPLE.read_bytes()[len(friends.MAGIC) :]
    content = {"newer": newer, "huge": bytes(limits.FRIENDS_BYTES + 1)}.get(fault)
    friends.path().write_bytes(content) if content else friends.path().mkdir()
    book, complaint = friends.load_for_play(remember=True)
    assert (book.identity, words in complaint) == (None, True)
    assert friends.path().read_bytes() == content if content else friends.path().is_dir()


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.integers(0, 600), st.integers(0, 200), st.binary(max_size=60))
def test_any_bytes_parse_to_a_book_or_a_refusal(at, cut, junk):
    whole = SAMPLE.read_bytes()
    try:
        book, _ = friends.parse(whole[:at] + junk + whole[at + cut :])
    except Trouble as refusal:
        assert "newer" in refusal.message
    else:
        assert {match.friend for match in book.matches.values()} <= book.friends.keys()


def test_renaming_ignores_case_and_refuses_a_taken_or_empty_name():
    with_friends("Zoë", "Bo")
    assert friends.rename("ZOE\u0308", " Zed\x1b ") == "Zed"
    for name, new_name, words in [
        ("zed", "bo", "already have"),
        ("zed", "", "empty"),
        ("Cy", "Di", "are: Bo, Zed"),
    ]:
        with pytest.raises(Trouble, match=words):
            friends.rename(name, new_name)
    assert (friends.rename("bo", "BO"), names()) == ("BO", ["Zed", "BO"])


def test_a_result_does_not_bring_back_a_friend_who_was_forgotten_meanwhile():
    with_friends("Ada")
    friends.forget("Ada")
    friends.remember([RememberFriend(match_with("Ada"), friend("Ada"), False)])
    assert (names(), friends.load().book.matches) == ([], {})


def test_a_long_name_that_is_taken_still_fits_with_its_number():
    long = "A" * limits.NAME_CHARACTERS
    with_friends(long, long.lower())
    assert names() == [long, "a" * 18 + " 2"]
