"""The releases beside this checkout: what they stored still opens, and whoever must upgrade is told.

A release gives up if a relay hangs up on its first connection, so it meets Mosquitto here. See `Amqtt`.
"""

import subprocess

import pytest

from tests.e2e.conftest import assert_finished_alike, finish, play_to
from tools.scripted import PROGRAM, story_of, verdict_on

pytestmark = pytest.mark.slow


@pytest.fixture
def interrupted(start, mosquitto):
    """A race that both players began on that release, and were killed in."""

    def play(program, *options):
        host = start("host", "race", "--relay", mosquitto.url, *options, program=program)
        joiner = start("join", host.code, "--relay", mosquitto.url, program=program)
        play_to(20, host, joiner)
        host.kill(), joiner.kill()
        return host, joiner

    return play


def course(player):
    """A later version may word a step better, or add fields, but the facts are the same."""
    facts = ("n", "seat", "action", "chance", "state", "hash", "winner", "scores", "reason")
    return [{fact: line.get(fact) for fact in facts} for line in story_of(player)]


def must_upgrade(player):
    return player.expect("error", kind="version")["message"]


@pytest.mark.parametrize("old_seat", [0, 1])
def test_by_a_code_both_are_told_who_must_upgrade(released, old_seat, mosquitto, start):
    programs = (released, PROGRAM) if old_seat == 0 else (PROGRAM, released)
    host = start("host", "duel", "--relay", mosquitto.url, program=programs[0])
    joiner = start("join", host.code, "--relay", mosquitto.url, program=programs[1])
    old, new = (host, joiner) if old_seat == 0 else (joiner, host)
    assert "You must upgrade" in must_upgrade(old)
    assert f"The {('host', 'joiner')[old_seat]} must upgrade Deepdraft: send them" in must_upgrade(new)
    assert joiner.wait() == 3


@pytest.mark.parametrize("old_seat", [0, 1])
def test_a_resumed_match_says_who_must_upgrade_and_goes_on_once_they_have(
    released, old_seat, interrupted, start
):
    before = interrupted(released)
    new = start("resume", before[1 - old_seat].log)
    new.expect("link", relays=1)
    old = start("resume", before[old_seat].log, program=released)
    assert f"{('Host', 'Guest')[old_seat]} must upgrade Deepdraft: send them" in must_upgrade(new)
    assert (new.wait(), old.all("error")) == (3, [])
    old.kill()
    after = start("resume", before[0].log), start("join", before[0].code)
    finish(*after)
    assert course(after[0])[:21] == course(before[0])[:21]


def test_a_match_with_clocks_chat_and_a_held_move_goes_on_after_both_upgrade(last_release, mosquitto, start):
    host = start("host", "duel", "--relay", mosquitto.url, "--clock", "10+5", program=last_release)
    joiner = start("join", host.code, "--relay", mosquitto.url, program=last_release)
    host.expect("turn")
    host.kill(), joiner.kill()
    alone = start("resume", host.log, program=last_release)
    alone.expect("turn")
    alone.send("go c3"), alone.send("say your turn")
    alone.expect("chat")
    alone.kill()
    back = start("resume", host.log), start("resume", joiner.log)
    back[1].expect("step", n=1, action="go c3")
    back[0].send("resign")
    assert_finished_alike(*back)
    assert [line["text"] for line in back[1].all("chat")] == ["your turn"]


def test_a_spectator_and_the_players_are_told_who_must_upgrade(last_release, mosquitto, start):
    tickets, hosts = [], []
    for program in (PROGRAM, last_release):
        hosts.append(host := start("host", "duel", "--relay", mosquitto.url, program=program))
        start("join", host.code, "--relay", mosquitto.url, program=program)
        tickets.append(host.expect("start")["ticket"])
    start("watch", tickets[0], "--relay", mosquitto.url, program=last_release)
    assert "A spectator must upgrade" in must_upgrade(hosts[0])
    spectator = start("watch", tickets[1], "--relay", mosquitto.url, "--timeout", 5)
    spectator.expect("link", relays=1)
    hosts[1].send("resign")
    assert "The host must upgrade" in must_upgrade(spectator)


@pytest.mark.parametrize("game", ["race", "duel", "labyrinth"])
def test_a_log_replays_as_it_was_played_and_a_seed_gives_the_same_game_under_the_same_rules(
    game, start, released
):
    old = start("play", game, "--seed", 7, "--bot", "normal", program=released)
    assert old.wait() == 0
    again = [start("replay", old.log)]
    if game != "race":
        again.append(start("play", game, "--seed", 7, "--bot", "normal"))
    for new in again:
        assert (new.wait(), course(new)) == (0, course(old))


def test_an_unfinished_game_against_the_computer_is_listed_and_resumed(start, released):
    old = start("play", "race", "--seed", 3, program=released)
    play_to(8, old)
    old.kill()
    listing = start("matches")
    assert listing.wait() == 0
    assert [match["log"] for match in listing.all("match")] == [str(old.log)]
    new = start("resume", "--bot", "random")
    assert new.wait() == 0
    assert course(new)[:9] == course(old)[:9]
    assert verdict_on(old.log)["finished"]


def test_its_settings_relay_list_and_card_set_are_used(mosquitto, start, released, home, tmp_path):
    saving = "from cli import settings; settings.save(settings.Settings(name='Zoë', speed='fast'))"
    subprocess.run([released[0], "-c", saving], cwd=released[-1], check=True)
    subprocess.run([*released, "cards", tmp_path / "cards.toml"], check=True, capture_output=True)
    (home / "relay_config.toml").write_text(f'[[relay]]\nname = "club"\nurl = "{mosquitto.url}"\n')
    host = start("host", "--cards", tmp_path / "cards.toml", "--bot", "random")
    joiner = start("join", host.code, "--bot", "random")
    assert_finished_alike(host, joiner)
    assert host.expect("start")["names"][0] == "Zoë"
    assert host.all("error") == []
