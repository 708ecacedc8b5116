import asyncio
import json
import shutil
from datetime import datetime, timedelta

import pytest

import engine
from cli.app import games
from cli.commands.matches import print_matches
from cli.options import Options
from cli.requests import ResumeRequest
from netplay import openings
from netplay.events import Settled
from netplay.protocol.core.effects import RememberFriend
from netplay.storage import friends, matches, private, unfinished
from netplay.storage.deletion import delete_match
from netplay.storage.disk import disk
from netplay.trouble import Trouble
from tests.cli.plain.test_menu import opened_by
from tests.cli.plain.users import piped
from tests.cli.screen.desk import desk
from tests.netplay.friends import friend, match_with, with_friends
from tests.netplay.matches import next_of, played
from tests.netplay.protocol.pair import act, at_turn_of


def moves(*nodes):
    for node in nodes:
        with disk.using(node.disk):
            yield from (row.to_move for row in games.rows())


@pytest.mark.parametrize("seat", [0, 1])
def test_it_is_my_move_until_i_have_chosen_even_if_the_rival_is_away(seat):
    world, *nodes = at_turn_of(seat)
    me, rival = nodes[seat], nodes[1 - seat]
    assert list(moves(me, rival)) == ["me", "rival"]
    rival.kill()
    act(me, "pass")
    world.run(2)
    assert list(moves(me)) == ["rival"]


def test_those_that_wait_for_me_come_first_and_resume_takes_the_one_played_last(capsys):
    first, second, over = played(steps=2), played("labyrinth", steps=2), played("duel")
    unfinished.reopen(first).store.close()
    (latest := unfinished.reopen_latest()).store.close()
    assert games.rows()[0].match.log == latest.store.log_path == first
    for path, data in at_turn_of(1)[1].disk.files.items():
        with path.open("ab") as file:
            file.write(data)
    rows = games.rows(datetime.now() + timedelta(hours=3, minutes=5))
    assert [str(row) for row in rows] == [
        "Bo, The Race: your move, 3 hours ago",
        "Alone, Labyrinth on normal: your move, 3 hours ago",
        "Guest, Labyrinth Duel: their move, 3 hours ago",
    ]
    assert games.waiting(rows) == "Your move (2)"
    print_matches(Options(json=True))
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [line["to_move"] for line in lines] == ["me", "me", "rival", None]
    assert [lines[at]["log"] for at in (0, 1, 3)] == [str(first), str(second), str(over)]


async def test_the_menus_and_resume_read_no_more_files_as_finished_matches_pile_up(monkeypatch):
    over = await asyncio.to_thread(played, "duel")
    await asyncio.to_thread(played, "duel", steps=2)
    reads, read = [], disk().read
    monkeypatch.setattr(disk(), "read", lambda path, limit: reads.append(path) or read(path, limit))
    counts = []
    for batch in range(2):
        for n in range(30):
            matches.remember(shutil.copy(over, over.with_stem(f"{batch}-{n}")), 0)
        reads.clear()
        await piped(["quit"], command="resume")
        await piped(["quit"])
        async with desk() as screen:
            assert "Your move (1)" in screen.text
        counts.append(sum(path.suffix in (".ddlog", ".key", ".jsonl") for path in reads))
    assert 0 < counts[1] <= counts[0]


@pytest.mark.parametrize("menu", ["My games", "Replays"])
async def test_a_match_is_deleted_only_once_that_is_confirmed(menu):
    log = await asyncio.to_thread(played, steps=2)
    async with desk(size=(44, 23)) as screen:
        screen.click(menu)
        screen.assert_sound()
        assert "The Race" in screen.text
        screen.press("x", "enter")
        assert log.exists()
        screen.press("x", "down", "enter")
        assert (log.exists(), private.all_paths(), "The Race" in screen.text) == (False, [], False)
        screen.press("enter", "escape")


@pytest.mark.parametrize("route", [("my games", "delete", "1"), ("replays", "1", "delete")])
async def test_plain_mode_deletes_a_match_once_that_is_confirmed(route):
    log = await asyncio.to_thread(played, steps=2)
    await piped([*route, "1"])
    assert log.exists()
    assert "You have no " in await piped([*route, "delete"])
    assert (log.exists(), private.all_paths()) == (False, [])


def test_an_open_match_is_not_deleted_and_an_old_copy_takes_no_keys_with_it():
    log = played(steps=2)
    store = unfinished.reopen(log).store
    with pytest.raises(Trouble, match="open in another window"):
        delete_match(games.rows()[0].match)
    store.close()
    delete_match(matches.summary_of(shutil.copy(log, log.with_stem("copy")), 0))
    assert [row.match.log for row in games.rows()] == [log]


async def test_a_finished_match_is_not_deleted_until_its_table_is_closed():
    async with openings.play(engine.new("duel"), ["Ann", "Bo"], my_bot="random", rival_bot="random") as table:
        await next_of(table, Settled)
        (match,) = matches.list_matches()
        with pytest.raises(Trouble, match=r"open in another window\. "):
            delete_match(match)
    delete_match(match)
    assert (matches.list_matches(), list(private.folder().iterdir())) == ([], [])


@pytest.mark.parametrize("stays", [".ddlog", ".key"])
def test_a_match_with_a_file_that_cannot_be_deleted_is_left_whole(stays, monkeypatch):
    log, (row,), delete = played(steps=2), games.rows(), disk().delete
    with_friends("Bo")
    noted = match_with("Bo", winner=None, reason=None)._replace(match_id=row.match.match_id)
    friends.remember([RememberFriend(noted, friend("Bo"), False)])
    monkeypatch.setattr(disk(), "delete", lambda path: path.suffix == stays or delete(path))
    with pytest.raises(Trouble, match="Cannot delete"):
        delete_match(row.match)
    assert row.match.match_id in friends.load().book.matches
    unfinished.reopen(log).store.close()


async def test_a_friend_leads_to_our_unfinished_match_until_it_is_deleted():
    log = await asyncio.to_thread(played, steps=2)
    (row,) = games.rows()
    with_friends("Bo")
    noted = match_with("Bo", winner=None, reason=None)._replace(match_id=row.match.match_id)
    friends.remember([RememberFriend(noted, friend("Bo"), False)])
    assert await opened_by("friend", "friends", "1") == [ResumeRequest(log)]
    async with desk(name="Me") as screen:
        screen.click("Play with a Friend"), screen.click("Friends")
        assert "New Match" in screen.text
        screen.press("enter")
        assert screen.top.runner.request == ResumeRequest(log)
        await screen.until("Ann")
    delete_match(row.match)
    assert [match.reason for match in friends.load().book.matches.values()] == ["score"]
