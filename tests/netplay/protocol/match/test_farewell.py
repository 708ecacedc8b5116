"""The status that is kept ready for a program that is ended without warning."""

from netplay.protocol.format import codec
from netplay.protocol.format.messages import Status
from tests.netplay.protocol.pair import act, at_turn_of, play_on, spoken, warnings


def status_in(node, send):
    (raw,) = node.audit.envelope.decrypt(send.topic, send.payload)
    return codec.unpack_signed(raw).message


def test_a_farewell_is_kept_until_it_is_out_of_date_and_shares_no_counter():
    world, host, joiner = at_turn_of(0)
    first = joiner.session.farewell()
    assert joiner.session.farewell() == first
    world.run(20)
    second = joiner.session.farewell()
    act(host, "pass")
    world.run(0.5)
    farewells = [status_in(joiner, each) for each in (first, second, joiner.session.farewell())]
    assert farewells[2].records == farewells[1].records + 1
    world.run(20)
    counters = {each.counter for each in farewells}
    assert len(counters) == 3
    assert counters.isdisjoint(each.message.counter for each in spoken(world, joiner, Status))


def test_play_goes_on_after_a_farewell_that_was_not_the_end():
    world, host, joiner = at_turn_of(0)
    farewell = joiner.session.farewell()
    host.deliver("relay", farewell.topic, farewell.payload)
    assert not host.session.rival_present
    world.run(20)
    host.deliver("relay", farewell.topic, farewell.payload)
    assert host.session.rival_present
    play_on(world, host, joiner)
    assert not warnings(host) + warnings(joiner)
