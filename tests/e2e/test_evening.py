"""A series, its spectators, take-backs and the deal of the day, as a script sees them."""

from pathlib import Path

import pytest

from cli.app import daily
from netplay.replay import load, verify
from tests.e2e.conftest import at_random


@pytest.mark.parametrize("game", ["duel", "race"])
def test_a_best_of_three_with_a_take_back_a_resume_and_a_spectator_from_the_lobby(mosquitto, start, game):
    relay = "--relay", mosquitto.url
    host = start("host", game, "--best-of", 3, *relay)
    spectator = start("watch", host.expect("code")["ticket"], *relay)
    joiner = start("join", host.code, *relay)
    spectator.expect("step", n=0)
    host.expect("step", n=0)
    first = load(host.log).steps[0].after.actor
    mover, other = (host, joiner)[first], (joiner, host)[first]
    mover.send(mover.expect("turn")["legal"][-1]), other.expect("step", n=1), mover.expect("step", n=1)
    mover.send("takeback"), other.expect("takeback", seat=first), other.send("takeback")
    assert spectator.expect("taken-back")["hash"] == spectator.expect("step", n=0)["hash"]
    mover.expect("turn", n=3), host.send("say gg"), joiner.expect("chat"), joiner.send("resign")
    second = joiner.expect("start", series={"best_of": 3, "played": 1, "wins": [1, 0]})
    other.expect("turn", n=1, since=other.lines.index(other.expect("series")))
    spectator.expect("start", check=second["check"])
    joiner.kill()
    joiner = start("resume", second["log"])
    joiner.expect("link", rival=True), joiner.send("resign")
    for each in (host, joiner, spectator):
        assert each.expect("series", winner=0)["wins"] == [2, 0]
        assert each.wait() == 0
    logs = [line["log"] for line in host.all("start")]
    assert [load(Path(log)).steps[0].after.actor for log in logs] == [first, 1 - first]


def test_either_player_can_end_the_ticket(mosquitto, pair, start):
    host, joiner = pair(mosquitto.url, "--rematches", 1, game="duel")
    spectator = start("watch", host.expect("start")["ticket"], "--relay", mosquitto.url)
    joiner.expect("spectators", count=1), spectator.expect("step")
    joiner.send("unticket"), joiner.send("resign")
    assert spectator.wait() == 0
    assert (len(spectator.all("start")), len(spectator.all("end"))) == (1, 1)
    assert host.expect("start", since=host.lines.index(host.expect("end")))


@pytest.mark.parametrize("game", [["race"], ["labyrinth"], ["duel", "--rival", "human"]])
def test_on_one_machine_a_take_back_is_immediate_and_sets_no_record(start, game):
    player = start("play", *game, "--seed", 3)
    turn = player.expect("turn")
    player.send("takeback")
    assert "no move yet" in player.expect("error")["message"]
    player.send(turn["legal"][0]), player.send("takeback")
    taken = player.expect("taken-back")
    assert taken["hash"] == player.expect("step", n=turn["n"] - 1)["hash"]
    assert player.expect("turn", n=taken["n"] + 1)["legal"] == turn["legal"]
    player.play_on(at_random())
    assert (player.wait(), verify(player.log).finished) == (0, True)
    assert start("replay", player.log).expect("taken-back")["hash"] == taken["hash"]
    stats = start("stats")
    assert (stats.wait(), stats.all("record")) == (0, [])


@pytest.mark.slow
@pytest.mark.parametrize("game", daily.GAMES)
def test_the_hard_bots_result_is_that_of_the_same_deal_and_only_my_first_try_counts(start, game):
    first = start("daily", game, "--bot", "hard")
    told = first.expect("daily", first_try=True, streak=1)
    assert told["hard_bot"] == {key: first.expect("end")[key] for key in ("winner", "scores", "reason")}
    second = start("daily", game, "--bot", "random")
    assert second.expect("daily", first_try=False)["text"][1] == f"On my first try {told['text'][1]}"
    assert (second.wait(), verify(second.log).finished) == (0, True)
    assert (
        start("stats").expect("record", game=game, rival="normal" if game == "race" else None)["played"] == 2
    )
