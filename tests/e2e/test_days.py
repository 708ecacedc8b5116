"""Real processes that never run together."""

import re
import subprocess

import pytest

from netplay.replay import verify
from tests.e2e.conftest import at_random
from tools.scripted import PATIENCE, PROGRAM, Scripted, verdict_on
from tools.servers import NostrRelay

pytestmark = pytest.mark.timeout(600)


def play_out(*people):
    choose = at_random()
    for _ in range(200):
        for person in people:
            if not (person.logs and verify(person.logs[-1]).finished):
                person.visit(choose=choose)
        if all(verify(person.logs[-1]).finished for person in people):
            return
    raise AssertionError("the match stalled")


def begin(ann, bo, game="duel"):
    """It is then Bo's move."""
    assert bo.accept(ann.invite(game, "--days", 3)).expect("waiting")["relays"] == 1
    ann.visit()


def brief(person):
    command = [*PROGRAM, "check", "--brief"]
    return subprocess.run(command, env=person.environment, capture_output=True, check=True).stdout.strip()


def end_by_resigning(ann, bo):
    bo.run("resume", says=["resign"])
    ann.run("check"), bo.run("check"), ann.run("check")


@pytest.mark.slow
@pytest.mark.parametrize(("relay", "game"), [("mosquitto", "race"), ("nostr", "duel")])
def test_a_whole_match_through_one_relay_alone(request, people, relay, game):
    with NostrRelay() as nostr:
        ann, bo = people(nostr if relay == "nostr" else request.getfixturevalue(relay), "Ann", "Bo")
        begin(ann, bo, game)
        play_out(bo, ann)
        assert [line["to_move"] for each in (ann, bo) for line in each.run("check").all("match")] == [
            None
        ] * 2
    assert ann.logs[0].read_bytes() == bo.logs[0].read_bytes()
    assert verdict_on(ann.logs[0])["finished"]


def test_check_says_whose_move_it_is_and_fails_when_no_relay_answers(mosquitto, people):
    ann, bo = people(mosquitto, "Ann", "Bo")
    begin(ann, bo)
    assert [(line["to_move"], line["days"]) for line in ann.run("check").all("match")] == [("rival", 3)]
    assert (brief(bo), brief(ann)) == (b"Your move (1)", b"")
    mosquitto.kill()
    with Scripted("check", environment=bo.environment) as offline:
        assert offline.wait() != 0
        assert offline.expect("match")["to_move"] == "me"


@pytest.mark.slow
def test_a_broker_that_restarts_costs_one_look_each(mosquitto, people):
    ann, bo = people(mosquitto, "Ann", "Bo")
    begin(ann, bo)
    mosquitto.restart()
    bo.run("check"), ann.run("check")
    assert bo.visit().all("turn")


@pytest.mark.slow
def test_friends_challenge_each_other_with_no_invitation(mosquitto, people):
    ann, bo = people(mosquitto, "Ann", "Bo")
    begin(ann, bo), end_by_resigning(ann, bo)
    assert [line["to_move"] for each in (ann, bo) for line in each.run("matches").all("match")] == [None] * 2
    assert brief(ann) == b"Match over (1)"
    bo.run("host", "race", "--days", 7, "--friend", "Ann")
    assert ann.visit("join", "--friend", "Bo").expect("start")["days"] == 7
    assert bo.visit().expect("start")["names"] == ["Bo", "Ann"]


@pytest.mark.slow
def test_a_rematch_is_a_challenge_that_the_rival_finds_later(mosquitto, people):
    ann, bo = people(mosquitto, "Ann", "Bo")
    begin(ann, bo), bo.visit(), ann.visit()
    bo.run("resume", says=["resign", "rematch"])
    assert ann.run("check").expect("match", to_move="me")["invitation"]
    ann.visit("join", "--friend", "Bo")
    assert bo.visit().expect("step", n=0)
    assert len(ann.logs) == len(bo.logs) == 2


@pytest.mark.slow
def test_a_laptop_and_a_phone_play_one_match_by_turns(mosquitto, people, tmp_path):
    ann, bo, phone = people(mosquitto, "Ann", "Bo", "phone")
    begin(ann, bo)
    bo.run("backup", tmp_path / "mine"), phone.run("restore", tmp_path / "mine")
    for device in (phone, bo, phone):
        visit = device.visit()
        assert visit.all("turn") and not visit.all("warning")
        ann.visit()
    end_by_resigning(ann, bo), phone.run("check")
    assert ann.logs[0].read_bytes() == bo.logs[0].read_bytes() == phone.logs[0].read_bytes()
    assert [len(each.run("friends").all("friend")) for each in (ann, phone)] == [1, 1]


def test_a_phone_is_told_through_the_movers_own_server_and_learns_no_name(mosquitto, ntfy, people):
    ann, bo = people(mosquitto, "Ann", "Bo")
    (bo.home / "settings.toml").write_text('ntfy_topic = "deepdraft-a-secret-topic"\n')
    with (ann.home / "relay_config.toml").open("a") as config:
        config.write(f'[ntfy]\nurl = "{ntfy.url}"\n')
    begin(ann, bo)
    ann.run("check")
    assert ntfy.messages("deepdraft-a-secret-topic") == ["A match in Deepdraft waits for you."]


def test_with_no_input_plain_mode_leaves_once_the_relay_has_what_the_rival_needs(mosquitto, people):
    ann, bo = people(mosquitto, "Ann", "Bo")

    def plainly(person, *command):
        how = {"stdin": subprocess.DEVNULL, "capture_output": True, "text": True, "timeout": PATIENCE}
        return subprocess.run([*PROGRAM, *command], env=person.environment, check=True, **how).stdout

    invitation = re.search(r"deepdraft join (\S+)", plainly(ann, "host", "--days", "1"))[1]
    assert "safe to close" in plainly(bo, "join", invitation)
