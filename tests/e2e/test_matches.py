"""Two real processes, through real relays."""

import re
import shlex

import pytest

from engine.race import shipped_cards_text
from tests.e2e.conftest import assert_finished_alike, finish, play_to
from tests.marks import slow
from tools.scripted import story_of, verdict_on
from tools.servers import NostrRelay


@pytest.mark.parametrize("game", ["race", slow("duel")])
def test_two_bots_under_one_home_play_a_match_that_both_can_replay_and_verify(
    broker, pair, start, home, game
):
    host, joiner = pair(
        broker.url, "--bot", "random", game=game, host=["--name", "A<3 & B"], joiner=["--name", "李雷"]
    )
    assert_finished_alike(host, joiner)
    assert (
        joiner.expect("start", game=game, seat=1, names=["A<3 & B", "李雷"])["check"]
        == host.expect("start")["check"]
    )
    replay = start("replay", joiner.log)
    assert replay.wait() == 0
    assert replay.expect("start")["ticket"] is None
    assert story_of(replay) == story_of(host)
    assert verdict_on(host.log) == {"ok": True, "finished": True, "steps": len(host.all("step"))}
    assert list((home / "private").iterdir()) == []


def test_a_script_gets_one_turn_per_decision_and_the_same_turn_after_an_illegal_line(amqtt, pair):
    host, joiner = pair(amqtt.url, game="duel")
    host.send("go e5")
    assert "e5" in host.expect("error", kind="illegal")["message"]
    host.expect("turn", since=host.lines.index(host.expect("error")))
    finish(host, joiner)
    first, again, *rest = [turn["n"] for turn in host.all("turn")]
    assert [first, *rest] == [step["n"] for step in host.all("step", seat=0)]
    assert again == first


def test_a_move_right_behind_an_illegal_line_counts_and_a_spare_one_does_not(amqtt, pair):
    host, joiner = pair(amqtt.url, game="duel")
    host.send("go e5\n\npass\nresign now\nsay done")
    joiner.expect("chat")
    host.expect("chat")
    assert [step["action"] for step in joiner.all("step")] == [None, "pass"]
    assert [turn["n"] for turn in host.all("turn")] == [1, 1, 1]
    assert [e["message"] == "It is not your turn." for e in host.all("error")] == [False, False, True]


def test_a_duel_goes_through_nostr_alone(nostr, pair):
    host, joiner = pair(nostr.url, game="duel")
    for player in (host, joiner):
        player.play_on(lambda turn: "pass")
    assert_finished_alike(host, joiner)


def test_one_shared_relay_is_enough_when_the_lists_only_overlap(amqtt, mosquitto, nostr, pair):
    assert_finished_alike(
        *pair(amqtt.url, "--bot", "random", host=["--relay", nostr.url], joiner=["--relay", mosquitto.url])
    )


def test_a_lan_host_serves_its_own_relay_and_shows_the_command_that_joins_it(start):
    host = start("host", "--lan", "127.0.0.1", "--bot", "random")
    command = shlex.split(host.expect("code")["command"])
    assert command[:2] == ["deepdraft", "join"]
    assert_finished_alike(host, start(*command[1:], "--bot", "random"))


def test_a_late_spectator_sees_the_whole_match_and_is_counted_but_reads_no_chat(broker, pair, start):
    host, joiner = pair(broker.url)
    play_to(25, host, joiner)
    spectator = start("watch", joiner.expect("start")["ticket"], "--relay", broker.url)
    spectator.expect("step", n=25)
    joiner.send("say good luck")
    for player in (host, joiner):
        player.expect("chat", seat=1, text="good luck"), player.expect("spectators", count=1)
    finish(host, joiner)
    assert spectator.wait() == 0
    assert (spectator.expect("start")["seat"], spectator.all("chat")) == (None, [])
    assert story_of(spectator) == story_of(host)
    assert b"good luck" not in host.log.read_bytes()


def test_a_rematch_needs_no_new_code_and_has_a_log_of_its_own(amqtt, pair, tmp_path):
    host, joiner = pair(amqtt.url, game="duel", host=["--log", tmp_path / "ours.ddlog"])
    for player in (host, joiner):
        player.send("rematch")
    host.send("resign")
    host.expect("start", since=host.lines.index(host.expect("end", winner=1, reason="resign")))
    joiner.expect("start", since=joiner.lines.index(joiner.expect("end")))
    joiner.send("resign")
    assert_finished_alike(host, joiner)
    assert [end["winner"] for end in host.all("end")] == [1, 0]
    assert len(host.all("code")) == 1
    assert verdict_on(tmp_path / "ours-2.ddlog")["finished"]


def test_a_card_set_travels_with_the_match_and_lives_in_the_log(amqtt, pair, start, tmp_path):
    cards = tmp_path / "mine.toml"
    cards.write_text(re.sub(r'(?m)^name = "', 'name = "Odd ', shipped_cards_text()), encoding="utf-8")
    host, joiner = pair(amqtt.url, "--bot", "random", host=["--cards", cards])
    assert_finished_alike(host, joiner)
    assert joiner.expect("start")["custom_cards"]
    cards.unlink()
    assert "Odd " in " ".join(start("replay", joiner.log).expect("step", n=1)["text"])


@pytest.mark.slow
def test_no_move_is_lost_to_a_nostr_relay_that_says_slow_down(pair):
    with NostrRelay(events_per_minute=20) as relay:
        host, joiner = pair(relay.url)
        play_to(15, host, joiner)
    assert story_of(host) == story_of(joiner)
