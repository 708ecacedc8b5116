import shutil
import socket

import pytest

from tests.e2e.conftest import finish, play_to
from tests.marks import slow
from tests.netplay.protocol.pair import wrong
from tools.servers import LOOPBACK


def failure(process):
    return process.wait(), process.all("error")[-1]["kind"]


def test_a_sloppy_code_joins_past_one_relay_that_refuses_and_one_that_hangs(amqtt, start, closed_port):
    with socket.create_server((LOOPBACK, 0)) as hanging:
        ports = (closed_port, hanging.getsockname()[1], amqtt.port)
        relays = [word for port in ports for word in ("--relay", f"mqtt+ws://{LOOPBACK}:{port}/mqtt")]
        host = start("host", *relays)
        assert start("join", *host.code.lower(), *relays).expect("start")["seat"] == 1


def test_a_malformed_code_is_refused_before_any_relay_is_tried(start):
    assert failure(start("join", "KQ2T")) == (2, "usage")


def test_with_no_relay_the_causes_and_the_ways_out_are_listed_and_no_code_is_shown(start, home):
    host = start("host")
    assert failure(host) == (3, "no-relay")
    for words in ("closed:", str(home / "relay_config.toml"), "--lan", "doctor"):
        assert words in host.expect("error")["message"]
    assert not host.all("code")


@pytest.mark.slow
def test_no_room_a_wrong_code_and_a_taken_room_are_told_apart(amqtt, start, tmp_path):
    relay = ("--relay", amqtt.url)
    host = start("host", *relay)
    elsewhere = wrong(host.code[:2]) + host.code[2:]
    nobody, guesser = (
        start("join", elsewhere, *relay, "--timeout", 5),
        start("join", wrong(host.code), *relay),
    )
    assert failure(guesser) == (3, "wrong-code")
    host.expect("error", kind="wrong-guess")
    start("join", host.code, *relay).expect("step", n=0)
    third = start("join", host.code, *relay, environment={"DEEPDRAFT_HOME": str(tmp_path)})
    assert failure(third) == (3, "taken")
    assert failure(nobody) == (3, "no-room")


def test_guesses_at_a_code_are_counted_across_runs(amqtt, start, home):
    host = start("host", "--relay", amqtt.url)
    assert failure(start("join", wrong(host.code), "--relay", amqtt.url)) == (3, "wrong-code")
    tally = home / "guesses" / wrong(host.code)
    assert tally.read_text() == "|"
    tally.write_text("|||")
    assert "new code" in start("join", wrong(host.code), "--relay", amqtt.url).expect("error")["message"]
    assert len(host.all("error")) == 1


@pytest.mark.slow
def test_a_host_gives_up_at_its_time_out(amqtt, start):
    assert failure(start("host", "--relay", amqtt.url, "--timeout", 4)) == (3, "timeout")


def test_joining_my_own_open_match_again_names_the_other_window(amqtt, pair, start):
    host, joiner = pair(amqtt.url)
    again = start("join", host.code, "--relay", amqtt.url)
    assert failure(again) == (2, "busy")
    assert f"another window (process {joiner.process.pid})" in again.expect("error")["message"]


@pytest.mark.parametrize("sent", [True, slow(False)], ids=["a copy that was sent", "the rival's own file"])
def test_a_joiner_whose_log_is_gone_is_told_so_and_goes_on_from_the_rivals_copy(
    amqtt, pair, start, tmp_path, sent
):
    host, joiner = pair(amqtt.url, game="duel")
    play_to(3, host, joiner)
    joiner.kill()
    joiner.log.unlink()
    again = start("join", host.code, "--relay", amqtt.url)
    assert failure(again) == (2, "file")
    for words in (str(joiner.log), "moved or deleted", "resume FILE", "rival's copy"):
        assert words in again.expect("error")["message"]
    finish(host, start("resume", shutil.copy(host.log, tmp_path) if sent else host.log))


@pytest.mark.parametrize(
    "name",
    ["می\u200cخواهم 👩\u200d💻", "e\u0301" * 25, "\u095b" * 20, "x" * 18 + "👩\u200d💻"],
    ids=["joiners", "decomposed", "longer when composed", "cut at a joiner"],
)
@pytest.mark.slow
def test_no_name_looks_like_cheating_in_a_match_or_its_rematch(name, amqtt, pair):
    host, joiner = pair(amqtt.url, "--name", name, game="duel")
    for player in (host, joiner):
        player.send("rematch")
    host.send("resign")
    for player in (host, joiner):
        player.expect("start", since=player.lines.index(player.expect("end")))
    joiner.send("resign")
    assert (host.wait(), joiner.wait()) == (0, 0)
    assert host.all("error") == joiner.all("error") == []
