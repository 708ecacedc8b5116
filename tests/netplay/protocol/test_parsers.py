"""Whatever comes in, the answer is a refusal and never a crash."""

import tracemalloc
import zlib
from contextlib import suppress
from random import Random
from typing import Annotated, NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from netplay.protocol.format import codec, limits, messages
from netplay.protocol.format.codec import Malformed
from netplay.protocol.format.messages import Header, Move
from netplay.protocol.log import diff, header
from netplay.protocol.log.ticket import Ticket
from netplay.protocol.pairing import code
from netplay.time_control import TimeControl
from netplay.trouble import Kind, Trouble
from tests.netplay.protocol.pair import (
    at_turn_of,
    code_of,
    feed,
    numbers,
    play_on,
    player,
    seated,
    slip,
    ticket_of,
    watch,
)

seeded = settings(derandomize=True, max_examples=200, deadline=None, database=None)
leaves = st.none() | st.booleans() | st.integers(-3, 2**63) | st.text(max_size=3)
keys = st.text("abc", max_size=2)
data = st.recursive(
    leaves, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(keys, inner, max_size=3)
)
states = st.dictionaries(keys, data, max_size=4)


@seeded
@given(st.binary(max_size=60) | st.tuples(st.integers(0, 45), data, data).map(codec.dumps))
def test_a_record_is_refused_or_packs_back_to_the_very_same_bytes(raw):
    with suppress(Malformed):
        assert codec.pack(codec.unpack(raw)) == raw


@pytest.mark.parametrize(
    "raw",
    [
        b"\x95\x14\xcc\x01\x00\xc0\xc0",
        codec.pack(Move(1, 0, None, None)) + b"\x00",
        codec.dumps([20, True, 0, None, None]),
        codec.dumps([20, -1, 0, None, None]),
        codec.dumps({1: 2}),
        b"\x91" * 30_000,
        b"\xdd\xff\xff\xff\xff",
    ],
    ids=["long integer", "trailing", "boolean", "negative", "integer keys", "deep", "huge list"],
)
def test_only_the_one_canonical_encoding_is_taken(raw):
    with pytest.raises(Malformed):
        codec.unpack(raw)


@seeded
@given(states, states)
def test_a_diff_leads_from_one_state_to_the_other_and_leaves_the_first_alone(old, new):
    before = codec.dumps(old)
    assert diff.apply(old, diff.between(old, new)) == new
    assert codec.dumps(old) == before


@seeded
@given(states, st.lists(st.tuples(st.lists(st.integers(-1, 3), max_size=3), data) | data, max_size=3))
def test_a_wild_diff_is_refused_or_applied_and_leaves_the_state_alone(state, edits):
    before = codec.dumps(state)
    with suppress(Malformed):
        diff.apply(state, codec.dumps(edits))
    assert codec.dumps(state) == before


def test_equal_maps_in_another_order_have_one_hash():
    assert diff.state_hash({"a": 1, "b": {"c": 2, "d": 3}}) == diff.state_hash(
        {"b": {"d": 3, "c": 2}, "a": 1}
    )


@seeded
@given(st.text(max_size=60) | st.text("abcdefgh234567", min_size=48, max_size=48))
def test_text_that_is_no_ticket_is_refused(typed):
    with pytest.raises(Trouble, match="not a watch ticket"):
        Ticket.read(typed)


@pytest.mark.parametrize(
    "options",
    [
        zlib.compress(b'{"a":"' + b"x" * 10_000_000 + b'"}'),
        Random(1).randbytes(13_000),
        zlib.compress(b"[" * 90_000),
    ],
    ids=["bomb", "too large", "deep"],
)
def test_options_past_their_limits_are_refused_in_little_memory(options):
    tracemalloc.start()
    with pytest.raises(Malformed):
        header.options(Header(1, "race", 1, options, (), (), (), 0, False))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * limits.INFLATED_OPTIONS_BYTES


def test_size_is_checked_first_then_the_encryption_then_the_shape_then_the_signature():
    _, host, joiner = at_turn_of(0)
    slip(host, joiner, bytes(limits.MESSAGE_BYTES))
    joiner.deliver("relay", host.audit.envelope.from_seat[0], bytes(100))
    slip(host, joiner, codec.dumps([20, "one"]) + bytes(64))
    slip(host, joiner, codec.with_signature(Move(1, 0, "pass", None), bytes(64)).raw)
    assert list(joiner.session.dropped) == [
        "it is too large",
        "it is not encrypted for this match",
        "it is not shaped like a move",
        "it is not signed for this match",
    ]


def test_mangled_messages_from_someone_with_a_ticket_do_not_disturb_a_match():
    world, host, joiner = seated()
    play_on(world, host, joiner, steps=20)
    random, envelope = Random(1), host.audit.envelope
    lobby = code.lobby_topics(code_of(host))[1]
    sends = [send for _, _, send in world.carried]
    raws = [raw for send in sends if send.topic in envelope.from_seat for raw in envelope.decrypt(*send[:2])]
    for _ in range(1500):
        mangled = bytearray(random.choice(raws))
        mangled[random.randrange(random.choice((8, len(mangled))))] = random.randrange(256)
        slip(*random.sample([host, joiner], 2), bytes(mangled))
        host.deliver("relay", lobby, random.choice(sends).payload[: random.randrange(200)])
    play_on(world, host, joiner)
    assert host.disk.log == joiner.disk.log


WILD = [
    None,
    0,
    1,
    2**40,
    "",
    "draft 1",
    "\x1b",
    b"",
    bytes(32),
    bytes(64),
    (),
    ("x",),
    (bytes(32),) * 3,
    b"\x91\x90",
]


@pytest.mark.parametrize("seed", range(40))
def test_a_signed_step_with_a_wild_field_is_dropped_or_named_and_never_taken(seed):
    world, host, joiner = at_turn_of(0)
    world.blocks = lambda relay, send: True
    me, random = player(host), Random(seed)
    host.feed(lambda session: session.act(1, "pass"))
    step = codec.unpack_signed(me.ledger.records[1]).message
    while joiner.session:
        wild = step._replace(**{random.choice(step._fields): random.choice(WILD)})
        if codec.pack(wild) != codec.pack(step):
            slip(host, joiner, codec.sign(wild, me.keys.signer, me.ledger.context(1)).raw)
    assert joiner.trouble.kind is Kind.CHEAT
    assert numbers(joiner) == [0]


@pytest.mark.parametrize(
    "annotation",
    [
        int | str,
        int | str | None,
        tuple[str, int],
        tuple[str],
        list[int],
        dict,
        float,
        "int",
        Annotated[int, 5],
    ],
)
def test_a_field_that_could_not_be_checked_exactly_is_refused_when_the_record_is_declared(annotation):
    with pytest.raises(TypeError, match="A field is"):
        codec.record(99, "trial")(NamedTuple("Trial", [("field", annotation)]))


def odd_message(random):
    def count():
        return random.choice([0, 1, 2, 3, 1000, 2**20, 2**21 + 5, 2**53 - 1, 2**63 - 1, 2**64 - 1])

    seat, flag = random.randrange(2), random.random() < 0.5
    return random.choice(
        [
            messages.Claim(count(), seat),
            messages.ClockReport(seat, count(), count(), count(), flag, count()),
            messages.Closure(count(), seat),
            messages.Greeting(seat, count(), count(), bytes(32), (b"",), (), None, flag, count()),
            messages.LossOnTime(seat),
            messages.LossOnTimeRecord(count(), seat, bytes(64)),
            messages.Status(seat, count(), count(), count(), count(), flag, random.random() < 0.5, False),
            messages.Chat(seat, count(), "x" * random.choice([0, 5, 20_000])),
            messages.HeldMove(count(), "pass"),
            messages.ChatDelivered(count()),
            messages.ClaimWait(count(), count()),
            messages.ChatPlace(count()),
            messages.CodeAccepted(count()),
        ]
    )


@pytest.mark.parametrize("seed", range(24))
def test_whatever_a_rival_signs_of_clocks_and_claims_my_game_and_a_spectators_hold(seed):
    random = Random(seed)
    world, *nodes = at_turn_of(seed % 2, clock=TimeControl(60_000, 0) if seed % 3 else None)
    spectator = watch(world, ticket_of(nodes[0]))
    world.run(1)
    random.shuffle(nodes)
    rival, me = nodes
    signer, ledger = player(rival).keys.signer, player(rival).ledger
    rival.kill()
    for _ in range(30):
        message = odd_message(random)
        has_place = isinstance(message, messages.Abandonment | messages.LossOnTimeRecord)
        context = ledger.context(min(message.number, ledger.next_number)) if has_place else ledger.match_id
        slip(rival, me, codec.sign(message, signer, context).raw)
        feed(rival, spectator, codec.sign(message, signer, context).raw)
        world.run(random.choice([0, 1, 5]))
        if me.trouble:
            assert me.trouble.kind is Kind.CHEAT
            me.resume()
    assert me.disk.verified().fault is None
