import errno

import pytest

from netplay.events import (
    ClaimChanged,
    ClockDoubted,
    ClocksChanged,
    Ended,
    Started,
    TimeLow,
    TimeUp,
    TurnCame,
    Warned,
)
from netplay.protocol.core.session import Session
from netplay.protocol.core.timers import Stopwatch
from netplay.protocol.format import codec
from netplay.protocol.format.messages import ClockReport
from netplay.time_control import TimeControl
from tests.netplay.protocol.pair import (
    act,
    at_turn_of,
    call,
    code_of,
    cut_off,
    open_room,
    play_on,
    restart,
    result,
    seated,
    slip,
    ticket_of,
    watch,
)
from tools.simulator.world import Weather, World

MINUTE = TimeControl(60_000, 0)


def left(node):
    return node.seen(ClocksChanged)[-1].left


def test_both_see_the_clock_before_the_first_move_and_a_match_without_one_has_none():
    _, host, joiner = seated(game="duel", clock=MINUTE)
    assert host.seen(Started)[0].clock == joiner.seen(Started)[0].clock == MINUTE
    assert host.seen(TurnCame)[0].clock == (60, 60)
    _, host, _ = seated(game="duel")
    assert (host.seen(TurnCame)[0].clock, host.seen(ClocksChanged)) == (None, [])


def test_only_thinking_is_charged_and_never_the_relays_delay_and_a_move_adds_time():
    world, host, joiner = seated(game="duel", clock=TimeControl(60_000, 5000), weather=Weather(delay=(3, 3)))
    world.run(7)  # The host has had its question for one trip already.
    act(host, "pass")
    assert world.run(10, lambda: joiner.seen(TurnCame))
    assert joiner.seen(TurnCame)[0].clock == (55, 60)
    world.run(4)
    act(joiner, "pass")
    world.run(8)
    assert host.seen(TurnCame)[-1].clock == (55, 61)


def test_my_clock_waits_for_the_question_to_be_shown_and_stands_while_i_read():
    world, host, joiner = seated(game="duel", clock=MINUTE)
    joiner.starts_clock = False
    act(host, "pass")
    world.run(20)
    assert host.seen(ClocksChanged)[-1].running is None
    joiner.feed(lambda session: session.start_clock(2))
    world.run(5)
    assert host.seen(ClocksChanged)[-1].running == 1
    joiner.feed(lambda session: session.set_reading(True))
    world.run(300)
    assert left(joiner)[1] == left(host)[1] == 55
    assert not host.seen(ClaimChanged) + host.seen(ClockDoubted)


@pytest.mark.parametrize(("stop", "most"), [("leave", 38.9), ("kill", 40.9)])
def test_a_resume_goes_on_from_the_saved_time_whatever_the_date(stop, most):
    world, host, joiner = seated(game="duel", clock=MINUTE)
    host.session.date = lambda: 0
    world.run(21)
    getattr(host, stop)(), joiner.leave()
    world.run(86_400)
    restart(host), restart(joiner)
    assert 38.9 <= host.seen(TurnCame)[0].clock[0] <= most
    assert host.seen(TurnCame)[0].clock[1] == 60


def test_the_rivals_time_is_known_after_a_resume_with_nobody_there():
    world, host, joiner = seated(game="duel", clock=MINUTE)
    world.run(9.9)
    act(host, "pass")
    world.run(1)
    host.kill()
    restart(joiner)
    assert joiner.seen(TurnCame)[0].clock[0] == 50


def test_a_stopwatch_leaves_out_a_long_sleep():
    class Time:
        now = paused_for = 0.0

    stopwatch = Stopwatch(Time)
    laps = []
    for Time.now in (0, 2, 62, 3662):
        laps.append(stopwatch.lap(running=True))
    assert laps == [0, 2, 60, 0]


@pytest.mark.parametrize("seat", [0, 1])
def test_a_warning_comes_and_at_zero_i_lose_on_time_in_a_sealed_log(seat):
    world, *nodes = at_turn_of(seat, clock=MINUTE)
    assert not world.run(57, lambda: nodes[seat].seen(TimeUp))
    assert nodes[seat].seen(TimeLow) == [TimeLow(15)]
    world.run(2)
    act(nodes[seat], "go c3")
    world.run(2)
    assert [(result(node).winner, result(node).reason) for node in nodes] == [(1 - seat, "time")] * 2
    assert [left(node)[seat] for node in nodes] == [0, 0]
    assert nodes[0].disk.log == nodes[1].disk.log
    assert nodes[0].disk.verified().ledger.finished


def test_a_loss_on_time_with_the_host_away_stands_after_a_resume():
    world, host, joiner = at_turn_of(1, clock=MINUTE)
    host.leave()
    world.run(60)
    restart(joiner)
    assert (joiner.seen(TimeUp), joiner.seen(TurnCame)) == ([TimeUp()], [])
    restart(host)
    world.run(5)
    assert result(host).reason == "time"


def test_a_spectator_sees_both_clocks_and_the_end():
    world, host, joiner = at_turn_of(1, clock=MINUTE)
    spectator = watch(world, ticket_of(host))
    world.run(2)
    assert spectator.seen(Started)[0].clock == MINUTE
    assert spectator.seen(ClocksChanged)[-1] == host.seen(ClocksChanged)[-1]
    assert spectator.seen(ClocksChanged)[-1].running == 1
    world.run(60)
    assert (spectator.seen(Ended), left(spectator)) == (joiner.seen(Ended), left(joiner))


def test_a_rematch_has_the_same_clock_with_its_time_whole():
    world, host, joiner = at_turn_of(0, clock=MINUTE)
    world.run(70)
    for node in (host, joiner):
        node.feed(Session.ask_rematch)
    world.run(2)
    assert host.seen(TurnCame)[-1].clock == (60, 60)
    assert len(joiner.seen(Started)) == 2


@pytest.mark.parametrize("is_honest", [True, False])
@pytest.mark.parametrize("seconds_a_move", [12, 70])
def test_a_clock_that_does_not_run_is_doubted_and_play_goes_on(is_honest, seconds_a_move):
    world, host, joiner = seated(
        clock=TimeControl(3_600_000, 0), weather=Weather(thinking=2 * seconds_a_move)
    )
    joiner.starts_clock = is_honest
    play_on(world, host, joiner, steps=26)
    assert {doubt.seat for doubt in host.seen(ClockDoubted)} == (set() if is_honest else {1})
    assert not joiner.seen(ClockDoubted)


def test_a_rival_who_holds_a_move_and_cannot_hear_me_is_not_doubted():
    world, host, joiner = at_turn_of(1, clock=TimeControl(600_000, 0))
    cut_off(world, host)
    restart(joiner), act(joiner, "pass")
    world.run(200)
    assert not host.seen(ClockDoubted)


def test_a_ticket_does_not_let_its_holder_change_a_clock():
    _, host, joiner = at_turn_of(1, clock=MINUTE)
    slip(joiner, host, codec.with_signature(ClockReport(1, 999, 2, 59_000, True), bytes(64)).raw)
    assert (left(host)[1], host.trouble) == (60, None)


@pytest.mark.parametrize("moves_meanwhile", [True, False])
def test_a_clock_stands_while_a_full_disk_has_paused_play(monkeypatch, moves_meanwhile):
    def full(path, offset, data):
        raise OSError(errno.ENOSPC, "No space left on device", str(path))

    world, host, _ = at_turn_of(0, clock=TimeControl(30_000, 0))
    with monkeypatch.context() as patch:
        patch.setattr(host.disk, "append", full)
        assert world.run(5, lambda: host.seen(Warned))
        before = left(host)[0] - 2  # The report that could not be saved was never shown.
        if moves_meanwhile:
            act(host, "pass")
        world.run(50)
    assert world.run(5, lambda: len(host.seen(Warned)) == 2)
    assert not host.seen(TimeUp)
    assert left(host)[0] == pytest.approx(before)


def test_a_rival_who_is_still_waiting_for_my_step_is_not_taken_to_be_thinking():
    world, host, joiner = at_turn_of(0, clock=TimeControl(3_600_000, 0))
    cut_off(world, host)
    act(host, "pass")
    world.run(300)
    assert (joiner.seen(TurnCame), host.seen(ClockDoubted)) == ([], [])


def test_a_pause_that_began_before_the_match_is_charged_to_nobody(monkeypatch):
    def full(path, data, **how):
        raise OSError(errno.ENOSPC, "No space left on device", str(path))

    world = World(1)
    host = open_room(world, "duel", clock=MINUTE, plays=False)
    with monkeypatch.context() as patch:
        patch.setattr(host.disk, "replace", full)
        call(world, code_of(host), plays=False)
        world.run(20)
    assert world.run(10, lambda: host.seen(TurnCame))
    assert host.seen(TurnCame)[0].clock == (60, 60)
