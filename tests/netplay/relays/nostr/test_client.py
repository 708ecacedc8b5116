import json
import time
from base64 import b64decode
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from netplay.events import Health
from netplay.relays.faults import Fault
from netplay.relays.nostr.client import Nostr
from netplay.relays.nostr.outbox import Outbox
from tests.netplay.relays.fakes import FakeBroker, FakeNostr
from tests.netplay.relays.players import TOPIC, player
from tools.servers import NostrRelay


def like_strfry(event):
    age = time.time() - event["created_at"]
    if age > 60:
        return "invalid: ephemeral event expired"
    return "invalid: created_at too late" if age < -900 else None


def payloads(event):
    return [b64decode(part) for part in event["content"].split(",")]


async def test_a_real_relays_rate_limit_loses_no_message(nostr):
    moves = [b"move %d" % number for number in range(80)]
    async with player(nostr) as ann, player(nostr, topics=[]) as bob:
        for move in moves:
            bob.pool.publish(TOPIC, move)
        await ann.until(lambda: len(ann.payloads) == len(moves))
    assert (sorted(ann.payloads), len(bob.ups)) == (sorted(moves), 1)


async def test_a_real_relay_that_allows_nothing_is_named_as_rate_limited():
    with NostrRelay(events_per_minute=0) as relay:
        async with player(relay, up=0) as ann:
            await ann.until(lambda: ann.pool.all_failed)
    assert ann.state.fault.startswith("rate limit reached")


async def test_events_are_ephemeral_and_the_filter_never_mentions_a_time():
    async with FakeNostr() as relay, player(relay):
        assert 20_000 <= relay.events[0]["kind"] < 30_000
        assert set(relay.filters[0]) == {"kinds", "#t", "limit"}


async def test_slow_down_is_obeyed_and_the_move_is_kept_and_stamped_afresh(clock, monkeypatch, capfd):
    monkeypatch.setattr("netplay.relays.nostr.events.time", clock.time)
    async with FakeNostr() as relay, player(relay) as ann:
        relay.events.clear()
        relay.refusal = lambda event: "rate-limited: slow down"
        for _ in range(40):
            ann.pool.publish(TOPIC, b"move")
            await clock.advance(0.5)
        relay.refusal = lambda event: None
        await clock.until(lambda: ann.payloads, within=30)
    stamps = [event["created_at"] for event in relay.events]
    assert len(stamps) <= 6 and stamps[-1] - stamps[0] >= 20
    assert (ann.payloads, len(ann.ups), capfd.readouterr()) == ([b"move"], 1, ("", ""))


async def test_what_waits_goes_out_as_one_event(clock):
    async with FakeNostr() as relay, player(relay) as ann:
        await relay.sockets[0].send_json(["NOTICE", "you are noting too fast"])
        await clock.advance(0.5)
        for payload in (b"a", b"b", b"a", b"c"):
            ann.pool.publish(TOPIC, payload)
        await clock.until(lambda: ann.payloads, within=5)
    assert payloads(relay.events[-1]) == ann.payloads == [b"a", b"b", b"c"]


@pytest.mark.parametrize("word", ["blocked", "auth-required", "banned", "restricted", "pow"])
@pytest.mark.parametrize("move", [b"move", bytes(300)], ids=["small", "large"])
async def test_a_relay_that_shuts_us_out_is_retired_for_the_run(clock, word, move):
    async with FakeNostr() as relay, player(relay) as ann:
        relay.refusal = lambda event: f"{word}: no"
        ann.pool.publish(TOPIC, move)
        await clock.advance(70)
    assert (ann.state.health, ann.pool.all_failed, len(relay.visits)) == (Health.RETIRED, True, 1)


def blocks_what_is_large(event):
    return "blocked: event too large" if len(event["content"]) > 2000 else None


async def test_smaller_events_go_on_after_a_large_one_is_blocked(clock):
    async with FakeNostr() as relay, player(relay) as ann:
        relay.refusal = blocks_what_is_large
        for payload in (bytes(5000), bytes(500)):
            ann.pool.publish(TOPIC, payload)
            await clock.advance(2)
        assert (ann.payloads, ann.state.health, len(relay.visits)) == ([bytes(500)], Health.UP, 1)


async def test_a_batch_that_is_too_large_is_sent_again_in_parts(clock):
    moves = [bytes([number]) * 600 for number in range(8)]
    async with FakeNostr() as relay, player(relay) as ann:
        relay.refusal = blocks_what_is_large
        await relay.sockets[0].send_json(["NOTICE", "slow down"])
        await clock.advance(0.5)
        for move in moves:
            ann.pool.publish(TOPIC, move)
        await clock.until(lambda: ann.payloads == moves, within=20)


@pytest.mark.parametrize(("word", "health"), [("auth-required", Health.RETIRED), ("error", Health.RETRYING)])
async def test_a_closed_subscription_ends_the_connection(word, health):
    async with FakeNostr() as relay:
        relay.closes_with = f"{word}: no"
        async with player(relay, up=0) as ann:
            await ann.until(lambda: ann.pool.all_failed)
            assert ann.state.health is health


@pytest.mark.parametrize("refusal", ["mute: no one was listening", "invalid: too large", "error: oops"])
async def test_the_refusal_of_one_event_does_not_cost_the_link(refusal):
    async with FakeNostr() as relay, player(relay) as ann:
        relay.refusal = lambda event: refusal if payloads(event) == [b"one"] else None
        ann.pool.publish(TOPIC, b"one")
        ann.pool.publish(TOPIC, b"two")
        await ann.hears(b"two")
    assert len(relay.visits) == 1


@pytest.mark.parametrize("error", [-120, 3600])
async def test_a_wrong_clock_is_named_and_mqtt_goes_on(monkeypatch, error):
    monkeypatch.setattr("netplay.relays.nostr.events.time", lambda: time.time() + error)
    async with FakeNostr() as relay, FakeBroker() as broker:
        relay.refusal = like_strfry
        async with player(relay, broker, up=1) as ann:
            await ann.until(lambda: ann.state.fault)
            assert "your clock" in ann.pool.no_relay_trouble().message and ann.relays_up == 1


async def test_a_relays_words_are_cleaned_and_cut_before_they_are_shown():
    async with FakeNostr() as relay:
        relay.refusal = lambda event: "blocked: \x1b[2J\u202eno\n" + "x" * 9999
        async with player(relay, up=0) as ann:
            await ann.until(lambda: ann.pool.all_failed)
    assert ann.state.fault.isprintable() and "[2Jno" in ann.state.fault and len(ann.state.fault) < 130


def test_a_full_outbox_keeps_the_newest():
    outbox = Outbox()
    for number in range(200):
        outbox.add(TOPIC, bytes([number]))
    assert outbox.take_batch() == (TOPIC, [bytes([number]) for number in range(168, 200)])


def test_a_batch_has_one_topic_and_a_bounded_size():
    outbox = Outbox()
    for topic, letter in zip("abaa", b"wxyz", strict=True):
        outbox.add(topic, bytes([letter]) * 3000)
    batches = [outbox.take_batch() for _ in range(3)]
    assert [(topic, len(batch)) for topic, batch in batches] == [("a", 2), ("b", 1), ("a", 1)]


def test_the_pace_recovers_as_events_are_accepted():
    outbox = Outbox()
    outbox.slow_down()
    for _ in range(20):
        outbox.speed_up()
    assert outbox.gap == 0


WORDS = st.sampled_from(["EVENT", "OK", "CLOSED", "NOTICE", "d", "t", "blocked", "aGk=", "é"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text() | WORDS,
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["tags", "content"]), inner),
    max_leaves=8,
)
EVENTS = st.fixed_dictionaries({"tags": st.just([["t", "t"]]) | VALUES, "content": VALUES})
FRAMES = st.tuples(WORDS, VALUES, EVENTS | VALUES, VALUES).map(lambda frame: json.dumps(frame).encode())


@settings(derandomize=True, deadline=None, max_examples=200)
@given(FRAMES | st.binary() | st.sampled_from([b"[" * 60_000, b"9" * 60_000]))
def test_any_frame_gives_messages_or_nothing_or_a_fault(frame):
    nostr = Nostr(key=None, make_key=None, send=lambda frame: None)
    nostr.listen({"t"})
    with suppress(Fault):
        assert all(topic == "t" and isinstance(payload, bytes) for topic, payload in nostr.read(frame))
