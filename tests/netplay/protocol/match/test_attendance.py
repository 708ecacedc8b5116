import pytest

from netplay.events import ClocksChanged, Ended, Stepped, TimeCharged, TimeUp
from netplay.protocol.format import codec
from netplay.protocol.format.messages import ClockReport, Greeting
from netplay.protocol.match.contact import Touch
from netplay.time_control import TimeControl
from tests.netplay.protocol.pair import act, at_turn_of, numbers, resign, restart, result, say

CLOCK = TimeControl(600_000, 0)


def used(node, seat):
    return 600 - node.seen(ClocksChanged)[-1].left[seat]


def charged(node):
    return sum(event.seconds for event in node.seen(TimeCharged))


def stay_away(node, way, seconds):
    node.events.clear()
    node.sleep(seconds) if way == "sleep" else getattr(node, way)()
    node.world.run(seconds)
    if way != "sleep":
        restart(node)
    node.world.run(1)


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("way", ["leave", "kill", "sleep"])
@pytest.mark.parametrize(("away", "due"), [(25, 0), (70, 40), (200, 170)])
def test_every_way_of_being_away_costs_what_my_rival_waited_past_the_grace(seat, way, away, due):
    _, *nodes = at_turn_of(seat, clock=CLOCK)
    stay_away(nodes[seat], way, away)
    assert due - 2.5 <= charged(nodes[seat]) <= due
    assert used(nodes[1 - seat], seat) == pytest.approx(due + 2, abs=3)


def test_the_grace_is_given_once_in_a_match():
    _, host, _ = at_turn_of(0, clock=CLOCK)
    costs = []
    for _ in range(3):
        stay_away(host, "leave", 20)
        costs.append(charged(host))
    assert costs == pytest.approx([0, 10, 20], abs=1)


@pytest.mark.parametrize("way", ["leave", "kill"])
def test_only_the_time_that_my_rival_sat_there_counts_even_across_their_own_restart(way):
    world, host, joiner = at_turn_of(0, clock=CLOCK)
    host.leave()
    world.run(100)
    getattr(joiner, way)()
    world.run(86_400)
    restart(host), restart(joiner)
    world.run(1)
    assert (60 if way == "kill" else 69.5) <= charged(host) <= 70.5


def test_being_away_on_my_rivals_turn_is_free_until_they_have_moved():
    world, host, joiner = at_turn_of(0, clock=CLOCK)
    joiner.leave()
    world.run(100)
    act(host, "pass")
    world.run(50)
    restart(joiner)
    world.run(1)
    assert charged(joiner) == pytest.approx(20, abs=2.5)


def test_a_rival_who_lies_about_waiting_costs_me_no_more_than_i_was_away():
    world, host, joiner = at_turn_of(0, clock=CLOCK)

    def exaggerate(send):
        envelope, items = joiner.audit.envelope, []
        for signed in map(codec.unpack_signed, envelope.decrypt(send.topic, send.payload)):
            if isinstance(signed.message, ClockReport | Greeting):
                signed = joiner.peer.channel.sign(signed.message._replace(waited_ms=round(world.now * 10**6)))
            items.append(signed.raw)
        return send._replace(payload=envelope.encrypt(send.topic, items))

    joiner.rewrite = exaggerate
    world.run(60)
    assert not charged(host)
    stay_away(host, "leave", 40)
    assert charged(host) == pytest.approx(10)


@pytest.mark.parametrize("seat", [0, 1])
def test_a_move_chosen_after_my_time_ran_out_in_my_absence_is_not_played(seat):
    world, *nodes = at_turn_of(seat, clock=TimeControl(20_000, 5000))
    me, steps = nodes[seat], numbers(nodes[seat])
    me.leave()
    world.run(60)
    restart(me)
    act(me, "pass")
    world.run(2)
    assert (me.seen(TimeUp), numbers(me)) == ([TimeUp()], steps)
    assert (result(me).winner, result(me).reason, me.seen(Ended)[-1].sealed) == (1 - seat, "time", True)


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("is_held", [False, True])
def test_being_away_with_my_move_made_and_not_yet_delivered_costs_nothing(seat, is_held):
    world, *nodes = at_turn_of(seat, clock=CLOCK)
    me, rival = nodes[seat], nodes[1 - seat]
    rival.leave()
    if is_held:
        restart(me)
    act(me, "pass")
    me.leave(), restart(rival)
    world.run(140)
    restart(me)
    world.run(2)
    assert (charged(me), rival.seen(Stepped)[-1].action) == (0, "pass")


def test_reading_with_nobody_there_buys_no_free_absence():
    world, host, joiner = at_turn_of(1, clock=CLOCK)
    host.leave()
    joiner.feed(lambda session: session.set_reading(True))
    joiner.audit.time.stopped()
    world.run(300)
    joiner.leave(), restart(host)
    world.run(300)
    restart(joiner)
    world.run(1)
    assert charged(joiner) == pytest.approx(270, abs=2)


def test_quitting_the_moment_that_i_have_moved_does_not_make_my_next_turn_free():
    world, host, joiner = at_turn_of(1, clock=CLOCK)
    act(joiner, "pass")
    joiner.leave()
    world.run(1)
    act(host, "pass")
    world.run(100)
    restart(joiner)
    world.run(1)
    assert charged(joiner) == pytest.approx(70, abs=2)


def test_a_silence_after_my_concession_is_no_absence_and_does_not_hold_the_concession_back():
    world, host, joiner = at_turn_of(1, clock=CLOCK)
    host.leave()
    resign(joiner)
    world.run(100)
    say(joiner, "Good game")
    assert joiner.peer.contact.touch is Touch.IN_STEP
