"""A live match whose two players are never again there together."""

from copy import deepcopy

import pytest

from netplay.events import Chatted, ClaimChanged, Ended, MailChanged, MoveSent, Stepped, TimeUp, TurnCame
from netplay.protocol.core.session import Session
from netplay.time_control import TimeControl
from tests.netplay.protocol.pair import (
    WEEK,
    act,
    at_turn_of,
    cut_off,
    mend,
    numbers,
    resign,
    restart,
    result,
    say,
)
from tools.simulator.days import GOOD_POST


def apart(seat, **how):
    world, *nodes = at_turn_of(seat, weather=GOOD_POST, **how)
    nodes[1 - seat].leave(), world.run(20)
    return world, nodes[seat], nodes[1 - seat]


def deliver(node, late):
    """The relay answers the errands that were held back, and all later ones."""
    del node.send_on
    for errand in late:
        node.send_on(errand)
    node.world.run(2)


def visit(node, *deeds):
    restart(node), node.world.run(10)
    for deed in deeds:
        deed(node)
    node.leave(), node.world.run(20)


@pytest.mark.parametrize("seat", [0, 1])
def test_a_move_and_a_line_arrive_and_the_match_goes_on(seat):
    world, me, rival = apart(seat)
    number = me.seen(TurnCame)[-1].n
    act(me, "pass"), say(me, "back tomorrow"), world.run(5)
    assert me.seen(MailChanged)[-1].relays == 1
    me.leave(), world.run(20)
    visit(rival, lambda node: act(node, "go c3"))
    assert number in numbers(rival)
    assert [line.text for line in rival.seen(Chatted)] == ["back tomorrow"]
    visit(me), visit(rival), visit(me)
    assert max(numbers(me)) == max(numbers(rival)) == number + 1


@pytest.mark.parametrize("seat", [0, 1])
def test_a_resignation_is_sealed_at_both_ends_and_the_mail_is_cleared(seat):
    world, me, rival = apart(seat)
    resign(me), me.leave(), world.run(20)
    for node in (rival, me) * 3:
        if node.disk.private:
            visit(node)
    assert me.disk.log == rival.disk.log
    assert (me.disk.verified().ledger.finished, me.disk.private, rival.disk.private) == (True, b"", b"")
    assert sum(bool(versions[-1]) for versions in world.kept["relay"].values()) <= 1


@pytest.mark.parametrize("seat", [0, 1])
def test_the_rival_is_told_of_a_claim_before_being_asked_for_a_move(seat):
    world, me, rival = apart(seat)
    act(me, "pass"), me.leave(), world.run(WEEK + 600)
    restart(me)
    assert world.run(600, lambda: ClaimChanged(0) in me.seen(ClaimChanged))
    me.feed(Session.claim), me.leave(), world.run(20)
    visit(rival)
    assert result(rival) == result(me)
    assert result(me).winner == seat


def test_an_old_copy_that_runs_out_of_time_does_not_lose_by_mail():
    world, host, joiner = at_turn_of(1, weather=GOOD_POST, clock=TimeControl(90_000, 0))
    copy = dict(joiner.disk.safe)
    act(joiner, "pass"), world.run(1), host.kill(), joiner.kill()
    joiner.disk.put_back(copy), joiner.audit.restored(), restart(joiner)
    assert world.run(100, lambda: joiner.seen(TimeUp))
    joiner.leave(), world.run(20), visit(host)
    assert not host.seen(Ended)


def test_an_old_copy_that_finds_its_own_move_in_the_mail_does_not_call_a_fair_claim_early():
    world, joiner, host = apart(1, clock=TimeControl(60_000, 0))
    copy = dict(joiner.disk.safe)
    act(joiner, "pass"), world.run(5), joiner.leave(), world.run(20)
    only_my_move = deepcopy(world.kept["relay"])
    restart(host), world.run(5), act(host, "pass")
    assert world.run(120, lambda: ClaimChanged(0) in host.seen(ClaimChanged))
    host.feed(Session.claim), host.kill(), world.run(20)
    world.kept["relay"] = only_my_move
    joiner.disk.put_back(copy), joiner.audit.restored(), restart(joiner), world.run(10)
    assert [move.action for move in joiner.seen(MoveSent)] == ["pass"]
    restart(host), world.run(10)
    assert joiner.trouble is None
    assert result(joiner).reason == "abandoned"


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(("mailed", "signed"), [("go c3", "pass"), ("pass", "go c3")])
@pytest.mark.parametrize("is_rival_greeted", [True, False])
def test_a_move_in_mail_that_comes_late_does_not_turn_an_old_copy_into_a_cheat(
    seat, mailed, signed, is_rival_greeted
):
    world, me, rival = apart(seat)
    copy, late, number = dict(me.disk.safe), [], me.seen(TurnCame)[-1].n
    act(me, mailed), world.run(5), me.leave(), world.run(20)
    me.disk.put_back(copy), me.audit.restored()
    me.send_on, rival.send_on = lambda errand: None, late.append
    restart(me), restart(rival)
    if not is_rival_greeted:
        rival.peer.sync.take_greeting = lambda greeting: []
    world.run(1)
    cut_off(world, rival)
    deliver(rival, late)
    vars(rival.peer.sync).pop("take_greeting", None)
    act(me, signed), world.run(2), mend(world), world.run(30)
    assert (rival.trouble, rival.seen(Stepped)[number].action) == (None, signed)


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("way", ["leave", "kill"])
def test_a_move_in_mail_that_comes_late_arrives_though_its_player_looked_in_meanwhile(seat, way):
    world, me, rival = apart(seat)
    late, number = [], me.seen(TurnCame)[-1].n
    act(me, "pass"), world.run(5), me.leave(), world.run(20)
    rival.send_on = late.append
    cut_off(world, rival), restart(rival), restart(me), world.run(1)
    deliver(rival, late)
    getattr(me, way)(), mend(world), world.run(60)
    assert number in numbers(rival)


def test_a_restored_host_takes_its_own_step_from_late_mail_and_so_throws_no_die_twice():
    world, joiner, host = apart(1)
    copies, late = {node: dict(node.disk.safe) for node in (host, joiner)}, []
    act(joiner, "go c3"), world.run(5), joiner.leave(), world.run(20), visit(host)
    thrown = host.seen(Stepped)[2].hash
    joiner.send_on, host.send_on = lambda errand: None, late.append
    for node, copy in copies.items():
        node.disk.put_back(copy), node.audit.restored(), restart(node)
    world.run(1), deliver(host, late)
    assert [node.seen(Stepped)[-1].hash for node in copies] == [thrown, thrown]
