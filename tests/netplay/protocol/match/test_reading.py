from netplay.events import (
    RivalReading,
)
from netplay.protocol.format import codec
from netplay.protocol.format.messages import Status
from tests.netplay.protocol.pair import (
    cut_off,
    mend,
    restart,
    seated,
    slip,
)


def set_reading(node, reading):
    node.feed(lambda session: session.set_reading(reading))


def test_the_host_sees_that_the_joiner_is_reading_and_has_stopped_even_if_a_notice_is_lost():
    world, host, joiner = seated()
    set_reading(joiner, True)
    world.run(60)
    assert host.seen(RivalReading) == [RivalReading(True)]
    cut_off(world)
    set_reading(joiner, False)
    mend(world)
    world.run(60)
    assert host.seen(RivalReading) == [RivalReading(True), RivalReading(False)]


def test_a_restart_at_either_end_leaves_the_truth_on_screen():
    world, host, joiner = seated()
    set_reading(joiner, True)
    world.run(10)
    restart(host)
    world.run(10)
    restart(joiner)
    world.run(10)
    assert host.seen(RivalReading) == [RivalReading(True), RivalReading(False)]


def test_only_the_rival_can_say_that_they_are_reading():
    _, host, joiner = seated()
    slip(
        joiner,
        host,
        codec.with_signature(Status(1, 99, 0, 1, 0, False, False, False, reading=True), bytes(64)).raw,
    )
    assert not host.seen(RivalReading)
