"""What a player is told of a move before it has a step."""

import pytest

from netplay.events import (
    Ended,
    MoveSent,
    RivalMoved,
    Stepped,
    TurnCame,
    Undelivered,
    Voided,
)
from tests.netplay.protocol.pair import (
    act,
    at_turn_of,
    numbers,
    play_on,
    resign,
    restart,
    seated,
)
from tools.simulator.world import Weather


@pytest.mark.parametrize("action", ["pass", "go c3"])
def test_a_resumed_hosts_move_survives_any_number_of_quits_while_the_rival_is_away(action):
    world, host, joiner = at_turn_of(0)
    joiner.leave()
    restart(host)
    act(host, action)
    for _ in range(2):
        assert (host.seen(MoveSent), host.seen(Undelivered)) == (
            [MoveSent(action)],
            [Undelivered(move=True, is_held=True)],
        )
        host.leave()
        restart(host)
        assert not host.seen(TurnCame)
    restart(joiner)
    world.run(5)
    assert [step.action for step in joiner.seen(Stepped)] == [None, action]
    assert host.seen(Undelivered)[-1] == Undelivered()
    restart(host)
    world.run(5)
    assert (host.seen(MoveSent), numbers(host)) == ([], [0, 1])


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("action", ["pass", "go c3", "resign"])
def test_a_move_is_undelivered_until_the_rivals_game_has_it(seat, action):
    world, *nodes = at_turn_of(seat)
    nodes[1 - seat].leave()
    resign(nodes[seat]) if action == "resign" else act(nodes[seat], action)
    world.run(60)
    assert nodes[seat].seen(Undelivered)[-1].move
    restart(nodes[1 - seat])
    world.run(5)
    assert not nodes[seat].seen(Undelivered)[-1].move


def test_the_hosts_move_shows_at_once_at_home_and_after_one_trip_at_the_rivals_with_no_outcome():
    world, host, joiner = at_turn_of(0)
    act(host, "go c3")
    assert host.seen(MoveSent) == [MoveSent("go c3")]
    world.run(0.11)
    assert joiner.seen(RivalMoved) == [RivalMoved(0, "go c3")]
    assert numbers(host) == numbers(joiner) == [0]


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("trip", [0.05, 0.4, 1.5])
def test_the_hosts_lag_is_just_how_much_later_the_joiner_has_the_step(seat, trip):
    world, *nodes = at_turn_of(seat, weather=Weather(delay=(trip, trip)))
    world.run(10)
    act(nodes[seat], "go c3")
    lands_at = []
    for node in nodes:
        world.run(10, lambda node=node: node.seen(Stepped)[-1].action == "go c3")
        lands_at.append(world.now + node.seen(Stepped)[-1].rival_lag)
    assert lands_at[0] == pytest.approx(lands_at[1])


def test_a_rival_who_was_away_does_not_make_the_hosts_die_wait():
    world, host, joiner = at_turn_of(0)
    joiner.kill()
    act(host, "go c3")
    world.run(100)
    restart(joiner)
    world.run(5)
    assert host.seen(Stepped)[-1].rival_lag == pytest.approx(0.1)


@pytest.mark.parametrize("mover", [0, 1])
def test_a_move_that_the_hosts_resignation_crossed_is_voided_before_the_ending(mover):
    world, host, joiner = at_turn_of(mover)
    act((host, joiner)[mover], "go c3"), resign(host)
    world.run(5)
    told = [event for event in joiner.events if isinstance(event, Voided | Ended)]
    assert told == [Voided(mover, "go c3"), *joiner.seen(Ended)]


def test_a_resignation_that_the_final_step_crossed_is_voided():
    world, host, joiner = seated(game="duel")
    play_on(world, host, joiner, steps=1)
    assert world.run(3600, lambda: host.peer.ledger.result)
    resign(joiner)
    world.run(10)
    assert joiner.seen(Voided) == [Voided(1, "resign")]
