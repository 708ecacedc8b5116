"""Old copies of a home folder."""

import pytest

from netplay.events import (
    Chatted,
    ClocksChanged,
    Ended,
    Stepped,
    TimeCharged,
    TimeUp,
    TurnCame,
    Voided,
    Warned,
)
from netplay.protocol.core.session import Session
from netplay.protocol.format import codec
from netplay.protocol.format.messages import Move
from netplay.time_control import TimeControl
from netplay.trouble import Kind
from tests.netplay.protocol.pair import (
    act,
    at_turn_of,
    cut_off,
    mend,
    numbers,
    play_on,
    restart,
    say,
    slip,
    spoken,
    warnings,
    with_spectators,
)
from tools.simulator.node import Node


def go_back_to(node, copy):
    node.kill()
    newer = node.disk.put_back(copy)
    node.audit.restored()
    node.world.run(60)
    restart(node)
    return newer


def twin_of(node):
    twin = Node(node.world, plays=False)
    twin.disk._newest = dict(node.disk._newest)
    twin.disk.put_back(node.disk.safe)
    twin.audit.time.started = lambda turn: None  # The auditor has not seen what the other copy used.
    twin.audit.began = lambda secrets: setattr(twin.audit, "secrets", secrets)
    assert twin.resume()
    return twin


def assert_it_ends_well(world, host, joiner):
    play_on(world, host, joiner)
    assert (host.trouble, joiner.trouble) == (None, None)
    assert host.disk.log == joiner.disk.log


@pytest.mark.parametrize("seat", [0, 1])
def test_a_move_on_an_old_copy_is_never_signed_and_is_dropped_once_the_match_is_seen_to_have_gone_on(seat):
    world, *nodes = at_turn_of(seat)
    me, rival, copy = nodes[seat], nodes[1 - seat], dict(nodes[seat].disk.safe)
    act(me, "go c3")
    world.run(2)
    rival.leave()
    go_back_to(me, copy)
    since = world.now
    act(me, "go a3")
    world.run(30)
    restart(rival)
    world.run(30)
    assert not spoken(world, me, Move, since)
    assert me.seen(Voided) == [Voided(seat, "go a3", was_overtaken=True)]
    assert (me.seen(Stepped)[-1].action, warnings(me), warnings(rival)) == ("go c3", [], [])
    assert_it_ends_well(world, *nodes)


@pytest.mark.parametrize("seat", [0, 1])
def test_a_move_that_one_copy_signed_and_never_delivered_is_not_sent_after_the_other_has_played(seat):
    world, *nodes = at_turn_of(seat)
    me, copy = nodes[seat], dict(nodes[seat].disk.safe)
    cut_off(world)
    other = next(action for action in me.seen(TurnCame)[-1].legal if action not in ("go c3", "pass"))
    act(me, other)
    me.kill(), mend(world)
    first = go_back_to(me, copy)
    act(me, "go c3")
    world.run(5)
    go_back_to(me, first)
    world.run(5)
    assert me.seen(Voided) == [Voided(seat, other, was_overtaken=True)]
    assert_it_ends_well(world, *nodes)


def test_an_old_host_takes_up_the_move_that_the_joiner_has_already_answered():
    world, host, joiner = at_turn_of(0)
    copy = dict(host.disk.safe)
    cut_off(world, joiner)
    act(host, "go c3")
    world.run(1)
    host.kill(), mend(world)
    go_back_to(host, copy)
    act(host, "go a3")
    world.run(5)
    assert [step.action for step in host.seen(Stepped)] == [None, "go c3"]
    assert_it_ends_well(world, host, joiner)


def test_a_host_whose_copy_holds_a_step_that_the_match_went_without_is_told_and_accuses_nobody():
    world, host, joiner = at_turn_of(0)
    copy = dict(host.disk.safe)
    cut_off(world)
    act(host, "pass")
    host.kill(), mend(world)
    forked = go_back_to(host, copy)
    act(host, "go c3")
    world.run(5)
    latest = go_back_to(host, forked)
    world.run(100)
    since = len(world.carried)
    world.run(60)
    assert [[warning.kind for warning in node.seen(Warned)] for node in (host, joiner)] == [[Kind.COPY]] * 2
    assert len(world.carried) - since < 30
    go_back_to(host, latest)
    assert_it_ends_well(world, host, joiner)


@pytest.mark.parametrize("date_is_wrong", [False, True])
def test_an_old_copy_is_heard_by_a_rival_who_has_stayed_open(date_is_wrong, monkeypatch):
    world, host, joiner = at_turn_of(1)
    copy = dict(joiner.disk.safe)
    for _ in range(3):
        restart(joiner)
        say(joiner, "again")
        world.run(2)
    if date_is_wrong:
        monkeypatch.setattr("tools.simulator.node.DATE", 1000)
    go_back_to(joiner, copy)
    world.run(5)
    say(joiner, "still me")
    act(joiner, "pass")
    world.run(5)
    assert (host.seen(Chatted)[-1].text, numbers(host)) == ("still me", [0, 1, 2])


def test_an_old_copy_gets_no_time_back_and_is_not_charged_for_the_time_that_the_other_played():
    world, host, joiner = at_turn_of(1, clock=TimeControl(600_000, 0))
    copy = dict(joiner.disk.safe)
    world.run(100)
    joiner.kill(), host.leave()
    go_back_to(joiner, copy)
    restart(host)
    world.run(1)
    assert joiner.seen(ClocksChanged)[-1].left[1] == pytest.approx(500, abs=15)
    assert (joiner.seen(TimeCharged), host.trouble) == ([], None)


def test_an_old_copy_is_not_charged_for_an_absence_in_which_the_newer_one_revealed_a_link():
    world, host, joiner = at_turn_of(0, clock=TimeControl(600_000, 0))
    copy, joiner.starts_clock = dict(joiner.disk.safe), False
    act(host, "go c3")
    while not world.run(2, lambda: joiner.seen(TurnCame)):
        act(host)
    world.run(100)  # The host waits, and no clock shows that the newer copy was there.
    joiner.kill(), host.leave()
    go_back_to(joiner, copy)
    restart(host)
    world.run(5)
    assert (numbers(joiner), joiner.seen(TimeCharged)) == (numbers(host), [])


def test_of_two_copies_that_are_open_at_once_only_the_later_one_signs():
    world, host, joiner = at_turn_of(1)
    twin = twin_of(joiner)
    world.run(5)
    act(joiner, "go a3"), act(twin, "go c3")
    world.run(5)
    assert [warning.kind for warning in joiner.seen(Warned)] == [Kind.COPY]
    assert (host.trouble, host.seen(Stepped)[-1].action) == (None, "go c3")


def test_a_bundle_may_hold_records_and_fields_of_a_later_version():
    _, host, joiner = at_turn_of(1)
    channel = joiner.peer.channel
    longer = codec.dumps((24, 1, channel.count(), "hello", "a later field"))
    signature = joiner.peer.keys.signer.sign(b"deepdraft chat\0" + channel.ledger.match_id + longer)
    slip(joiner, host, codec.dumps((99, "a later record")) + bytes(64), longer + signature)
    assert (host.seen(Chatted), host.seen(Warned)) == ([Chatted(1, "hello")], [])


def test_only_the_features_that_both_list_are_used(monkeypatch):
    monkeypatch.setattr("netplay.protocol.match.contact.FEATURES", ("old", "new"))
    _, host, joiner = at_turn_of(1)
    assert host.peer.contact.features == {"old", "new"}
    status = joiner.peer.sync.status()
    greeting = codec.unpack_signed(joiner.peer.contact.greeting(0, [])).message
    slip(joiner, host, status, joiner.peer.channel.sign(greeting._replace(features=("old", "later"))).raw)
    assert host.peer.contact.features == {"old"}


@pytest.mark.parametrize("seat", [0, 1])
def test_an_old_copy_that_runs_out_of_time_alone_loses_nothing_once_it_has_caught_up(seat):
    world, *nodes = at_turn_of(seat, clock=TimeControl(90_000, 0))
    me, rival, copy = nodes[seat], nodes[1 - seat], dict(nodes[seat].disk.safe)
    act(me, "pass")
    world.run(1)
    rival.leave()
    go_back_to(me, copy)
    assert world.run(100, lambda: me.seen(TimeUp))
    restart(rival)
    world.run(5)
    restart(me)
    world.run(5)
    assert (me.seen(Ended), rival.seen(Ended), rival.trouble) == ([], [], None)
    assert me.seen(ClocksChanged)[-1].left[seat] == pytest.approx(88, abs=0.5)


def test_a_copy_that_has_been_replaced_runs_no_clock_and_claims_nothing():
    world, host, joiner = at_turn_of(1, clock=TimeControl(60_000, 0))
    twin = twin_of(joiner)
    world.run(2)
    act(twin, "pass")
    world.run(50)
    act(host, "pass")
    world.run(45)
    joiner.feed(Session.claim)
    assert (joiner.seen(TimeUp), joiner.seen(Ended)) == ([], [])
    assert "cannot be claimed here" in warnings(joiner)[-1]


def test_nothing_that_a_tickets_holder_can_write_makes_the_rival_seem_older():
    world, host, joiner = at_turn_of(1)
    status = joiner.peer.sync.status()
    joiner.kill(), restart(host)
    envelope = with_spectators(host)
    older = codec.dumps(codec.loads(status[:-64])[:-1]) + status[-64:]
    for raw in (b"x", status, older):
        host.deliver("relay", envelope.from_seat[1], envelope.encrypt(envelope.from_seat[1], [raw]))
    world.run(1)
    assert host.trouble is None
