"""Many tables in one program, over one pool."""

import asyncio
import sys
from contextlib import AsyncExitStack
from pathlib import Path

import pytest

import engine
from netplay import openings
from netplay.events import CodeShown, LinkChanged, Started, Stepped, TurnCame
from netplay.network import Network
from netplay.relays.config import RelayList, load_relays
from netplay.relays.pool import Pool
from netplay.storage.matches import latest_log
from netplay.trouble import Kind, Trouble
from tests.netplay.matches import next_of, race
from tests.netplay.relays.conftest import Clock
from tests.netplay.relays.fakes import FakeBroker


async def begin_duel(hosts_network, joiners_network=None):
    """Gives the host's log and the joiner's. It is the host's move."""
    async with openings.host(engine.new("duel"), "Ann", hosts_network) as host:
        shown = await next_of(host, CodeShown)
        network = joiners_network or Network(load_relays(shown.relay_urls))
        async with openings.join(shown.code, "Bo", network) as joiner:
            await asyncio.gather(next_of(host, TurnCame), next_of(joiner, Stepped))
    return host.started.log, joiner.started.log


async def live_step(table):
    while (step := await next_of(table, Stepped)).catching_up:
        pass
    return step


async def rival_comes(table):
    while not (await next_of(table, LinkChanged)).rival:
        pass


def connections_to(server):
    port, rows = f":{server.port:04X}", map(str.split, Path("/proc/net/tcp").read_text().splitlines())
    return sum(row[2].endswith(port) and row[3] == "01" for row in rows)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="counts connections in /proc")
async def test_twenty_open_matches_share_one_connection_and_each_hears_its_own_rival(mosquitto):
    relays = load_relays([mosquitto.url])
    logs = [await begin_duel(Network(relays)) for _ in range(20)]
    mine, theirs = Network(relays, pool=Pool()), Network(relays, pool=Pool())
    async with AsyncExitStack() as stack:
        tables = [
            await stack.enter_async_context(openings.resume(log, mine, in_view=False)) for _, log in logs
        ]
        steps = [asyncio.create_task(live_step(table)) for table in tables]
        for (log, _), step in zip(logs, steps, strict=True):
            async with openings.resume(log, theirs) as rival:
                await next_of(rival, TurnCame)
                assert not step.done()
                rival.act("pass")
                assert (await live_step(rival)).hash == (await step).hash
                assert connections_to(mosquitto) == 2
        assert connections_to(mosquitto) == 1
    assert connections_to(mosquitto) == 0


@pytest.mark.slow
async def test_twenty_matches_with_no_rival_there_each_ask_at_once_and_then_keep_to_the_budget(monkeypatch):
    async with FakeBroker() as broker, AsyncExitStack() as stack:
        network = Network(load_relays([broker.url]), pool=Pool())
        logs = [await begin_duel(network) for _ in range(20)]
        monkeypatch.setattr(asyncio.get_running_loop(), "time", (clock := Clock()).time)
        broker.frames.clear()

        def published():
            return [
                frame.data for frame in broker.frames if frame.data[:1] == b"\x30" and frame.data[-1:] != b"?"
            ]

        for log, _ in logs:
            table = await stack.enter_async_context(openings.resume(log, network, in_view=False))
            await next_of(table, Stepped)
        await clock.until(lambda: len(published()) > 20, within=12)
        await clock.advance(5)  # Each also collects its mail, once.
        broker.frames.clear()
        await clock.advance(900)
        assert 20 < len(broker.frames) <= 900 / 10


async def test_matches_that_were_served_at_one_address_are_open_together(unused_tcp_port):
    lan = Network(RelayList(()), lan=f"127.0.0.1:{unused_tcp_port}")
    (first, _), (second, rivals) = await begin_duel(lan), await begin_duel(lan)
    mine = Network(RelayList(()), pool=Pool())
    async with openings.resume(first, mine) as leaves, openings.resume(second, mine) as stays:
        await leaves.__aexit__()
        async with openings.resume(rivals) as rival:
            await asyncio.gather(rival_comes(stays), rival_comes(rival))


async def test_a_new_table_is_told_that_no_relay_works_while_another_waits_for_them(closed_port):
    network = Network(load_relays([f"mqtt+ws://127.0.0.1:{closed_port}"]), pool=Pool())
    async with openings.look_for_friends(network) as patient:
        while not (await next_of(patient, LinkChanged)).relays[0].fault:
            pass
        async with openings.host(engine.new("duel"), "Ann", network) as table:
            with pytest.raises(Trouble, match="connection refused") as raised:
                await next_of(table, CodeShown)
    assert raised.value.kind is Kind.NO_RELAY


async def begin_race():
    async with race() as table:
        return (await next_of(table, Started)).log


async def test_a_match_counts_as_played_last_for_being_in_view_and_not_for_being_open():
    older, newer = await begin_race(), await begin_race()
    async with openings.resume(older, in_view=False) as table:
        await next_of(table, TurnCame)
    assert latest_log() == newer
    async with openings.resume(older, in_view=False) as table:
        table.set_in_view(True)
        table.set_in_view(False)
    assert latest_log() == older


async def test_the_computer_moves_only_in_view_and_once():
    asked = []

    def first_choice(game, number):
        asked.append(number)
        return game.legal()[0]

    table = openings.practice(engine.new("duel"), ["Ann", "Bo"], bots={0: first_choice})
    table.set_in_view(False)
    async with table:
        await next_of(table, Stepped)
        table.act("pass")
        assert (await anext(table)).kind is Kind.ILLEGAL
        assert (asked, table._thinking) == ([], None)
        table.set_in_view(True)
        table.set_in_view(True)
        assert ((await next_of(table, Stepped)).seat, asked) == (0, [1])
