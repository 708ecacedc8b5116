import pytest

from netplay.events import Chatted, Ended, MailChanged, Stepped, TurnCame, Undelivered, Voided
from netplay.protocol.core.session import Session
from netplay.protocol.days.correspondence import MOVED_ELSEWHERE
from netplay.protocol.days.seating import Accepter
from netplay.protocol.format import codec
from netplay.protocol.format.messages import StepRecord
from netplay.trouble import Kind
from tests.netplay.protocol.days.pals import begun, finish, go, look, move
from tests.netplay.protocol.pair import cut_off, mend, result, say, warnings
from tools.simulator.days import DAY, Device


@pytest.mark.parametrize("game", ["race", "duel"])
def test_a_match_ends_alike_and_leaves_nothing_on_the_relays(game):
    pals, _, _ = begun(game)
    finish(pals)
    assert pals.host.disk.log == pals.joiner.disk.log
    assert pals.host.ledger.finished
    assert sum(bool(versions[-1]) for versions in pals.world.kept["relay"].values()) <= 1


def test_no_visit_is_asked_for_with_nothing_to_decide():
    pals, _, _ = begun()
    finish(pals)
    verified = pals.host.disk.verified()
    ledger, steps = verified.ledger, verified.steps
    handed_over = [step for step in steps[:-1] if ledger.writer_at(step.n) != ledger.writer_at(step.n + 1)]
    assert len(handed_over) > 10
    assert all(len(step.after.legal()) > 1 for step in handed_over)
    assert any(step.seat not in (None, ledger.writer_at(step.n)) for step in steps[1:]), "a forced move"


def test_a_visit_plays_out_only_what_is_new():
    pals, mover, waiter = begun()
    had = mover.ledger.steps
    look(pals, mover)
    fresh = [step.n for step in mover.seen(Stepped) if not step.catching_up]
    assert fresh == list(range(had, waiter.ledger.steps)) != []
    go(pals, mover), look(pals, mover)
    assert all(step.catching_up for step in mover.seen(Stepped))


def test_with_no_relay_the_move_waits_and_no_die_is_shown():
    pals, mover, _ = begun()
    look(pals, mover)
    shown = len(mover.seen(Stepped))
    cut_off(pals.world)
    move(mover), pals.world.run(60)
    assert (len(mover.seen(Stepped)), mover.seen(Undelivered)[-1].move) == (shown, True)
    assert not any(mail.relays and mail.awaits_rival for mail in mover.seen(MailChanged))
    action = mover.seen(TurnCame)[-1].legal[0]
    mover.kill(), mend(pals.world), look(pals, mover)
    assert mover.seen(Stepped)[shown].action == action
    assert all(turn.n > shown for turn in mover.seen(TurnCame))


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("visits", [0, 1, 20])
def test_after_every_relay_forgets_it_goes_on_once_each_has_opened_the_game(first, visits):
    pals, mover, waiter = begun(relays=("one", "two"), visits=visits)
    pals.world.forget("one"), pals.world.forget("two")
    before = waiter.ledger.steps
    for device in (mover, waiter)[:: 1 - 2 * first]:
        look(pals, device), go(pals, device)
    pals.visit(mover)
    assert mover.ledger.steps > before


def test_a_full_relay_is_not_counted():
    pals, mover, _ = begun(relays=("one", "two", "three"))
    pals.world.full = {"two"}
    pals.visit(mover)
    assert [mail for mail in mover.seen(MailChanged) if mail.awaits_rival][-1].relays == 2


def test_chat_and_a_resignation_out_of_turn_arrive():
    pals, mover, waiter = begun()
    look(pals, waiter), say(waiter, "I give up"), waiter.feed(lambda session: session.resign(0))
    go(pals, waiter), look(pals, mover)
    assert [line.text for line in mover.seen(Chatted)] == ["I give up"]
    assert (result(mover).winner, result(mover).reason, mover.seen(TurnCame)) == (mover.seat, "resign", [])
    go(pals, mover), finish(pals)
    assert pals.host.disk.log == pals.joiner.disk.log


def test_a_claim_waits_for_the_days_and_then_both_have_one_result():
    pals, mover, waiter = begun()
    pals.world.run(DAY - 3600), look(pals, waiter), waiter.feed(Session.claim)
    assert "too early" in warnings(waiter)[-1]
    pals.world.run(3600), waiter.feed(Session.claim), go(pals, waiter), look(pals, mover)
    assert result(mover) == result(waiter)
    assert (result(mover).winner, mover.seen(TurnCame)) == (waiter.seat, [])


def test_the_first_to_accept_takes_the_seat():
    pals, _, _ = begun(visits=0)
    late = Device(pals, 1)
    late.start(lambda session: Accepter(session, pals.invitation, "Late"))
    pals.world.run(10)
    assert (late.trouble.kind, late.disk.log) == (Kind.TAKEN, b"")


def test_the_joiner_is_bound_to_a_chain_before_any_link_of_the_hosts_is_shown():
    pals, _, _ = begun(visits=0)
    assert not any(pals.logs_in_letters.values())
    pals.visit(pals.host)
    deal = codec.unpack_signed(pals.host.ledger.records[0]).message
    assert isinstance(deal, StepRecord)
    assert pals.host.ledger.header.tips[1] == pals.joiner.ledger.header.tips[1]


def test_the_rivals_phone_is_told_once_for_a_visit_and_only_at_a_sound_topic():
    pals, mover, waiter = begun()
    for topic, told in (("deepdraft-abc123", ["deepdraft-abc123"]), ("../../admin?x=1", [])):
        look(pals, waiter)
        waiter.session.alert_topic = topic
        say(waiter, "tell me"), go(pals, waiter), pals.visit(mover)
        assert mover.alerts == told
        mover, waiter = waiter, mover


def test_two_devices_play_by_turns_and_catch_up_from_the_relays_alone():
    pals, mover, waiter = begun()
    phone = pals.add_a_device(mover)
    for device in [phone, mover, mover, mover, phone, phone] * 3:
        pals.visit(device), pals.visit(waiter)
    look(pals, mover), go(pals, mover), look(pals, phone)
    assert mover.disk.log == phone.disk.log
    assert mover.ledger.records == waiter.ledger.records
    assert (pals.has_forked, warnings(phone), warnings(waiter)) == (False, [], [])


def test_a_second_device_is_warned_when_the_relays_have_lost_what_the_first_did():
    pals, mover, waiter = begun()
    phone = pals.add_a_device(mover)
    pals.visit(mover), pals.world.forget("relay")
    look(pals, waiter), go(pals, waiter), look(pals, phone)
    assert warnings(phone) == [MOVED_ELSEWHERE]


def test_a_move_chosen_on_a_stale_device_gives_way_to_the_one_that_was_made():
    pals, mover, _ = begun()
    look(pals, mover), go(pals, mover)
    phone = pals.add_a_device(mover)
    look(pals, mover), move(mover, 0), go(pals, mover)
    cut_off(pals.world), look(pals, phone), move(phone, 1), mend(pals.world), pals.world.run(700)
    assert [each.was_overtaken for each in phone.seen(Voided)] == [True]
    assert phone.disk.log == mover.disk.log


def test_if_every_relay_hides_a_move_and_it_is_made_again_one_history_stands_and_nobody_is_accused():
    pals, mover, waiter = begun()
    look(pals, mover), go(pals, mover)
    phone = pals.add_a_device(mover)
    old = {topic: versions[-1] for topic, versions in pals.world.kept["relay"].items()}
    look(pals, mover), move(mover, 0), go(pals, mover), pals.visit(mover), pals.visit(waiter)
    answered = waiter.ledger.records
    pals.world.kept["relay"] = {topic: [payload] for topic, payload in old.items()}
    look(pals, phone), move(phone, 1), go(pals, phone)
    for device in (waiter, phone, phone, waiter):
        pals.visit(device)
    assert phone.ledger.records[: len(answered)] == answered
    assert phone.disk.evidence


def test_old_and_foreign_mail_changes_nothing():
    pals, mover, waiter = begun(relays=("one", "two", "three"), visits=12)
    kept = pals.world.kept
    for versions in kept["one"].values():
        versions.append(versions[0])
    topics = list(kept["two"])
    kept["two"] = {topic: kept["two"][other][-1:] for topic, other in zip(topics, topics[::-1], strict=True)}
    look(pals, mover)
    assert (mover.ledger.records, warnings(mover)) == (waiter.ledger.records, [])
    assert mover.seen(TurnCame)[-1].n == waiter.ledger.steps
    assert not mover.seen(Ended)


def test_a_move_that_waits_for_the_rivals_word_is_not_called_safe_and_their_visit_alerts_me():
    pals, mover, waiter = begun()
    look(pals, mover), go(pals, mover), pals.world.forget("relay")
    mover.events.clear(), pals.sit_down(mover)
    mover.plays, mover.session.alert_topic = False, "mine"
    pals.world.run(10), move(mover)
    assert "when you open the game again" in warnings(mover)[0]
    assert not any(mail.awaits_rival for mail in mover.seen(MailChanged))
    go(pals, mover), look(pals, waiter)
    assert waiter.alerts == ["mine"]
