"""Acknowledgements. `test_staying_in_step.py` has loss, crashes and repeats."""

import pytest

from netplay.events import (
    Stepped,
)
from netplay.protocol.format.messages import Status, StepRecord
from tests.netplay.protocol.pair import (
    act,
    at_turn_of,
    numbers,
    play_on,
    seated,
    spoken,
)
from tools.simulator.world import Weather


def test_at_a_persons_pace_few_statuses_are_sent_and_steps_are_hardly_repeated():
    world, host, joiner = seated(weather=Weather(thinking=8))
    play_on(world, host, joiner)
    steps = len(numbers(host))
    assert len(spoken(world, host, StepRecord)) < 1.05 * steps
    assert len(spoken(world, host, Status) + spoken(world, joiner, Status)) < steps / 2


@pytest.mark.parametrize("seat", [0, 1])
def test_a_step_lost_on_a_relay_that_died_is_asked_for_and_comes_by_another(seat):
    world, *nodes = at_turn_of(seat, relays=("one", "two"))
    (in_use,) = nodes[0].session.relay_choice.best
    act(nodes[seat], "go c3")
    world.run(0.15 if seat == 0 else 0.05)
    world.blocks = lambda relay, send: relay == in_use
    assert world.run(1.5, lambda: nodes[1].seen(Stepped)[-1].action == "go c3")
