import pytest

from netplay.events import (
    ClocksChanged,
    MailChanged,
    Stepped,
    TakeBack,
    TakeBackAsked,
    TakeBackDeclined,
    TurnCame,
)
from netplay.protocol.format import codec
from netplay.protocol.format.messages import StepRecord, TakeBackWord
from netplay.protocol.log import take_back
from netplay.protocol.log.ledger import Foul
from netplay.protocol.log.verify import verify_records
from netplay.time_control import TimeControl
from tests.netplay.protocol.days.pals import begun, finish, go, look
from tests.netplay.protocol.pair import act, at_turn_of, restart, ticket_of, warnings, watch


def ask(node):
    node.feed(lambda session: session.take_back(()))
    node.world.run(3)


def answer(node, agrees=True):
    node.feed(lambda session: session.answer(agrees))
    node.world.run(3)


def after_a_move(seat, action="pass", **how):
    world, *nodes = at_turn_of(seat, **how)
    before = nodes[seat].seen(Stepped)[-1]
    act(nodes[seat], action), world.run(3)
    return world, nodes[seat], nodes[1 - seat], before


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("goes_on", [False, True])
def test_an_agreed_wish_restores_the_position_at_every_end_and_the_log_only_grows(seat, goes_on):
    world, me, rival, before = after_a_move(seat, "go c3")
    if goes_on:
        act((me, rival)[me.peer.ledger.actor != seat]), world.run(3)
        before = [
            step for step in me.seen(Stepped) if step.after.actor == seat and step is not me.seen(Stepped)[-1]
        ][-1]
    spectator, log = watch(world, ticket_of(me)), me.disk.log
    ask(me)
    assert rival.seen(TakeBackAsked) == [TakeBackAsked(seat, has_seen_chance=True)]
    answer(rival)
    for node in (me, rival, spectator):
        last = node.seen(Stepped)[-1]
        assert (last.take_back, last.hash) == (TakeBack(seat, before.n + 1), before.hash)
    assert me.seen(TurnCame)[-1].n == last.n + 1
    act(me), world.run(3)
    assert me.disk.log == rival.disk.log
    assert me.disk.log.startswith(log)
    assert me.disk.verified().fault is None


def test_the_same_move_again_is_rolled_from_new_links():
    world, me, rival, _ = after_a_move(0, "go c3")
    ask(me), answer(rival), act(me, "go c3"), world.run(3)
    steps = [codec.unpack_signed(raw).message for raw in me.peer.ledger.records]
    links = [link for step in steps for link in step.links]
    assert len(links) == len(set(links)) == 6


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("reply", ["declines", "moves on"])
def test_a_wish_that_is_declined_or_passed_over_changes_nothing(seat, reply):
    world, me, rival, _ = after_a_move(seat)
    ask(me)
    assert rival.seen(TakeBackAsked) == [TakeBackAsked(seat, has_seen_chance=False)]
    answer(rival, agrees=False) if reply == "declines" else act(rival)
    world.run(3)
    assert me.seen(TakeBackDeclined) == [TakeBackDeclined(seat)]
    assert not any(step.take_back for step in me.seen(Stepped))


def test_a_wish_outlives_a_restart_and_cannot_be_repeated_or_made_with_no_move():
    world, me, rival, _ = after_a_move(0)
    ask(rival)
    assert "no move yet that can be taken back" in warnings(rival)[0]
    rival.kill(), ask(me), ask(me)
    assert "asked already" in warnings(me)[0]
    restart(me), restart(rival), world.run(10), answer(rival)
    assert me.seen(Stepped)[-1].take_back


def test_no_clock_gets_time_back():
    world, host, joiner = at_turn_of(0, clock=TimeControl(60_000, 2000))
    world.run(10), act(host, "pass"), world.run(5), ask(host)
    before = host.seen(ClocksChanged)[-1].left
    answer(joiner)
    assert host.seen(Stepped)[-1].take_back
    assert all(now <= then for now, then in zip(host.seen(ClocksChanged)[-1].left, before, strict=True))


@pytest.mark.parametrize("consent", ["none", "my own", "for another place", "a refusal"])
def test_one_that_only_one_player_signed_is_refused_in_play_and_by_verify(consent):
    world, host, joiner = at_turn_of(1)
    act(joiner, "pass"), world.run(3)
    ledger, mine, theirs = host.peer.ledger, host.peer.keys.signer, joiner.peer.keys.signer
    n = ledger.next_number
    signature = {
        "none": b"",
        "my own": codec.sign(TakeBackWord(n, 0, True), mine, ledger.context(n)).signature,
        "for another place": codec.sign(
            TakeBackWord(n - 1, 0, True), theirs, ledger.context(n - 1)
        ).signature,
        "a refusal": codec.sign(TakeBackWord(n, 0, False), theirs, ledger.context(n)).signature,
    }[consent]
    step = StepRecord(n, 0, take_back.action_for(0, signature), (), None, (), b"", bytes(32))
    forged = codec.sign(step, mine, ledger.context(n))
    with pytest.raises(Foul, match="without the other player's signature"):
        joiner.peer.ledger.admit(forged)
    assert (
        "without the other player's" in verify_records([*ledger.opening, *ledger.records, forged.raw]).fault
    )


def test_over_days_i_ask_and_leave_and_find_my_move_again():
    pals, mover, waiter = begun()
    look(pals, waiter), ask(waiter), go(pals, waiter)
    look(pals, mover)
    assert [wish.seat for wish in mover.seen(TakeBackAsked)] == [waiter.seat]
    answer(mover), go(pals, mover), look(pals, waiter)
    taken = waiter.seen(Stepped)[-1]
    assert (
        waiter.seen(TurnCame)[-1].game.state() == waiter.seen(Stepped)[taken.take_back.undone].before.state()
    )
    go(pals, waiter), finish(pals)
    assert pals.host.disk.log == pals.joiner.disk.log


def test_a_late_yes_is_no_wish_of_my_own():
    world, me, rival, _ = after_a_move(1)
    ask(me), act(rival, "go c3"), world.run(3), answer(rival)
    assert [wish.seat for wish in me.seen(TakeBackAsked)] == [1]


def test_over_days_a_writer_cannot_consent_for_the_rival_at_their_forced_move():
    pals, _, _ = begun()
    look(pals, pals.host), look(pals, pals.joiner)
    signers = [each.match.keys.signer for each in (pals.host, pals.joiner)]
    go(pals, pals.host), go(pals, pals.joiner), finish(pals)
    whole = pals.host.disk.verified()
    forced = next(step for step in whole.steps[1:] if step.seat != whole.ledger.writer_at(step.n))
    ledger = verify_records([*whole.ledger.opening, *whole.ledger.records[: forced.n]]).ledger
    own = codec.sign(
        TakeBackWord(forced.n, ledger.writer, True), signers[ledger.writer], ledger.context(forced.n)
    )
    with pytest.raises(Foul, match="without the other player's signature"):
        ledger.trial(take_back.action_for(ledger.writer, own.signature))


def test_over_days_it_stays_my_move_while_my_wish_waits():
    pals, mover, _ = begun(visits=6)
    look(pals, mover), ask(mover)
    assert mover.seen(TakeBackAsked)
    assert not any(mail.awaits_rival for mail in mover.seen(MailChanged))
