"""Clocks and claims between real processes. The waits themselves are tested on a simulated clock."""

from tools.scripted import PROGRAM, verdict_on


def test_a_player_who_does_not_move_loses_on_time_and_an_early_claim_is_refused(amqtt, start):
    host = start("host", "duel", "--relay", amqtt.url, "--clock", "0.03+0")
    joiner = start("join", host.code, "--relay", amqtt.url)
    assert host.expect("turn")["clock"] == [1.8, 1.8]
    joiner.expect("step", n=0)
    joiner.send("claim")
    joiner.expect("error", kind="illegal")
    for player in (host, joiner):
        player.expect("end", winner=1, reason="time")
        assert player.wait() == 0
    assert host.log.read_bytes() == joiner.log.read_bytes()
    assert verdict_on(host.log)["finished"]


def test_a_script_claims_a_match_that_its_rival_has_left(amqtt, start):
    no_wait = "import netplay.protocol.match.claim_waits as w; w.WITH_NO_CLOCK = w._TIME_TO_BE_HEARD = 0"
    no_wait += "; import cli.__main__"
    host = start("host", "duel", "--relay", amqtt.url, program=(PROGRAM[0], "-c", no_wait))
    joiner = start("join", host.code, "--relay", amqtt.url)
    host.expect("step", n=0), joiner.expect("step", n=0)
    joiner.kill()
    host.send("pass")
    host.expect("claim", seconds=0)
    host.send("claim")
    host.expect("end", winner=0, reason="abandoned", sealed=False)
    assert (host.wait(), host.all("error")) == (0, [])
    verdict = verdict_on(host.log)
    assert (verdict["ok"], verdict["finished"]) == (True, False)
