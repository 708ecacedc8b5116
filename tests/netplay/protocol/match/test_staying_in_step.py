from itertools import pairwise

import pytest

from netplay.events import Ended, MoveSent, Settled, Stepped, TurnCame
from netplay.protocol.format import codec, limits
from netplay.protocol.format.messages import FinalSignature, Move, Status, StepRecord
from netplay.storage import frames, log
from netplay.trouble import Kind
from tests.netplay.protocol.pair import (
    act,
    at_turn_of,
    cut_off,
    mend,
    numbers,
    play_on,
    player,
    restart,
    result,
    say,
    seated,
    slip,
    spoken,
)
from tools.simulator.world import Weather


def keep_records(node, count):
    node.disk.log = log.magic(1) + frames.framed(log.scan(bytes(node.disk.log)).records[:count])


def test_a_whole_match_leaves_equal_finished_logs_and_no_private_files():
    world, host, joiner = seated()
    play_on(world, host, joiner)
    assert host.disk.log == joiner.disk.log
    assert host.disk.verified().ledger.finished
    assert host.seen(Ended) == joiner.seen(Ended)
    assert not host.disk.private + joiner.disk.private


def test_no_message_passes_three_kilobytes_and_a_step_is_never_the_whole_state():
    world, host, joiner = seated()
    play_on(world, host, joiner)
    whole_state = len(codec.dumps(host.seen(Stepped)[-1].state))
    assert max(len(send.payload) for _, _, send in world.carried) <= 3 * 1024
    assert max(len(step.message.diff) for step in spoken(world, host, StepRecord)) < whole_state / 3


@pytest.mark.parametrize("seat", [0, 1])
def test_a_lost_move_is_repeated_with_back_off_says_sending_and_counts_once(seat):
    world, *nodes = at_turn_of(seat)
    mover, before = nodes[seat], numbers(nodes[seat])
    cut_off(world, mover)
    act(mover, "go c3")
    repeats = []
    for _ in range(4):
        since = world.now + 0.01
        assert world.run(60, lambda since=since: spoken(world, mover, Move, since))
        repeats.append(world.now)
    gaps = [later - earlier for earlier, later in pairwise(repeats)]
    assert gaps[0] < gaps[1] < gaps[2]
    assert (mover.seen(MoveSent | TurnCame)[-1], numbers(mover)) == (MoveSent("go c3"), before)
    mend(world)
    world.run(60)
    assert numbers(nodes[0]) == numbers(nodes[1]) == [*before, len(before)]


def test_a_step_is_repeated_until_a_status_acknowledges_it():
    world, host, joiner = at_turn_of(0)
    cut_off(world, joiner)
    act(host, "pass")
    world.run(5)
    assert len([step for step in spoken(world, host, StepRecord) if step.message.number == 1]) == 3
    mend(world)
    world.run(10)
    since = world.now
    world.run(120)
    assert not spoken(world, host, StepRecord, since)


def test_pressing_five_times_makes_one_move():
    world, host, joiner = at_turn_of(1)
    for action in ("go c3", "go d2", "pass", "go c3", "go e3"):
        act(joiner, action)
    world.run(5)
    assert [step.action for step in host.seen(Stepped)] == [None, "pass", "go c3"]


def test_a_later_step_is_not_judged_but_answered_with_a_status():
    world, host, joiner = at_turn_of(0)
    since = world.now
    later = spoken(world, host, StepRecord)[0].message._replace(number=7)
    slip(host, joiner, codec.with_signature(later, bytes(64)).raw)
    assert [status.message.records for status in spoken(world, joiner, Status, since)] == [1]
    assert not joiner.session.dropped


def test_a_host_killed_between_saving_and_sending_brings_the_joiner_up_to_date():
    world, host, joiner = at_turn_of(0)
    cut_off(world)
    act(host, "pass")
    host.kill()
    mend(world)
    world.run(3 * 24 * 3600 / 100)
    host.resume()
    world.run(0.5)
    assert numbers(joiner) == [0, 1]


@pytest.mark.parametrize("seat", [0, 1])
def test_resume_replays_my_signed_move_rather_than_ask_again(seat):
    world, *nodes = at_turn_of(seat)
    cut_off(world)
    act(nodes[seat], "go c3")
    restart(nodes[seat])
    assert nodes[seat].seen(MoveSent) == [MoveSent("go c3")]
    assert not nodes[seat].seen(TurnCame)
    mend(world)
    world.run(5)
    assert nodes[1 - seat].seen(Stepped)[-1].action == "go c3"


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("records_left", [2, 5, 21])
def test_whoever_is_ahead_resends_what_a_log_has_lost_and_nobody_is_accused(seat, records_left):
    world, *nodes = seated(seed=records_left)
    play_on(world, *nodes, steps=45)
    nodes[seat].kill()
    keep_records(nodes[seat], records_left)
    nodes[seat].audit.secrets = None  # This loss is no fault of the protocol's.
    restart(nodes[seat])
    play_on(world, *nodes)
    assert nodes[0].disk.log == nodes[1].disk.log


def test_a_host_that_lost_its_last_step_does_not_sign_another_in_its_place():
    world, host, joiner = at_turn_of(1)
    host.kill()
    keep_records(host, 3)
    host.audit.secrets = None
    restart(host)
    act(host, "go c3")
    world.run(5)
    assert joiner.trouble is None
    assert [step.action for step in host.seen(Stepped)] == [None, "pass"]


def test_a_host_that_lost_its_last_step_resigns_after_it_and_not_in_its_place():
    world, host, joiner = at_turn_of(1)
    host.kill()
    keep_records(host, 3)
    host.audit.secrets = None
    restart(host)
    host.feed(lambda session: session.resign(0))
    world.run(5)
    assert result(joiner).reason == "resign"
    assert host.disk.log == joiner.disk.log


def test_catching_up_completes_through_a_relay_that_drops_large_messages():
    world, host, joiner = seated()
    play_on(world, host, joiner, steps=40)
    joiner.kill()
    keep_records(joiner, 2)
    joiner.audit.secrets = None
    world.blocks = lambda relay, send: len(send.payload) > 1000
    restart(joiner)
    assert world.run(60, lambda: len(numbers(joiner)) >= 40)


def test_every_message_is_safe_to_receive_twice():
    world, host, joiner = seated(weather=Weather(copies=1.0))
    play_on(world, host, joiner)
    assert numbers(host) == numbers(joiner) == list(range(len(numbers(host))))


def test_status_counters_go_on_rising_after_a_restart():
    world, host, _ = seated()
    world.run(60)
    restart(host)
    world.run(1)
    counters = [status.message.counter for status in spoken(world, host, Status)]
    assert len(counters) > 4
    assert counters == sorted(set(counters))


def test_play_keeps_to_one_relay_and_moves_to_another_within_three_seconds_when_it_goes_silent():
    world, host, joiner = at_turn_of(1, relays=("one", "two"))
    (in_use,) = joiner.session.relay_choice.best
    world.blocks = lambda relay, send: relay == in_use
    already = len(world.carried)
    act(joiner, "go c3")
    assert [relay for _, relay, _ in world.carried[already:]] == [in_use]
    assert world.run(3, lambda: len(numbers(joiner)) == len(numbers(host)) == 3)


def test_play_stays_on_mqtt_when_only_nostr_carries_an_idle_status():
    world, _, joiner = at_turn_of(1, relays=("mqtt", "nostr"))
    world.blocks = lambda relay, send: relay == "mqtt" and send.idle
    world.run(20)
    assert joiner.session.relay_choice.best == ("mqtt",)


@pytest.mark.parametrize("rival_is_there", [True, False])
def test_a_waiting_player_sends_at_most_one_message_in_ten_seconds(rival_is_there):
    world, host, joiner = at_turn_of(1)
    if not rival_is_there:
        host.kill()
        act(joiner, "go c3")
    world.run(120)
    already, topic = len(world.carried), joiner.audit.envelope.from_seat[1]
    world.run(600)
    sends = [send for _, _, send in world.carried[already:] if send.topic == topic]
    assert 0 < len(sends) <= 60
    assert all(send.idle for send in sends)


def test_a_silent_rival_is_away_and_nobody_forfeits():
    world, host, joiner = at_turn_of(1)
    world.run(300)
    assert host.session.rival_present
    joiner.kill()
    assert world.run(41, lambda: not host.session.rival_present)
    world.run(3600)
    assert not host.seen(Ended)
    joiner.resume()
    assert world.run(1, lambda: host.session.rival_present)


def test_a_rival_who_leaves_is_away_at_once():
    world, host, joiner = at_turn_of(1)
    joiner.leave()
    assert world.run(0.2, lambda: not host.session.rival_present)


def test_the_time_out_spares_a_rival_who_is_thinking_but_not_one_who_is_gone():
    world, host, joiner = at_turn_of(0)
    host.session.timeout = 4
    act(host, "pass")
    assert not world.run(100, lambda: host.trouble)
    joiner.kill()
    assert world.run(4.1, lambda: host.trouble)
    assert host.trouble.kind is Kind.TIMEOUT


@pytest.mark.parametrize("quitter", [0, 1])
@pytest.mark.parametrize("mover", [0, 1])
def test_a_resignation_can_cross_a_move(quitter, mover):
    world, *nodes = at_turn_of(mover)
    act(nodes[mover], "go c3")
    nodes[quitter].feed(lambda session: session.resign(quitter))
    world.run(10)
    assert [(result(node).winner, result(node).reason) for node in nodes] == [(1 - quitter, "resign")] * 2
    assert nodes[0].disk.log == nodes[1].disk.log


def test_a_resignation_after_the_final_step_is_void():
    world, host, joiner = seated(game="duel")
    play_on(world, host, joiner, steps=1)
    assert world.run(3600, lambda: host.peer.ledger.result)
    assert not joiner.seen(Ended)
    joiner.feed(lambda session: session.resign(1))
    world.run(10)
    assert result(host) == result(joiner)
    assert result(host).reason != "resign"


def test_the_private_file_is_kept_until_the_rivals_seal_is_saved_and_resume_serves_a_match_that_is_over():
    world, host, joiner = at_turn_of(0)
    cut_off(world, joiner)
    host.feed(lambda session: session.resign(0))
    world.run(20)
    assert spoken(world, joiner, FinalSignature)
    assert host.disk.private
    assert not host.seen(Settled)
    mend(world)
    restart(host), restart(joiner)
    world.run(5)
    assert host.disk.log == joiner.disk.log
    assert not host.disk.private + joiner.disk.private


@pytest.mark.parametrize(("limit", "value"), [("MATCH_STEPS", 12), ("STEP_BYTES", 60), ("STEP_OUTCOMES", 3)])
def test_a_match_past_a_limit_ends_undecided_at_both_ends(monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    world, host, joiner = seated()
    play_on(world, host, joiner)
    assert (result(host).winner, result(host).reason) == (None, "undecided")
    assert player(joiner).ledger.finished
    assert host.disk.verified().fault is None


def test_a_relay_that_replays_old_packets_cannot_make_a_dead_rival_seem_present():
    world, host, joiner = seated()
    say(joiner, "still here")
    world.run(20)
    joiner.kill()
    recorded = [send for _, _, send in world.carried]
    for _ in range(10):
        for send in recorded:
            host.deliver("relay", send.topic, send.payload)
        world.run(5)
    assert not host.session.rival_present
