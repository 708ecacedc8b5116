"""What a script meets online: clocks, an absent rival, and its own slowness to read."""

import json
import os
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.e2e.conftest import at_random
from tools.scripted import PATIENCE, PROGRAM, verdict_on


@pytest.mark.slow
def test_a_script_that_never_moves_loses_on_time_and_an_early_claim_changes_nothing(amqtt, pair):
    host, joiner = pair(amqtt.url, game="duel", host=["--clock", "0.05+0"])
    assert joiner.expect("start")["clock"] == "0.05+0"
    assert host.expect("turn")["clock"] == [3, 3]
    joiner.send("claim")
    joiner.expect("error", kind="illegal")
    for player in (host, joiner):
        player.expect("end", reason="time", winner=1, sealed=True)
        assert player.wait() == 0
    assert verdict_on(host.log)["finished"]


def test_chat_and_a_move_made_while_the_rival_is_away_are_said_to_wait_and_arrive_once(
    amqtt, pair, start, capfd
):
    host, joiner = pair(amqtt.url, game="duel")
    assert host.expect("turn")["clock"] is None
    host.kill(), joiner.kill()
    host = start("resume", host.log)
    host.expect("turn"), host.expect("link", relays=1)
    host.send("say back soon")
    host.send("pass")
    host.expect("chat", text="back soon", waiting=True)
    host.end_input()
    host.wait()
    assert "Your last move is saved here, and goes once your game has word" in capfd.readouterr().err
    host, joiner = start("resume", host.log), start("resume", joiner.log)
    joiner.expect("step", n=1, action="pass"), joiner.expect("chat", text="back soon")
    host.expect("earlier-chat", text="back soon")
    assert (len(joiner.all("chat")), host.all("chat")) == (1, [])


@pytest.mark.skipif(sys.platform == "win32", reason="fills a pipe without blocking")
@pytest.mark.parametrize("mode", ["--json", "--plain"])
def test_a_whole_match_is_played_while_nobody_reads_the_output(amqtt, start, mode):
    host = start("host", "duel", "--relay", amqtt.url, choose=at_random())
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    with suppress(BlockingIOError):
        while True:
            os.write(writing, b" " * 4096)
    os.set_blocking(writing, True)
    joining = [*PROGRAM, "join", host.code, "--relay", amqtt.url, "--bot", "random", mode]
    with subprocess.Popen(joining, stdout=writing) as joiner, os.fdopen(reading) as output:
        os.close(writing)
        assert host.wait() == 0
        told = output.read()
        assert joiner.wait(PATIENCE) == 0
    if mode == "--json":
        assert sum(json.loads(line)["event"] == "step" for line in told.splitlines()) == len(host.all("step"))
    else:
        assert "The log is" in told
