import asyncio
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

import engine
from netplay import openings, replay
from netplay.events import TurnCame
from netplay.storage import frames, log, private
from netplay.storage import home as home_module
from netplay.storage.matches import last_played_first, latest_log, list_matches
from netplay.trouble import Kind, Remedy, Trouble
from tests.netplay.matches import events_of, hashes, played


def resumed(path, **how):
    return asyncio.run(events_of(openings.resume(path), **how))


def latest_resumable():
    return resumed(None, until=TurnCame)[0].log


def start_of_last_record(data):
    return len(data) - len(frames.framed(log.scan(data).records[-1:]))


@pytest.mark.parametrize("game", ["race", "duel", "labyrinth"])
def test_a_resumed_game_goes_exactly_as_the_unbroken_one(game):
    assert hashes(resumed(played(game, steps=3))) == hashes(replay.load(played(game)).steps)


@pytest.mark.slow
def test_a_log_cut_at_any_byte_of_its_last_record_resumes_from_the_last_whole_step():
    path = played("labyrinth", steps=2)
    whole = path.read_bytes()
    for length in range(start_of_last_record(whole), len(whole)):
        path.write_bytes(whole[:length])
        assert resumed(path, until=TurnCame)[-1].n == 1
    resumed(path, steps=2)
    assert path.read_bytes() == whole


@pytest.mark.parametrize("tail", [bytes(300), b"left-over bytes of another file"])
def test_what_a_crash_leaves_after_the_last_record_is_cut_off(tail):
    path = played(steps=5)
    path.write_bytes(path.read_bytes() + tail)
    resumed(path)
    assert replay.verify(path).finished


def test_damage_elsewhere_is_reported_and_the_file_left_alone():
    path = played(steps=9)
    damaged = bytearray(path.read_bytes())
    damaged[start_of_last_record(bytes(damaged)) - 5] ^= 1
    path.write_bytes(damaged)
    with pytest.raises(Trouble, match="Step 7 is damaged") as refusal:
        openings.resume(path)
    assert refusal.value.kind is Kind.BAD_LOG
    assert path.read_bytes() == damaged
    assert refusal.value.remedies == (Remedy.REPLAY_THE_START,), "a game on one machine has no second copy"


def test_a_damaged_private_file_is_named():
    path = played(steps=3)
    (keys,) = private.all_paths()
    keys.write_bytes(keys.read_bytes()[:40])
    with pytest.raises(Trouble, match=keys.name):
        openings.resume(path)


def test_a_private_file_is_read_whatever_else_has_been_imported():
    (keys,) = Path(__file__).parents[1].glob("samples/protocol-2/home/private/*.key")
    reading = f"from netplay.storage.private import Path, read; print(len(read(Path({str(keys)!r})).pending))"
    assert subprocess.check_output([sys.executable, "-c", reading], text=True).split() == ["17"]


def test_a_log_holds_no_secret():
    path = played(steps=30)
    secrets = private.read(*private.all_paths()).secrets
    assert not any(secret in path.read_bytes() for secret in secrets.key_seeds + secrets.chain_secrets)


def test_resume_takes_the_latest_unfinished_match_and_says_when_there_is_none():
    finished = played()
    for path in (None, finished):
        with pytest.raises(Trouble, match=r"no unfinished match|match is over"):
            openings.resume(path)
    played(steps=2)
    latest = played(steps=2)
    played()
    assert latest_resumable() == latest


def test_the_latest_match_is_the_one_last_played_whatever_the_date_was(monkeypatch):
    next_year = time.time() + 365 * 86400
    with monkeypatch.context() as wrong_date:
        wrong_date.setattr(time, "time", lambda: next_year)
        earlier = played(steps=2)
    os.utime(earlier, (next_year, next_year))
    later = played(steps=2)
    assert [match.log for match in list_matches()] == [later, earlier]
    assert latest_log() == latest_resumable() == later
    resumed(earlier, steps=3)
    assert latest_log() == latest_resumable() == earlier


def test_resume_says_when_the_only_unfinished_match_has_lost_its_log():
    path = played(steps=2)
    path.unlink()
    with pytest.raises(Trouble, match=f"{path.name} has been moved or deleted") as refusal:
        openings.resume(None)
    assert refusal.value.remedies == (Remedy.RESUME_MOVED_LOG,)


def test_an_older_copy_of_the_log_takes_no_step_back(tmp_path):
    path = played(steps=2)
    older = shutil.copy(path, tmp_path / "older.ddlog")
    resumed(path, steps=4)
    assert resumed(older, until=TurnCame)[-1].n == 4


@pytest.mark.skipif(os.name == "nt", reason="Windows does not delete a folder that is in use")
def test_a_working_folder_that_vanishes_loses_no_match(tmp_path, monkeypatch):
    (folder := tmp_path / "working").mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setattr(home_module, "_STARTED_IN", folder)
    table = openings.play(engine.new("duel"), ["Ann", "Bo"], log_path=Path("mine.ddlog"))
    folder.rmdir()
    assert home_module.working_folder() == tmp_path
    assert asyncio.run(events_of(table, steps=2))[0].log == folder / "mine.ddlog"
    assert latest_resumable() == folder / "mine.ddlog"


def test_a_moved_log_and_a_moved_home_both_resume(home, tmp_path, monkeypatch):
    moved = played(steps=3).rename(tmp_path / "moved.ddlog")
    resumed(moved, steps=5)
    assert latest_resumable() == moved
    inside = played(steps=3)
    monkeypatch.setenv("DEEPDRAFT_HOME", str(shutil.move(home, tmp_path / "new home")))
    assert latest_resumable().name == inside.name


def test_the_list_has_my_matches_wherever_they_lie_and_a_friends_and_skips_what_is_no_log(tmp_path):
    elsewhere = played("labyrinth", difficulty="hard", log_path=tmp_path / "mine")
    left = played(steps=4)
    friends = shutil.copy(played("duel"), log.matches_folder() / "sent.ddlog")
    (log.matches_folder() / "junk.ddlog").write_bytes(log.magic(1) + frames.framed([b"junk"]))
    listed = {summary.log: summary for summary in list_matches()}
    assert len(listed) == 4
    assert (listed[elsewhere].options, listed[elsewhere].result) == (
        {"difficulty": "hard"},
        replay.load(elsewhere).ended.result,
    )
    assert (listed[left].result, listed[left].resumable, listed[left].names) == (None, True, ("Ann", "Bo"))
    assert (listed[friends].seat, listed[friends].resumable) == (None, False)


def test_the_matches_of_one_game_are_found_without_reading_those_named_for_another(tmp_path, monkeypatch):
    usual, chosen = played("labyrinth", steps=1), played("labyrinth", steps=1, log_path=tmp_path / "a")
    race, _ = played(steps=1), played(steps=1, log_path=tmp_path / "b")
    reads, read = [], log.read
    monkeypatch.setattr(log, "read", lambda path: reads.append(path) or read(path))
    assert [match.log for match in last_played_first("labyrinth")] == [chosen, usual]
    assert race not in reads


def test_a_damaged_note_in_the_list_hides_no_other(home):
    path = played(steps=1)
    with (home / "matches.jsonl").open("a") as index:
        index.write('\n{"log": "x", "seat": 0, "date": 99999999999999999999}\n{"log": 3}\n\0\0{"log": "mat')
    assert [(match.log, match.seat) for match in list_matches()] == [(path, 0)]
    assert latest_resumable() == path


def test_a_log_is_named_for_its_date_game_and_players_whatever_their_names():
    path = played(names=("../Zoë", "李雷:*"))
    assert path.parent == log.matches_folder()
    assert path.name.endswith("-race-Zoe-vs-player.ddlog")


def test_an_existing_file_is_never_overwritten(tmp_path):
    precious = tmp_path / "precious"
    precious.write_text("mine")
    with pytest.raises(Trouble, match="exists already"):
        played(log_path=precious)
    assert precious.read_text() == "mine"


def test_a_home_that_cannot_hold_a_match_is_refused_before_play(tmp_path, monkeypatch):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("DEEPDRAFT_HOME", str(tmp_path / "a file"))
    with pytest.raises(Trouble, match="Cannot keep matches in"):
        played()
