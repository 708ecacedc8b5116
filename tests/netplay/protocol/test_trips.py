"""With 100 ms a trip and no time for anything else, the clock counts the trips."""

import pytest

from netplay.events import Settled, Started
from tests.netplay.protocol.pair import act, at_turn_of, call, code_of, cut_off, mend, numbers, open_room
from tools.simulator.world import World


def trips(world, until):
    began = world.now
    assert world.run(10, until)
    return round((world.now - began) / 0.1, 3)


def test_pairing_takes_five_trips_and_the_set_up_three_more():
    world = World(1)
    host = open_room(world, plays=False)
    joiner = call(world, code_of(host), plays=False)
    assert trips(world, lambda: host.seen(Started)) == 5
    assert trips(world, lambda: numbers(joiner)) == 3


@pytest.mark.parametrize(
    ("seat", "action", "to_host", "to_joiner"),
    [(0, "pass", 0, 1), (0, "go c3", 2, 3), (1, "pass", 1, 2), (1, "go c3", 1, 2)],
)
def test_each_kind_of_step_takes_the_fewest_trips(seat, action, to_host, to_joiner):
    world, *nodes = at_turn_of(seat)
    number = len(numbers(nodes[0]))
    act(nodes[seat], action)
    assert trips(world, lambda: number in numbers(nodes[0])) == to_host
    assert trips(world, lambda: number in numbers(nodes[1])) == to_joiner - to_host


@pytest.mark.parametrize("seat", [0, 1])
def test_a_resume_brings_the_joiner_a_missed_step_in_at_most_three_trips(seat):
    world, *nodes = at_turn_of(0)
    cut_off(world)
    act(nodes[0], "pass")
    nodes[seat].kill()
    mend(world)
    nodes[seat].resume()
    assert trips(world, lambda: 1 in numbers(nodes[1])) == (3 if seat == 0 else 2)


def test_the_seals_are_settled_in_four_trips_with_no_timer():
    world, host, joiner = at_turn_of(0)
    host.feed(lambda session: session.resign(0))
    assert trips(world, lambda: host.seen(Settled) and joiner.seen(Settled)) == 4
