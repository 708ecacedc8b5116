from dataclasses import replace

import pytest

from cli.screen.replay.screen import ReplayScreen
from cli.words.listing import outcome
from netplay.replay import load
from netplay.storage.matches import list_matches, remember
from netplay.trouble import Trouble
from tests.cli.screen.desk import desk
from tests.cli.screen.logs import played


@pytest.fixture(params=["race", "duel"])
async def log(request, tmp_path):
    return await played(request.param, tmp_path)


def header(screen):
    return screen.text.splitlines()[0]


async def test_a_replay_steps_either_way_and_jumps_to_the_ends(log):
    async with desk("replay", file=log) as screen:
        assert "✓ verified" in header(screen)
        start, visited = screen.text, []
        for key in ("left", "right", "right", "left", "end", "right", "home"):
            screen.press(key)
            visited.append(screen.top.cursor.at)
        last = int(header(screen).rpartition("/")[2])
        assert (visited, screen.text) == ([0, 1, 2, 1, last, last, 0], start)


async def test_a_click_on_the_timeline_goes_there(log):
    async with desk("replay", file=log) as screen:
        screen.click((screen.find("◉")[0] + 12, 0))
        assert screen.top.cursor.at > 0
        screen.click((screen.find("verified")[0] + len("verified") + 2, 0))
        assert screen.top.cursor.at == 0


async def test_f_goes_to_the_next_fight(log):
    async with desk("replay", file=log) as screen:
        screen.press("f")
        first = screen.top.cursor.at
        screen.press("left", "f")
        assert screen.top.cursor.at == first > 0


async def test_it_plays_by_itself_faster_when_asked_and_rests_when_paused(log):
    reached = []
    for keys in (["space"], ["+", "+", "space"]):
        async with desk("replay", file=log) as screen:
            screen.press(*keys)
            screen.pass_time(8)
            reached.append(screen.top.cursor.at)
            screen.press("left")
            assert screen.app.still_for() is None
    assert 1 < reached[0] < reached[1]


async def test_a_damaged_log_is_marked_and_says_why(log):
    data = bytearray(log.read_bytes())
    data[len(data) * 9 // 10] ^= 1
    log.write_bytes(data)
    async with desk("replay", file=log) as screen:
        assert "does not verify" in header(screen)
        screen.press("v")
        assert "FAILS its check" in screen.text


async def test_a_file_that_is_no_log_is_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("hello")
    with pytest.raises(Trouble, match=r"notes\.txt"):
        async with desk("replay", file=tmp_path / "notes.txt"):
            pass


async def test_i_can_play_on_from_any_position_and_come_back(log):
    async with desk("replay", file=log, no_animation=True) as screen:
        screen.press("right", "right", "p", "down", "enter", "enter")
        await screen.until("Your turn")
        assert screen.top.started.people == (1,)
        screen.press("q", "up", "enter", "down", "enter")
        assert screen.top.cursor.at == 2


async def test_the_picker_opens_a_file_that_a_friend_sent(log):
    async with desk() as screen:
        screen.click("Replays")
        screen.press("o")
        screen.app.paste(f"'{log}' ")
        screen.press("enter")
        assert "✓ verified" in header(screen)


async def test_the_picker_verifies_and_exports_without_overwriting(log, monkeypatch):
    monkeypatch.chdir(log.parent)
    async with desk() as screen:
        screen.click("Replays")
        screen.press("v")
        assert "every signature" in screen.text
        screen.press("enter", "e", "s", "enter", "enter", "s", "enter")
        assert "Choose another name" in " ".join(screen.text.replace("│", "").split())
        assert "Verified" in log.with_suffix(".txt").read_text(encoding="utf-8")


async def test_the_picker_shows_how_the_chosen_match_ended(log):
    (match,) = list_matches()
    async with desk() as screen:
        screen.click("Replays")
        screen.assert_sound()
        assert screen.find(log.name)[1] < screen.find(f"○ {match.names[1]}")[1]
        assert outcome(match) in screen.text.splitlines()[-4]


@pytest.mark.parametrize(("local", "left"), [(False, "○"), (True, "●")])
async def test_a_joiner_replays_from_the_side_that_they_played_on(tmp_path, local, left):
    log = await played("race", tmp_path)
    remember(log, 1)
    async with desk() as screen:
        screen.app.open(ReplayScreen(screen.app, replace(load(log), local=local), log))
        assert next(line[1] for line in screen.text.splitlines() if "♥" in line) == left
