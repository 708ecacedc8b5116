"""The pool against real relays."""

import asyncio
import select
import subprocess
import sys
import tracemalloc

import pytest

from netplay.events import Health
from netplay.relays.config import load_relays
from netplay.relays.mqtt import packets
from netplay.trouble import Remedy
from tests.netplay.relays.fakes import FakeBroker, hung_relay
from tests.netplay.relays.players import TOPIC, Player, player


@pytest.fixture(params=["amqtt", "mosquitto", "nostr"])
def relay(request):
    return request.getfixturevalue(request.param)


async def test_messages_reach_those_who_listen_whole_and_in_order(relay):
    payloads = [b"", bytes(range(256)), b"x" * 32 * 1024, b"last"]
    async with player(relay) as ann, player(relay, topics=[]) as bob:
        for payload in payloads:
            bob.pool.publish(TOPIC, payload)
        await ann.hears(b"last")
    assert ann.messages == [(ann.state.name, TOPIC, payload) for payload in payloads]
    assert ann.ups == [(ann.state.name, 60 if relay.url.startswith("nostr") else 10)]
    assert bob.messages == []


async def test_a_change_of_topics_holds_for_the_very_next_message(relay):
    async with player(relay) as ann:
        ann.pool.listen({"dd/match"})
        ann.pool.publish(TOPIC, b"old")
        ann.pool.publish("dd/match", b"new")
        await ann.hears(b"new")
    assert ann.payloads == [b"new"]


async def test_what_is_published_just_before_leaving_arrives(relay):
    async with player(relay) as ann:
        async with player(relay, topics=[]) as bob:
            bob.pool.publish(TOPIC, b"my seal")
        await ann.hears(b"my seal")


async def test_a_relay_that_restarts_is_found_again_with_its_topics(relay):
    async with player(relay) as ann:
        await asyncio.to_thread(relay.restart)
        await ann.until(lambda: len(ann.ups) == 2)
        ann.pool.publish(TOPIC, b"again")
        await ann.hears(b"again")
    assert Health.RETRYING in [states[0].health for states in ann.history]


async def test_a_payload_over_32_kib_is_dropped_and_the_link_stays(broker):
    async with player(broker) as ann:
        for payload in (bytes(32 * 1024 + 1), bytes(40_000), b"small"):
            ann.pool.publish(TOPIC, payload)
        await ann.hears(b"small")
    assert (ann.payloads, len(ann.ups)) == ([b"small"], 1)


async def test_one_shared_relay_is_enough(nostr):
    async with FakeBroker() as hers, FakeBroker() as his:
        async with player(hers, nostr) as ann, player(nostr, his, topics=[]) as bob:
            bob.pool.publish(TOPIC, b"hello")
            await ann.hears(b"hello")
        assert ann.messages[0][0] == bob.state.name


async def test_a_message_goes_by_the_chosen_relay_and_by_the_others_once_that_dies(mosquitto):
    async with FakeBroker() as spare, player(mosquitto, spare) as ann:
        first, second = (state.name for state in ann.pool.states)
        ann.pool.publish(TOPIC, b"one", via=[first])
        await ann.hears(b"one")
        mosquitto.kill()
        await ann.until(lambda: ann.relays_up == 1)
        ann.pool.publish(TOPIC, b"two", via=[first])
        await ann.hears(b"two")
    assert ann.messages == [(first, TOPIC, b"one"), (second, TOPIC, b"two")]


async def test_a_relay_that_works_does_not_wait_for_one_that_refuses_or_hangs(broker, closed_port):
    async with hung_relay() as hung, player(f"mqtt+ws://127.0.0.1:{closed_port}", hung, broker, up=1) as ann:
        assert [state.health for state in ann.pool.states][1:] == [Health.CONNECTING, Health.UP]
        assert not ann.pool.all_failed


async def test_with_no_relay_each_cause_is_listed_with_the_config_and_the_ways_out(home):
    async with player(load_relays(), up=0) as ann:
        assert not ann.pool.all_failed
        ann.pool.publish(TOPIC, b"goes nowhere")
        await ann.until(lambda: ann.pool.all_failed)
    trouble = ann.pool.no_relay_trouble()
    assert "closed: connection refused" in trouble.message and trouble.file == home / "relay_config.toml"
    assert trouble.remedies == (Remedy.EDIT_RELAY_LIST, Remedy.CHECK_RELAYS, Remedy.SERVE_A_RELAY)


@pytest.mark.skipif(sys.platform == "win32", reason="There the relay's own pending read takes the bytes.")
async def test_a_message_is_on_the_socket_before_publish_returns():
    async with FakeBroker() as broker, player(broker) as ann:
        far_end = broker.sockets[0].get_extra_info("socket")
        ann.pool.publish(TOPIC, b"at once")
        assert select.select([far_end], [], [], 10)[0]


async def test_a_bug_in_the_listener_is_raised_rather_than_blamed_on_the_relay():
    async with FakeBroker() as broker:
        ann, called = Player(load_relays([broker.url])), asyncio.Event()
        ann.on_message = lambda *_: called.set() or 1 / 0
        with pytest.raises(ZeroDivisionError):
            async with ann.pool:
                ann.pool.listen({TOPIC})
                await ann.until(lambda: ann.ups)
                ann.pool.publish(TOPIC, b"")
                await called.wait()


class Counter(Player):
    heard = 0

    def on_message(self, relay, topic, payload):
        self.heard += 1


async def test_a_flood_leaves_memory_flat_and_the_loop_free():
    flood, burst = 20, packets.publish(TOPIC, bytes(500)) * 1000
    async with FakeBroker() as broker:
        ann = Counter(load_relays([broker.url]))
        async with ann.pool:
            ann.pool.listen({TOPIC})
            await ann.until(lambda: ann.ups)
            tracemalloc.start()
            most_in_a_turn = max([await pour(broker, burst, ann) for _ in range(flood)])
            kept = tracemalloc.get_traced_memory()[0]
            tracemalloc.stop()
    assert ann.heard == flood * 1000
    assert most_in_a_turn <= 60
    assert kept < len(burst) * 2


async def pour(broker, burst, ann):
    most, expected = 0, ann.heard + 1000
    sending = asyncio.create_task(broker.sockets[0].send_bytes(burst))
    while (before := ann.heard) < expected:
        await asyncio.sleep(0)
        most = max(most, ann.heard - before)
    await sending
    return most


async def test_a_relay_that_stops_reading_cannot_fill_our_memory():
    async with FakeBroker() as broker, player(broker) as ann:
        tracemalloc.start()
        for _ in range(2000):
            ann.pool.publish("nobody", bytes(30_000))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert peak < 3 << 20


def test_a_plain_mqtt_relay_loads_no_library_that_it_does_not_need(broker):
    script = (
        "import sys; from cli.commands.doctor import check_relays as run; from cli.options import Options;"
        "sys.exit(run(Options(relays=(sys.argv[1],))) or"
        " ' '.join({'aiohttp.web', 'websockets', 'nostr_sdk', 'truststore'} & set(sys.modules)) or 0)"
    )
    assert subprocess.run([sys.executable, "-c", script, broker.url]).returncode == 0
