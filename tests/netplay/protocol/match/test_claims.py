from math import ceil

import pytest

import engine
from netplay.events import (
    Chatted,
    ClaimChanged,
    Ended,
    Settled,
    TurnCame,
    Warned,
)
from netplay.protocol.core.session import Session
from netplay.protocol.format import codec
from netplay.protocol.format.messages import Claim
from netplay.protocol.log.header import Terms
from netplay.protocol.pairing.host_side import HostPairing
from netplay.storage import frames, log
from netplay.time_control import TimeControl
from netplay.trouble import Kind
from tests.netplay.protocol.pair import (
    WEEK,
    act,
    at_turn_of,
    call,
    code_of,
    come_back_after,
    cut_off,
    mend,
    numbers,
    player,
    resign,
    restart,
    result,
    say,
    seated,
    slip,
    ticket_of,
    warnings,
    watch,
)
from tools.simulator.node import Node
from tools.simulator.world import World

MINUTE = TimeControl(60_000, 0)


def claims(node):
    """Whether the claim was allowed."""
    node.feed(Session.claim)
    return any(ended.result.reason == "abandoned" for ended in node.seen(Ended))


def wait_a_week(*nodes):
    for node in nodes:
        node.leave()
    node.world.run(WEEK + 1)
    for node in nodes:
        restart(node)
    node.world.run(6)


def left_waiting(seat=0, action="pass", **how):
    """That seat has just moved, with the rival gone."""
    world, *nodes = at_turn_of(seat, **how)
    nodes[1 - seat].kill()
    act(nodes[seat], action)
    return world, nodes[seat], nodes[1 - seat]


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("action", ["pass", "go c3"])
@pytest.mark.parametrize(("clock", "wait"), [(None, WEEK), (MINUTE, 90)])
def test_a_claim_is_allowed_once_the_wait_from_my_first_sending_is_over(seat, action, clock, wait):
    world, me, _ = left_waiting(seat, action, clock=clock)
    due_at = world.now + wait
    if not clock:
        come_back_after(me, wait - 60)
        due_at = ceil(due_at)
    world.run(due_at - world.now - 1)
    assert not claims(me)
    assert me.seen(Warned)[-1].kind is Kind.ILLEGAL
    assert "You can in 0:01" in warnings(me)[-1]
    world.run(1.1)
    countdown, due = me.seen(ClaimChanged)
    assert (0 < countdown.seconds < wait, due.seconds) == (True, 0)
    assert claims(me)
    assert (result(me).winner, result(me).reason, me.seen(Ended)[0].sealed) == (seat, "abandoned", False)
    verified = me.disk.verified()
    assert (verified.fault, verified.ledger.finished, verified.ledger.result) == (None, False, result(me))
    assert me.seen(Settled) and me.disk.private


def test_nobody_can_claim_on_their_own_turn_or_after_resigning():
    world, host, joiner = at_turn_of(1)
    host.kill()
    world.run(3600)
    assert not claims(joiner)
    resign(joiner)
    world.run(3600)
    assert not claims(joiner)


@pytest.mark.parametrize(("clock", "allowed"), [(None, False), (MINUTE, True)])
def test_a_rival_who_is_there_can_be_claimed_against_only_by_the_clock(clock, allowed):
    world, host, joiner = seated(game="duel", clock=clock)
    joiner.starts_clock = False
    act(host, "pass")
    world.run(3600)
    assert claims(host) == allowed


def test_reading_excuses_a_rival_for_ten_minutes_and_no_longer():
    world, host, joiner = at_turn_of(1, clock=MINUTE)
    joiner.feed(lambda session: session.set_reading(True))
    world.run(650)
    assert not claims(host)
    world.run(60)
    assert claims(host)


def test_with_a_clock_the_wait_stands_while_none_of_my_relays_is_up_or_my_game_is_closed():
    world, me, _ = left_waiting(clock=TimeControl(570_000, 0))
    world.run(200.1)
    me.feed(lambda session: session.relay_down("relay"))
    world.run(500)
    assert not claims(me)
    assert "6:40" in warnings(me)[-1]
    me.feed(lambda session: session.relay_up("relay", 10))
    world.run(205)
    come_back_after(me, 5000)
    world.run(194)
    assert not claims(me)
    world.run(2)
    assert claims(me)


@pytest.mark.parametrize("stop", ["leave", "kill"])
def test_with_no_clock_a_night_is_no_reason_to_claim_and_each_word_begins_the_week_again(stop):
    world, me, rival = left_waiting()
    come_back_after(me, 5 * 86_400)
    world.run(700)
    assert not claims(me)
    assert "You can in 47:4" in warnings(me)[-1]
    restart(rival)
    world.run(5)
    getattr(me, stop)(), rival.kill()
    world.run(WEEK - 60)
    restart(me)
    world.run(30)
    assert not claims(me)
    world.run(640)
    assert claims(me)


def test_the_week_begins_with_my_move_however_long_the_rival_has_been_silent():
    world, host, joiner = at_turn_of(0)
    joiner.kill()
    wait_a_week(host)
    world.run(1000)
    act(host, "pass")
    come_back_after(host, WEEK - 100)
    world.run(10)
    assert not claims(host)


def test_after_a_week_i_must_still_listen_on_a_relay_before_i_claim():
    world, me, _ = left_waiting()
    come_back_after(me, WEEK + 1)
    me.feed(lambda session: session.relay_down("relay"))
    world.run(60)
    assert not claims(me)


def on_the_hosts_relay(relays):
    world = World(1)
    host = Node(world, relays, plays=False)
    host.own_relay = "own"
    host.start(lambda session: HostPairing(session, Terms(engine.new("duel"), MINUTE), "Host"))
    joiner = call(world, code_of(host), relays=relays, plays=False)
    world.run(2)
    return world, host, joiner


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("is_resumed", [False, True])
def test_with_no_relay_but_the_hosts_own_either_may_close_the_match_and_nobody_wins(seat, is_resumed):
    world, *nodes = on_the_hosts_relay(("own",))
    me, rival = nodes[seat], nodes[1 - seat]
    if seat == 0:
        act(me, "pass")
    rival.kill()
    if is_resumed:
        restart(me)
    if seat == 1:
        me.feed(lambda session: session.relay_down("own"))
    world.run(85)
    assert not claims(me)
    world.run(6)
    assert me.seen(ClaimChanged)[-1] == ClaimChanged(0, wins=False)
    assert claims(me)
    restart(rival), restart(me)
    world.run(5)
    assert result(me) == result(rival) == engine.Result(None, (0, 0), "abandoned")
    assert me.disk.log == rival.disk.log
    assert me.disk.verified().ledger.result == result(me)


def test_a_host_with_another_relay_wins_a_claim_but_its_own_relay_does_not_run_the_wait():
    world, host, joiner = on_the_hosts_relay(("own", "public"))
    joiner.feed(lambda session: session.relay_up("public", 10))
    world.run(1)
    joiner.kill()
    act(host, "pass")
    host.feed(lambda session: session.relay_down("public"))
    world.run(200)
    assert not claims(host)
    host.feed(lambda session: session.relay_up("public", 10))
    world.run(91)
    assert claims(host)
    assert result(host).winner == 0


def test_a_rival_who_returns_before_i_claim_goes_on_with_their_saved_time():
    world, host, joiner = at_turn_of(1, clock=MINUTE)
    world.run(18.1)
    joiner.leave()
    world.run(25)
    assert host.seen(ClaimChanged)[-1].seconds > 0
    restart(joiner)
    world.run(1)
    assert joiner.seen(TurnCame)[0].clock[1] == 40
    assert host.seen(ClaimChanged)[-1].seconds is None
    joiner.kill(), restart(host)
    world.run(60)
    assert not claims(host)
    world.run(11)
    assert claims(host)


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("action", ["pass", "go c3"])
def test_the_rival_is_told_when_both_games_are_next_open(seat, action):
    world, me, rival = left_waiting(seat, action)
    wait_a_week(me)
    assert claims(me)
    me.leave()
    restart(rival)
    world.run(30)
    assert not rival.seen(Ended)
    restart(me)
    assert not me.seen(Settled)
    world.run(5)
    assert rival.seen(Ended) == me.seen(Ended)
    assert me.disk.log == rival.disk.log
    assert me.seen(Settled) and rival.seen(Settled)
    assert not me.disk.private + rival.disk.private
    since = len(world.carried)
    world.run(60)
    assert all(send.idle for _, _, send in world.carried[since:])


def test_a_host_whose_step_never_arrived_logs_the_claim_after_it():
    world, host, joiner = at_turn_of(1)
    cut_off(world, host)
    act(joiner, "pass")
    world.run(1)
    wait_a_week(host, joiner)
    assert claims(joiner)
    world.run(1)
    assert (result(host), numbers(host), host.disk.verified().fault) == (result(joiner), [0, 1, 2], None)


def test_a_claim_does_not_replace_an_ending_that_the_rival_already_has():
    world, host, joiner = at_turn_of(0)
    cut_off(world, host)
    resign(host)
    wait_a_week(host, joiner)
    assert claims(joiner)
    world.run(5)
    assert [ended.result.reason for ended in host.seen(Ended)] == ["resign"]
    assert "before its ending arrived" in warnings(host)[0]
    assert host.seen(Settled)


def test_two_players_who_were_cut_off_may_both_claim_and_each_is_told():
    world, host, joiner = at_turn_of(1)
    cut_off(world)
    act(joiner, "pass")
    wait_a_week(host, joiner)
    assert claims(host) and claims(joiner)
    mend(world)
    world.run(60)
    assert all("claimed this match too" in warnings(node)[0] for node in (host, joiner))
    since = len(world.carried)
    world.run(60)
    assert all(send.idle for _, _, send in world.carried[since:])


def test_a_machine_that_slept_through_the_wait_accuses_nobody():
    _, host, joiner = at_turn_of(1)
    date = joiner.session.date
    joiner.session.date = lambda: date() + WEEK
    me = player(host)
    slip(host, joiner, codec.sign(Claim(2, 0), me.keys.signer, me.ledger.context(2)).raw)
    assert (joiner.trouble, result(joiner).reason) == (None, "abandoned")


def test_a_spectator_sees_the_claim_and_there_is_no_rematch():
    world, me, _ = left_waiting()
    wait_a_week(me)
    spectator = watch(world, ticket_of(me))
    world.run(1)
    assert claims(me)
    me.feed(Session.ask_rematch)
    world.run(1)
    assert spectator.seen(Ended) == me.seen(Ended)
    assert "no rematch" in warnings(me)[-1]


@pytest.mark.parametrize(
    "change",
    [
        lambda records: records.append(records[-1]),
        lambda records: records.pop(-2),
        lambda records: records.insert(-1, records.pop()),
    ],
)
def test_a_claim_holds_only_at_the_end_of_the_steps_that_it_was_signed_for(change):
    _, me, _ = left_waiting()
    wait_a_week(me)
    assert claims(me)
    records = log.scan(me.disk.log).records
    change(records)
    me.disk.log = log.magic(1) + frames.framed(records)
    assert me.disk.verified().fault


def test_a_waiting_chat_line_arrives_with_the_claim():
    world, me, rival = left_waiting()
    say(me, "I give up waiting")
    wait_a_week(me)
    assert claims(me)
    restart(rival), restart(me)
    assert world.run(5, lambda: rival.seen(Ended))
    assert rival.seen(Chatted) == [Chatted(0, "I give up waiting")]


def test_a_player_who_has_resigned_is_told_that_this_is_why_there_is_no_claim():
    world, host, joiner = at_turn_of(0)
    host.kill()
    resign(joiner)
    world.run(700)
    joiner.feed(Session.claim)
    assert "given up" in joiner.seen(Warned)[-1].message
    assert result(joiner).reason == "resign"
