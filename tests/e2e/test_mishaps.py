"""No crash, dead relay or flood loses a match."""

import asyncio
import os
import signal
import sys
import time
from pathlib import Path

import pytest

from netplay.protocol.format.envelope import Envelope
from netplay.protocol.log.ticket import Ticket
from netplay.protocol.pairing import code
from netplay.relays.config import load_relays
from netplay.relays.pool import Pool
from tests.e2e.conftest import assert_finished_alike, finish, play_to
from tests.marks import slow
from tools.scripted import story_of, verdict_on
from tools.servers import free_port

on_unix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals or modes")


@pytest.mark.parametrize("killed", [slow((0,)), slow((1,)), (0, 1)], ids=["host", "joiner", "both"])
def test_killed_players_resume_on_the_same_relays_with_every_step_they_saw(amqtt, pair, start, killed):
    players = list(pair(amqtt.url))
    play_to(12, *players)
    seen = story_of(players[0])
    for seat in killed:
        players[seat].kill()
    for seat in killed:
        players[seat] = start("resume", players[seat].log)
        players[seat].expect("step", n=12)
        assert story_of(players[seat]) == seen
    finish(*players)


@pytest.mark.slow
def test_a_torn_last_record_is_cut_off_and_fetched_again(amqtt, pair, start):
    host, joiner = pair(amqtt.url)
    play_to(12, host, joiner)
    host.kill()
    host.log.write_bytes(host.log.read_bytes()[:-7])
    resumed = start("resume", host.log, "--bot", "random")
    joiner.play_on(lambda turn: turn["legal"][0])
    assert_finished_alike(resumed, joiner)


def test_joining_again_with_the_same_code_resumes(amqtt, pair, start):
    host, joiner = pair(amqtt.url, game="duel")
    play_to(1, host, joiner)
    joiner.kill()
    again = start("join", host.code, "--relay", amqtt.url)
    assert again.log == joiner.log
    finish(host, again)


@pytest.mark.slow
def test_a_lan_host_resumes_on_the_same_address(start):
    host = start("host", "--lan", "127.0.0.1:0")
    joiner = start("join", host.code, "--relay", *host.expect("code")["relay_urls"])
    play_to(5, host, joiner)
    host.kill()
    finish(start("resume", host.log), joiner)


@pytest.mark.slow
def test_a_match_that_has_moved_to_a_lan_resumes_there_and_a_mistyped_relay_is_forgotten(
    amqtt, pair, start, closed_port
):
    host, joiner = pair(amqtt.url)
    play_to(3, host, joiner)
    amqtt.kill(), host.kill(), joiner.kill()
    address = f"127.0.0.1:{free_port()}"
    host = start("resume", host.log, "--lan", address)
    joiner = start("resume", joiner.log, "--relay", f"mqtt+ws://{address}/mqtt")
    play_to(8, host, joiner)
    host.kill(), joiner.kill()
    mistyped = start("resume", joiner.log, "--relay", f"mqtt+ws://127.0.0.1:{closed_port}/mqtt")
    mistyped.expect("step", n=8)
    mistyped.kill()
    finish(start("resume", host.log, "--timeout", 20), start("resume", joiner.log, "--timeout", 20))


def test_a_second_window_is_refused_and_told_of_the_first(amqtt, pair, start):
    host, _ = pair(amqtt.url)
    second = start("resume", host.log)
    assert second.wait() == 2
    assert "open in another window" in second.expect("error", kind="busy")["message"]
    if sys.platform != "win32":  # There the interpreter is a child of the process that was started.
        assert str(host.process.pid) in second.expect("error")["message"]


def test_under_one_home_resume_takes_the_seat_that_is_free(amqtt, pair, start):
    host, joiner = pair(amqtt.url)
    host.kill()
    os.utime(joiner.log)
    assert start("resume").log == host.log


@pytest.mark.slow
def test_a_line_out_of_turn_is_refused_and_the_end_of_input_leaves_though_the_rival_is_gone(amqtt, pair):
    host, joiner = pair(amqtt.url, game="duel")
    joiner.send("pass")
    joiner.expect("error", kind="illegal", message="It is not your turn.")
    joiner.kill()
    host.send("resign")
    host.end_input()
    assert host.wait() == 0
    assert host.expect("end")["winner"] == 1


def test_a_restarted_broker_is_my_link_down_and_costs_no_move(broker, pair):
    host, joiner = pair(broker.url)
    play_to(8, host, joiner)
    since = len(host.lines)
    broker.kill()
    host.expect("link", since=since, relays=0)
    broker.start()
    finish(host, joiner)


@pytest.mark.parametrize("dying", [0, slow(1)])
def test_play_goes_on_over_the_other_relay_when_one_dies(amqtt, mosquitto, pair, dying):
    host, joiner = pair([amqtt.url, mosquitto.url])
    host.expect("link", relays=2), joiner.expect("link", relays=2)
    play_to(8, host, joiner)
    (amqtt, mosquitto)[dying].kill()
    finish(host, joiner)


def test_the_end_of_input_leaves_a_match_which_the_rival_sees_and_resume_finds(mosquitto, pair, start):
    # amqtt drops a message that comes just before a disconnection, and so the farewell.
    host, joiner = pair(mosquitto.url, game="duel")
    since = len(joiner.lines)
    host.send("go c3")
    host.end_input()
    assert host.wait() == 0
    joiner.expect("link", since=since, relays=1, rival=False)
    assert verdict_on(host.log) == {"ok": True, "finished": False, "steps": 2}
    finish(start("resume", host.log), joiner)


@on_unix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_leaves_with_130_and_the_resume_command_and_keeps_the_keys_private(start, home, capfd, name):
    player = start("play")
    player.expect("turn")
    player.process.send_signal(getattr(signal, name))
    assert player.wait() == 130
    assert f"deepdraft resume {player.log}" in capfd.readouterr().err
    assert [path.stat().st_mode & 0o777 for path in (home / "private").glob("*.key")] == [0o600]


class Junk:
    """Publishes a thousand messages a second."""

    def __init__(self):
        self.is_up = asyncio.Event()

    def on_message(self, *_): ...

    def on_relays_changed(self): ...

    def on_relay_up(self, *_):
        self.is_up.set()

    async def flood(self, url, topics, count):
        async with Pool().lease(load_relays([url]), self) as pool:
            await self.is_up.wait()
            began = time.monotonic()
            for sent in range(count):
                pool.publish(topics[sent % len(topics)], os.urandom(20 + sent % 900))
                await asyncio.sleep(began + sent / 1000 - time.monotonic())


def resident_kilobytes(player):
    return int(Path(f"/proc/{player.process.pid}/status").read_text().split("VmRSS:")[1].split()[0])


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads memory from /proc")
async def test_a_match_finishes_under_a_flood_of_junk_and_memory_stays_flat(mosquitto, pair):
    host, joiner = pair(mosquitto.url)
    envelope = Envelope(Ticket.read(host.expect("start")["ticket"]).match_key, os.urandom)
    topics = [*code.lobby_topics(host.code), *envelope.from_seat, envelope.from_spectators]

    async def flooded(count, play, *arguments):
        await asyncio.gather(Junk().flood(mosquitto.url, topics, count), asyncio.to_thread(play, *arguments))

    await flooded(1000, play_to, 5, host, joiner)
    before = resident_kilobytes(host)
    await flooded(6000, play_to, 20, host, joiner)
    # Keeping its share of that junk would cost the host 1,600 KB.
    assert resident_kilobytes(host) - before < 800
    await flooded(1500, finish, host, joiner)


@pytest.mark.slow
def test_a_resignation_with_the_host_away_ends_the_match_at_once_and_is_signed_later(amqtt, pair, start):
    host, joiner = pair(amqtt.url, game="duel")
    host.kill()
    joiner.send("resign")
    joiner.expect("end", winner=0, reason="resign", sealed=False)
    joiner.kill()
    listing = start("matches")
    listed = listing.expect("match", log=str(joiner.log))
    assert (listed["result"]["winner"], listed["resumable"], listed["sealed"]) == (0, False, False)
    back = start("resume", host.log), start("resume", joiner.log)
    assert [(player.wait(), player.all("end")[-1]["sealed"]) for player in back] == [(0, True)] * 2
