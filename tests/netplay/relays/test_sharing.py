"""Several leases on one pool, on a clock that the tests move."""

from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace

import pytest
from aiohttp import WSMsgType, web

from netplay.relays.config import RelayList, load_relays
from netplay.relays.pool import Pool
from tests.netplay.relays.fakes import FakeBroker, FakeNostr
from tests.netplay.relays.players import TOPIC, player


@asynccontextmanager
async def out_of_view(pool, relay, count=20):
    async with AsyncExitStack() as stack:
        tables = [await stack.enter_async_context(player(relay, pool=pool)) for _ in range(count)]
        for table in tables:
            table.pool.prioritise(in_view=False)
        yield tables


def nag(tables):
    for number, table in enumerate(tables):
        table.pool.publish(f"dd/unwatched{number}", b"anybody?", idle=True)


async def test_tables_with_different_lists_share_what_they_have_in_common_under_their_own_names():
    pool = Pool()
    async with (
        FakeBroker() as common,
        FakeBroker() as hers,
        player(common, pool=pool, topics=["dd/his"]) as bob,
    ):
        renamed = tuple(replace(each, name=each.url) for each in load_relays([common.url, hers.url]).relays)
        async with player(RelayList(renamed), pool=pool) as ann:
            bob.pool.publish(TOPIC, b"for Ann")
            ann.pool.publish("dd/his", b"for Bob")
            await ann.hears(b"for Ann"), await bob.hears(b"for Bob")
        assert ann.messages == [(common.url, TOPIC, b"for Ann")]
        assert bob.messages == [(bob.state.name, "dd/his", b"for Bob")]
        assert (len(common.visits), bob.relays_up) == (1, 1)
        assert hers.frames[-1].data == b"\xe0\0" != common.frames[-1].data


async def test_closing_the_pool_hangs_up_on_a_relay_that_is_still_held():
    pool = Pool()
    async with FakeBroker() as broker, player(broker, pool=pool):
        await pool.close()
        assert broker.frames[-1].data == b"\xe0\0"


@pytest.mark.parametrize(
    ("fake", "gap", "saved", "every"), [(FakeBroker, 10, 24, 15), (FakeNostr, 60, 4, 64)]
)
async def test_twenty_tables_keep_to_the_budget_and_cost_the_one_in_view_nothing(
    clock, fake, gap, saved, every
):
    pool, rounds = Pool(), 12 if fake is FakeBroker else 4
    async with fake() as relay, player(relay, pool=pool) as ann, out_of_view(pool, relay) as others:
        relay.frames.clear()
        started = clock.time()
        for number in range(rounds):
            nag(others)
            await clock.advance(every)
            ann.pool.publish(TOPIC, b"status %d" % number, idle=True)
        await ann.hears(b"status %d" % (rounds - 1))
        sent = [frame for frame in relay.frames if frame.type is not WSMsgType.PING]
        assert saved + rounds <= len(sent) <= saved + (clock.time() - started) / gap + 1
        assert len(ann.payloads) == rounds


async def test_every_table_gets_its_turn_and_a_relay_that_reconnects_grants_no_new_savings(clock):
    async with FakeBroker() as broker, out_of_view(Pool(), broker) as tables:

        def topics_heard():
            return [frame.data[4:-8] for frame in broker.frames if frame.data[-8:] == b"anybody?"]

        nag(tables)
        await clock.until(lambda: len(set(topics_heard())) == 20, within=12)
        await broker.sockets[0].close()
        await clock.until(lambda: len(tables[0].ups) == 2, within=5)
        for _ in range(6):
            nag(tables)
            await clock.advance(10)
        later = topics_heard()[20:]
        assert 5 <= len(later) == len(set(later)) <= 11


async def test_a_dead_relay_is_left_alone_until_its_table_comes_into_view(clock):
    async with FakeBroker() as dead, player(dead) as ann:
        ann.pool.prioritise(in_view=False)
        dead.response = lambda: web.Response(status=503)
        await dead.sockets[0].close()
        await clock.until(lambda: len(dead.visits) == 8, within=45)
        await clock.advance(10)
        assert len(dead.visits) == 8
        dead.response = None
        ann.pool.prioritise(in_view=True)
        await clock.until(lambda: ann.relays_up, within=3)
