"""A transport like a browser's, which has no ping, and waking after a sleep."""

import json
import time
from contextlib import asynccontextmanager

import pytest
from aiohttp import WSMsgType, web
from nostr_sdk import Event

from netplay.relays.nostr.events import signed_event
from netplay.relays.nostr.key import SdkKey
from netplay.relays.transport import NativeTransport, transport
from tests.netplay.relays.fakes import FakeBroker, FakeNostr
from tests.netplay.relays.players import player


class Pingless(NativeTransport):
    @asynccontextmanager
    async def open_socket(self, *arguments):
        async with super().open_socket(*arguments) as socket:
            socket.ping = lambda: False
            yield socket


@pytest.fixture
def pingless():
    with transport.using(Pingless()):
        yield


def test_an_event_has_the_id_and_signature_that_nostr_sdk_expects():
    event = signed_event(SdkKey(bytes(range(32))), 34419, [["d", "dd/é"]], "aGk=,+/8=")
    assert Event.from_json(json.dumps(event)).verify()
    assert not Event.from_json(json.dumps({**event, "content": ""})).verify()


@pytest.mark.parametrize("fake", [FakeBroker, FakeNostr])
async def test_without_a_ping_a_quiet_relay_is_kept_and_a_silent_one_noticed(clock, pingless, fake):
    async with fake() as relay, player(relay) as ann:
        transport().wake()
        await clock.advance(70)
        assert len(relay.visits) == 1 and WSMsgType.PING not in {frame.type for frame in relay.frames}
        relay.silent = True
        await clock.until(lambda: ann.relays_up == 0, within=30)


async def test_real_relays_answer_what_stands_in_for_a_ping(pingless, broker, nostr):
    for relay in (broker, nostr):
        async with player(relay) as ann:
            await next(iter(ann.pool._held.values()))._connection._ping(patience=1)
            assert ann.relays_up == 1


async def test_waking_finds_a_dead_socket_within_seconds(clock):
    async with FakeBroker() as broker, player(broker) as ann:
        broker.silent = True
        transport().wake()
        await clock.until(lambda: len(broker.visits) == 2, within=4)
        assert ann.state.fault == "timed out"


@pytest.mark.parametrize(("status", "visits"), [(401, 2), (429, 1)])
async def test_waking_cuts_a_wait_short_unless_the_relay_said_slow_down(clock, status, visits):
    async with FakeBroker() as broker:
        broker.response = lambda: web.Response(status=status)
        async with player(broker, up=0) as ann:
            await ann.until(lambda: ann.pool.all_failed)
            transport().wake()
            await clock.advance(10)
    assert len(broker.visits) == visits and not transport().on_wake


async def test_a_closed_lid_is_noticed_by_the_jump_in_the_date(clock, monkeypatch):
    async with FakeBroker() as broker, player(broker):
        broker.silent = True
        monkeypatch.setattr("netplay.relays.pool.time", lambda: time.time() + 600)
        await clock.until(lambda: len(broker.visits) == 2, within=8)
