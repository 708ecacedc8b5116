"""Each test runs in a new interpreter, where the libraries that a browser lacks cannot be imported."""

import asyncio
import subprocess
import sys
from pathlib import Path

import pytest

import engine
from cli.web.inside.crypto import lend_spake2_our_hkdf
from cli.words import teller_for
from cli.words.hint import hint
from cli.words.review import review_match
from netplay import replay
from netplay.protocol.pairing.spake import Spake
from netplay.storage.matches import list_matches
from netplay.thinking import think, thinker
from tests.cli.screen.desk import desk
from tests.netplay.matches import played
from tests.stand_ins import RELAY, PicklingThinker, in_memory

_PROGRAM = """
import sys, threading
sys.modules.update(dict.fromkeys({missing!r}))
def no_threads(thread):
    raise RuntimeError("can't start new thread")
threading.Thread.start = no_threads
from tests.netplay.test_platform import {function}
{function}()
"""


def output_without(missing, function):
    program = _PROGRAM.format(missing=missing, function=function.__name__)
    run = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, cwd=Path(__file__).parents[2]
    )
    assert run.returncode == 0, run.stderr
    return run.stdout.strip()


def play_a_duel_in_memory():
    async def play():
        how = {"relays": (RELAY,), "no_animation": True}
        async with desk("host", game="duel", name="Ada", bot="random", **how) as host:
            await host.until(lambda: host.app.title.count("Room"))
            code = host.app.title.partition("Room ")[2][:4]
            async with desk("join", code=code, name="Bo", **how) as joiner:
                while not all(match.result for match in list_matches()) or len(list_matches()) < 2:
                    host.press("enter") if len(host.app.screens) > 1 else host.draw()
                    joiner.press("enter")
                    await asyncio.sleep(0)

    with in_memory() as files:
        asyncio.run(play())
        first, second = (match.log for match in list_matches())
        assert files[first] == files[second]
        print(replay.verify(first).finished)


def test_a_match_is_played_on_the_screens_pages_with_no_file_socket_or_thread(home):
    before = list(home.rglob("*"))
    missing = [
        "aiohttp",
        "prompt_toolkit",
        "filelock",
        "nostr_sdk",
        "miniaudio",
        "pyperclip",
        "truststore",
    ]
    assert output_without(missing, play_a_duel_in_memory) == "True"
    assert list(home.rglob("*")) == before


def first_spake_message():
    return Spake("KQZT", bytes(16), lambda count: b"x" * count, hosting=True).message.hex()


def print_first_spake_message():
    lend_spake2_our_hkdf()
    print(first_spake_message())


def test_spake2_says_the_same_without_the_cryptography_library():
    assert output_without(["cryptography"], print_first_spake_message) == first_spake_message()


@pytest.mark.parametrize("game", engine.GAMES)
def test_a_hint_and_a_review_can_be_worked_out_in_another_interpreter(game):
    match, reports = replay.load(played(game, steps=2)), []
    position = match.steps[-1].after
    with thinker.using(PicklingThinker()):
        advice = asyncio.run(think(hint, position, teller_for(position, match.started.names)))
        report = asyncio.run(think(review_match, match, progress=lambda *done: reports.append(done)))
    assert advice.action in position.legal()
    assert (report.names, reports[-1]) == (match.started.names, (2, 2))
