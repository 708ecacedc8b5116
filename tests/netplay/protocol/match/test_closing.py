import pytest

from netplay.events import Ended, Settled
from netplay.storage import matches
from netplay.storage.disk import disk
from netplay.time_control import TimeControl
from tests.netplay.protocol.pair import at_turn_of, resign, restart, result


def endings(node):
    return [(ended.result.reason, ended.sealed) for ended in node.seen(Ended)]


def listed(node):
    with disk.using(node.disk):
        (summary,) = matches.list_matches()
    return summary


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("reason", ["resign", "time"])
@pytest.mark.parametrize("stop", ["leave", "kill"])
def test_with_the_rival_away_the_result_comes_unsigned_and_is_signed_when_both_are_back(seat, reason, stop):
    world, *nodes = at_turn_of(seat, clock=TimeControl(12_000, 0))
    me, rival = nodes[seat], nodes[1 - seat]
    getattr(rival, stop)()
    world.run(1)
    resign(me) if reason == "resign" else world.run(9.5)
    world.run(0 if stop == "leave" else 3.5)
    assert (endings(me), result(me).winner, me.seen(Settled)) == ([(reason, False)], 1 - seat, [])
    summary = listed(me)
    assert (summary.result, summary.resumable, summary.sealed) == (result(me), False, False)
    restart(rival)
    world.run(5)
    assert endings(me) == [(reason, False), (reason, True)]
    assert (endings(rival), listed(me).sealed) == ([(reason, True)], True)


@pytest.mark.parametrize("seat", [0, 1])
def test_with_the_rival_there_the_result_comes_once_and_signed(seat):
    world, *nodes = at_turn_of(seat)
    resign(nodes[seat])
    world.run(20)
    assert [endings(node) for node in nodes] == [[("resign", True)]] * 2
