"""A table that is out of view keeps in step, and its player counts as away."""

import pytest

from netplay.events import (
    Chatted,
    ClaimChanged,
    ClocksChanged,
    Ended,
    LinkChanged,
    RivalReading,
    Settled,
    SpectatorsChanged,
    Started,
    TimeCharged,
    TimeUp,
    Undelivered,
)
from netplay.protocol.core.session import Session
from netplay.time_control import TimeControl
from netplay.trouble import Kind
from tests.netplay.protocol.pair import (
    WEEK,
    act,
    at_turn_of,
    cut_off,
    mend,
    numbers,
    open_room,
    resign,
    restart,
    result,
    say,
    ticket_of,
    watch,
)
from tools.simulator.days import GOOD_POST
from tools.simulator.world import World

CLOCK = TimeControl(600_000, 0)
both_seats = pytest.mark.parametrize("seat", [0, 1])


def presence(node):
    return [link.rival for link in node.seen(LinkChanged)]


def charged(node):
    return sum(event.seconds for event in node.seen(TimeCharged))


def reopen_out_of_view(node):
    node.leave()
    node.events.clear()
    assert node.resume(in_view=False)


def forget_events(*nodes):
    for node in nodes:
        node.events.clear()


@both_seats
@pytest.mark.parametrize("clock", [None, CLOCK])
def test_my_rival_sees_me_go_and_come_back_within_one_trip(seat, clock):
    world, *nodes = at_turn_of(0, clock=clock)
    me, rival = nodes[seat], nodes[1 - seat]
    forget_events(me, rival)
    me.set_in_view(False)
    world.run(0.11)
    assert presence(rival) == [False]
    world.run(100)
    me.set_in_view(True)
    world.run(0.11)
    assert (presence(rival), presence(me)) == ([False, True], [])


def test_a_change_of_view_that_is_lost_is_repeated():
    world, host, joiner = at_turn_of(0)
    for in_view in (False, True):
        cut_off(world)
        host.set_in_view(in_view)
        mend(world)
        world.run(2)
        assert presence(joiner)[-1] is in_view


def test_i_still_know_whether_my_rival_is_there():
    world, host, joiner = at_turn_of(0)
    host.set_in_view(False)
    forget_events(host)
    for happening in (joiner.leave, joiner.resume, joiner.kill):
        happening()
        world.run(100)
    assert presence(host) == [False, True, False]


@both_seats
def test_my_rivals_move_gets_its_step_and_i_never_seem_to_be_there(seat):
    world, *nodes = at_turn_of(1 - seat)
    me, rival = nodes[seat], nodes[1 - seat]
    reopen_out_of_view(me)
    world.run(1)
    steps, changes = len(numbers(rival)), len(presence(rival))
    act(rival)
    say(rival, "Your move")
    world.run(5)
    assert len(numbers(me)) == len(numbers(rival)) == steps + 1
    assert me.seen(Chatted)[-1].text == "Your move"
    assert rival.seen(Undelivered)[-1] == Undelivered()
    assert presence(rival)[changes - 1 :] == [False]


@both_seats
@pytest.mark.parametrize("clock", [None, CLOCK])
def test_what_i_owe_arrives_when_my_rivals_game_opens_though_neither_of_us_looks(seat, clock):
    world, *nodes = at_turn_of(seat, clock=clock)
    me, rival = nodes[seat], nodes[1 - seat]
    steps = len(numbers(me))
    rival.leave()
    restart(me)
    act(me, "pass")
    say(me, "Over to you")
    me.set_in_view(False)
    world.run(3000)
    reopen_out_of_view(rival)
    world.run(2)
    assert (len(numbers(rival)), rival.seen(Chatted)[-1].text) == (steps + 1, "Over to you")
    assert not any(presence(me) + presence(rival))


@pytest.mark.parametrize("clock", [None, CLOCK])
def test_with_nothing_owed_it_sends_and_saves_nothing(clock):
    world, host, joiner = at_turn_of(0, clock=clock, weather=GOOD_POST)
    host.set_in_view(False), joiner.set_in_view(False)
    world.run(5)
    before = (len(world.carried), str(world.kept), host.disk.writes, joiner.disk.writes)
    world.run(3600)
    assert (len(world.carried), str(world.kept), host.disk.writes, joiner.disk.writes) == before


def test_with_no_answer_it_asks_each_relay_once_in_ten_minutes_and_only_within_the_budget():
    world, host, joiner = at_turn_of(0, relays=("one", "two"))
    joiner.leave(), host.leave()
    world.run(1)
    world.carried.clear()
    host.resume(in_view=False)
    world.run(3000 - 1)
    assert [(relay, send.idle) for _, relay, send in world.carried] == [("one", True), ("two", True)] * 5


@both_seats
@pytest.mark.parametrize("reopens", [False, True])
@pytest.mark.parametrize(("away", "due"), [(25, 0), (70, 40), (200, 170)])
def test_the_clock_charges_what_it_would_if_i_had_quit(seat, reopens, away, due):
    world, *nodes = at_turn_of(seat, clock=CLOCK)
    me = nodes[seat]
    me.set_in_view(False)
    world.run(away / 2)
    if reopens:
        reopen_out_of_view(me)
    world.run(away / 2)
    assert not charged(me)
    assert nodes[1 - seat].seen(ClocksChanged)[-1].running is None
    me.set_in_view(True)
    world.run(1)
    assert charged(me) == pytest.approx(due, abs=0.5)
    assert nodes[1 - seat].seen(ClocksChanged)[-1].running == seat


def test_nobody_is_charged_or_may_claim_while_the_one_who_waits_is_out_of_view():
    world, host, joiner = at_turn_of(0, clock=CLOCK)
    host.leave(), joiner.set_in_view(False)
    world.run(5000)
    joiner.set_in_view(True)
    assert joiner.seen(ClaimChanged)[-1].seconds > 600
    restart(host)
    world.run(1)
    assert not charged(host)


@both_seats
def test_a_move_chosen_in_a_glance_after_my_time_ran_out_is_not_played(seat):
    world, *nodes = at_turn_of(seat, clock=TimeControl(20_000, 5000))
    me, steps = nodes[seat], numbers(nodes[seat])
    me.set_in_view(False)
    world.run(60)
    me.set_in_view(True)
    act(me, "pass")
    me.set_in_view(False)
    world.run(2)
    assert (me.seen(TimeUp), numbers(me), result(me).reason) == ([TimeUp()], steps, "time")


@pytest.mark.parametrize(("clock", "wait"), [(CLOCK, 630), (None, WEEK)])
def test_opening_my_games_does_not_put_off_my_rivals_claim_and_i_am_told_of_it(clock, wait):
    world, host, joiner = at_turn_of(0, clock=clock)
    host.set_in_view(False)
    world.run(1)
    if not clock:
        joiner.leave()
    world.run(wait - 100)
    if not clock:
        restart(joiner)
    reopen_out_of_view(host)
    world.run(100)
    joiner.feed(Session.claim)
    world.run(5)
    assert (result(host).winner, result(host).reason) == (1, "abandoned")
    assert not (host.disk.private or joiner.disk.private)


def test_my_claim_reaches_a_rival_who_comes_back_later():
    world, host, joiner = at_turn_of(0, clock=CLOCK)
    host.leave()
    world.run(640)
    joiner.feed(Session.claim)
    joiner.set_in_view(False)
    world.run(2000)
    restart(host)
    world.run(1)
    assert result(host).reason == "abandoned"


def test_a_tip_that_i_left_open_does_not_excuse_me():
    world, host, joiner = at_turn_of(0, clock=CLOCK)
    host.feed(lambda session: session.set_reading(True))
    world.run(1)
    host.set_in_view(False)
    world.run(1)
    assert joiner.seen(RivalReading) == [RivalReading(True), RivalReading(False)]


@pytest.mark.parametrize("has_begun", [False, True])
def test_a_timeout_runs_only_in_view(has_begun):
    if has_begun:
        world, me, rival = at_turn_of(1)
        rival.leave()
        me.session.timeout = 20
        say(me, "Hello?")
    else:
        me = open_room(world := World(1), timeout=20)
    world.run(10)
    me.set_in_view(False)
    world.run(1000)
    me.set_in_view(True)
    world.run(19)
    assert me.trouble is None
    world.run(2)
    assert me.trouble.kind is Kind.TIMEOUT


@both_seats
def test_an_ending_is_signed_and_a_rematch_waits_until_i_look(seat):
    world, *nodes = at_turn_of(0)
    me, rival = nodes[seat], nodes[1 - seat]
    me.set_in_view(False)
    resign(rival)
    world.run(5)
    assert me.seen(Ended)[-1].sealed and me.seen(Settled) and rival.seen(Settled)
    me.set_in_view(True)
    me.feed(Session.ask_rematch)
    me.set_in_view(False)
    world.run(1)
    rival.feed(Session.ask_rematch)
    world.run(100)
    assert len(me.seen(Started)) == len(rival.seen(Started)) == 1
    me.set_in_view(True)
    world.run(35)
    assert len(me.seen(Started)) == len(rival.seen(Started)) == 2


def test_a_spectator_turns_to_the_player_who_is_there():
    world, host, joiner = at_turn_of(1)
    spectator = watch(world, ticket_of(host))
    world.run(2)
    host.set_in_view(False)
    world.run(1)
    act(joiner, "pass")
    world.run(1)
    assert (numbers(spectator), host.seen(SpectatorsChanged)[-1].count) == (numbers(host), 0)
