from pathlib import Path

from cli.app.machine import FileTransfer
from netplay.replay import load
from tests.cli.screen.desk import desk
from tests.cli.screen.logs import played


class Downloads(FileTransfer):
    choose = None

    def download(self, name, data):
        self.last = name, data[:15]


async def test_share_after_a_match_writes_the_page_and_copies_the_lines(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with desk("play", game="labyrinth", bot="random", seed=3, no_animation=True) as screen:
        await screen.until("Share")
        screen.pass_time(2)
        screen.click("Share")
        screen.press("enter")
        await screen.until("Ready to send")
        (page,) = Path().glob("*.html")
        assert load(page).finished
        assert screen.copied[0].startswith("Deepdraft - Labyrinth: Player\n")


async def test_where_there_are_no_paths_share_in_a_replay_is_a_download(tmp_path):
    async with desk("replay", file=await played("labyrinth", tmp_path, bot="random")) as screen:
        screen.files = Downloads()
        screen.press("w")
        await screen.until("in your downloads")
        screen.press("c", "enter")
        assert screen.files.last == ("match.html", b"<!doctype html>")
        assert len(screen.copied) == 2
        assert "Replay" in screen.text
