"""Relays that fail in time, on a clock that the tests move."""

import asyncio
import gc
from functools import partial
from itertools import pairwise

import pytest
from aiohttp import web

from netplay.events import Health
from netplay.relays.backoff import Backoff
from netplay.relays.faults import Cause
from tests.netplay.relays.fakes import FakeBroker, FakeNostr, hung_relay
from tests.netplay.relays.players import TOPIC, finding_for, player

SUBSCRIBE = 0x82


def gaps(times):
    return [later - earlier for earlier, later in pairwise(times)]


async def test_a_hung_relay_is_given_up_within_ten_seconds(clock):
    async with hung_relay() as url, player(url, up=0) as ann:
        await clock.until(lambda: ann.pool.all_failed, within=10)
        assert ann.state.fault == "timed out"


@pytest.mark.parametrize("fake", [FakeBroker, FakeNostr])
async def test_a_relay_that_hangs_up_on_a_newcomer_has_not_failed_yet(fake):
    async with fake() as relay:
        relay.hang_ups = 2 if fake is FakeBroker else 1  # A broker that says nothing is asked why at once.
        async with player(relay) as ann:
            assert (relay.hang_ups, [state.health for (state,) in ann.history]) == (0, [Health.UP])


async def test_a_relay_that_always_hangs_up_is_given_up_within_ten_seconds(clock):
    async with FakeNostr() as relay:
        relay.hang_ups = 100
        async with player(relay, up=0) as ann:
            await clock.until(lambda: ann.pool.all_failed, within=10)
            assert (ann.state.fault, len(relay.visits) > 1) == ("connection lost", True)


async def test_a_relay_that_accepts_everything_and_delivers_nothing_is_never_up(clock):
    async with FakeBroker() as broker:
        broker.stop_delivering()
        async with player(broker, up=0) as ann:
            await clock.until(lambda: ann.pool.all_failed, within=10)
        assert (ann.state.fault, ann.ups) == ("delivers nothing", [])


async def test_a_round_trip_is_measured_even_if_the_loops_clock_has_not_ticked(monkeypatch):
    loop = asyncio.get_running_loop()
    async with FakeBroker() as broker:
        with monkeypatch.context() as frozen:
            frozen.setattr(loop, "time", partial(float, loop.time()))
            finding = await finding_for(broker.url)
    assert finding.round_trip > 0


async def test_a_broker_that_stops_delivering_is_noticed_within_thirty_seconds(clock):
    async with FakeBroker() as broker, player(broker) as ann:
        broker.stop_delivering()
        await clock.until(lambda: ann.relays_up == 0, within=30)


async def test_a_nostr_relay_that_stops_delivering_is_noticed(clock):
    async with FakeNostr() as relay, player(relay) as ann:
        relay.delivers = False
        await clock.until(lambda: ann.relays_up == 0, within=160)
        assert ann.state.fault == "delivers nothing"


@pytest.mark.parametrize("fake", [FakeBroker, FakeNostr])
async def test_a_silent_link_is_noticed_within_thirty_seconds_and_mended(clock, fake):
    async with fake() as relay, player(relay) as ann:
        relay.silent = True
        await clock.until(lambda: ann.relays_up == 0, within=30)
        assert (ann.state.health, ann.state.fault) == (Health.RETRYING, "timed out")
        relay.silent = False
        await clock.until(lambda: ann.relays_up == 1, within=10)


async def test_leaving_a_silent_relay_takes_about_a_second(clock):
    async with FakeBroker() as broker:
        ann = await (entered := player(broker)).__aenter__()
        broker.silent = True
        leaving = asyncio.create_task(entered.__aexit__(None, None, None))
        await clock.until(leaving.done, within=1.5)
        assert leaving.exception() is None and len(ann.ups) == 1


async def test_one_lost_probe_does_not_cost_the_link(clock):
    async with FakeBroker() as broker, player(broker) as ann:
        losses = iter([True])
        broker.ignores = lambda frame: next(losses, False)
        await clock.advance(60)
        assert (len(broker.visits), ann.relays_up, list(losses)) == (1, 1, [])


async def test_a_broker_that_misses_an_early_subscription_is_asked_again(clock):
    async with FakeBroker() as broker:
        losses = iter([True])
        broker.ignores = lambda frame: frame[0] == SUBSCRIBE and next(losses, False)
        async with player(broker, up=0) as ann:
            await clock.until(lambda: ann.relays_up, within=5)
        assert len(broker.visits) == 1


async def offer_statuses(clock, ann, minutes, every=15):
    for number in range(minutes * 60 // every):
        ann.pool.publish("dd/rival", b"status %d" % number, idle=True)
        await clock.advance(every)


async def test_a_lonely_player_sends_a_broker_one_frame_in_ten_seconds_probes_included(clock):
    async with FakeBroker() as broker, player(broker) as ann:
        broker.frames.clear()
        started = clock.time()
        await offer_statuses(clock, ann, minutes=4)
        statuses = [frame for frame in broker.frames if b"status" in frame.data]
        assert len(broker.frames) <= (clock.time() - started) / 10 + 1
        assert len(statuses) >= 11 and len(ann.ups) == 1


async def test_a_lonely_player_sends_nostr_one_event_a_minute_probes_included(clock):
    async with FakeNostr() as relay, player(relay) as ann:
        relay.events.clear()
        # Every 15 s, a status would tie with the probe at 300 s, and real time would decide between them.
        await offer_statuses(clock, ann, minutes=6, every=16)
        assert 4 <= len(relay.events) <= 6 and len(ann.ups) == 1


async def test_an_idle_message_over_budget_is_dropped_and_a_move_never_is():
    async with FakeBroker() as broker, player(broker) as ann:
        for payload in (b"status", b"status again"):
            ann.pool.publish(TOPIC, payload, idle=True)
        ann.pool.publish(TOPIC, b"move")
        await ann.hears(b"move")
    assert ann.payloads == [b"status", b"move"]


async def test_a_player_who_only_listens_speaks_before_the_brokers_keep_alive_ends(clock):
    async with FakeBroker() as broker, player(broker) as ann:
        broker.frames.clear()
        for _ in range(11):
            await broker.sockets[0].send_bytes(b"\x30\3\0\1x")
            await clock.advance(10)
        assert (len(broker.frames), len(ann.ups)) == (1, 1)


async def test_a_relay_that_closes_on_large_messages_is_rejoined_promptly_but_not_in_a_tight_loop(clock):
    async with FakeBroker() as broker, player(broker) as ann:
        broker.largest = 4096
        for count in range(2, 9):
            ann.pool.publish(TOPIC, bytes(5000))
            await clock.until(lambda count=count: len(ann.ups) == count, within=8)
        assert min(gaps(broker.visits)[-2:]) >= 2.5
        ann.pool.publish(TOPIC, b"small")
        await ann.hears(b"small")


async def test_a_dead_relay_is_left_alone_more_and_more_while_another_works(clock):
    async with FakeBroker() as dead, FakeBroker() as alive:
        dead.response = lambda: web.Response(status=503)
        async with player(dead, alive, up=1):
            await clock.until(lambda: len(dead.visits) == 9, within=90)
        assert gaps(dead.visits)[-1] >= 16


def waits(cause=Cause.CLOSED, needed=False, backoff=None):
    backoff = backoff or Backoff()
    return [backoff.after(cause, was_up_for=0, needed=needed) for _ in range(12)]


def test_waits_double_up_to_a_minute_with_jitter():
    assert all(0.5 <= wait / min(0.25 * 2**n, 60) <= 1 for n, wait in enumerate(waits()))
    assert waits() != waits()


def test_waits_stay_short_while_no_other_relay_is_up():
    assert max(waits(needed=True)) <= 5


def test_a_relay_that_says_slow_down_is_obeyed_even_when_it_is_the_only_one():
    assert min(waits(Cause.RATE_LIMIT, needed=True)) >= 30


def test_a_steady_connection_wipes_the_slate():
    waits(backoff=(backoff := Backoff()))
    assert backoff.after(Cause.CLOSED, was_up_for=60, needed=False) <= 0.25


@pytest.mark.parametrize("fake", [FakeBroker, FakeNostr])
async def test_lost_connections_print_nothing_over_the_board(clock, caplog, fake):
    async with fake() as relay, player(relay) as ann:
        relay.silent = True
        await clock.until(lambda: len(relay.visits) == 3, within=45)
        relay.silent = False
        await clock.until(lambda: len(ann.ups) == 2, within=15)
        await relay.sockets[-1].close()
        await clock.until(lambda: len(ann.ups) == 3, within=10)
    gc.collect()
    assert caplog.text == ""
