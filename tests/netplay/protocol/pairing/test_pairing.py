from random import Random
from unittest.mock import patch

import pytest

import engine
from netplay.events import CodeShown, Started, Stepped
from netplay.protocol.core.effects import Send
from netplay.protocol.format import codec, limits
from netplay.protocol.format.messages import TAKEN, HandshakeOffer, Hello, Refusal, Reply, Request, Upgrade
from netplay.protocol.log import header
from netplay.protocol.log.header import Terms
from netplay.protocol.log.match_keys import MatchKeys
from netplay.protocol.match.joiner import read_terms
from netplay.protocol.pairing import code
from netplay.protocol.pairing.handshakes import HostHandshakes
from netplay.protocol.pairing.host_side import HostPairing
from netplay.storage.disk import disk
from netplay.storage.ongoing import list_ongoing
from netplay.trouble import Kind, Trouble
from tests.netplay.protocol.pair import (
    call,
    code_of,
    numbers,
    open_room,
    play_on,
    restart,
    seated,
    warnings,
    wrong,
)
from tools.simulator.node import Node
from tools.simulator.world import Weather, World


def in_lobby(world, kind):
    messages = [
        codec.unpack(send.payload) for _, _, send in world.carried if send.topic.startswith("deepdraft/")
    ]
    return [message for message in messages if isinstance(message, kind)]


def room_with_code(world, secret):
    with patch.object(code, "draw", return_value=secret):
        return open_room(world, plays=False)


def test_both_ends_see_the_same_names_and_check_words():
    _, host, joiner = seated()
    (ours,), (theirs,) = host.seen(Started), joiner.seen(Started)
    assert (ours.seat, theirs.seat) == (0, 1)
    assert ours.names == theirs.names == ("Host", "Guest")
    assert ours.check == theirs.check
    assert len(ours.check.split()) == 3


def test_nothing_in_the_open_depends_on_the_second_half_of_the_code_but_through_spake2():
    def open_parts(secret):
        world = World(1)
        room_with_code(world, secret), call(world, secret, plays=False)
        world.run(0.15)
        return (
            [send.topic for _, _, send in world.carried],
            in_lobby(world, Hello),
            in_lobby(world, HandshakeOffer)[0].nonce,
        )

    assert open_parts("KQZT") == open_parts("KQAB")


def test_a_relay_sees_no_name_move_chat_or_code():
    world, host, joiner = seated()
    host.feed(lambda session: session.say("a secret word"))
    play_on(world, host, joiner)
    seen = b"".join(send.topic.encode() + send.payload for _, _, send in world.carried)
    for secret in ("Guest", "draft ", "secret word", code_of(host)):
        assert secret.encode() not in seen


def test_the_joiner_proves_the_code_first_so_the_host_sees_each_failure_and_gives_nothing_away():
    world = World(1)
    host = open_room(world)
    guesser = call(world, wrong(code_of(host)))
    world.run(15)
    assert guesser.trouble.kind is Kind.WRONG_CODE
    assert len(warnings(host)) == 1
    assert "wrong code (1 of 3)" in warnings(host)[0]
    assert not in_lobby(world, Reply)


def test_an_offer_takes_one_request_and_copies_count_once():
    world = World(1, Weather(copies=1.0))
    host = open_room(world)
    call(world, wrong(code_of(host)))
    world.run(40)
    second_guess = in_lobby(world, Request)[0]._replace(encrypted=b"another")
    host.deliver("relay", code.lobby_topics(code_of(host))[1], codec.pack(second_guess))
    assert len(warnings(host)) == 1


def test_three_failures_retire_the_code_for_one_of_eight_letters():
    world = World(1)
    host = open_room(world)
    old = code_of(host)
    for _ in range(3):
        call(world, wrong(old))
    world.run(5)
    too_late, friend = call(world, old), call(world, code_of(host))
    world.run(15)
    assert [len(shown.code) for shown in host.seen(CodeShown)] == [4, 8]
    assert "retired" in too_late.trouble.message
    assert friend.seen(Started)


def test_the_right_host_is_found_in_a_shared_lobby_and_the_failed_offer_is_reported():
    world = World(1)
    stranger, host = room_with_code(world, "KQAA"), room_with_code(world, "KQZT")
    joiner = call(world, "KQZT")
    world.run(5)
    assert joiner.seen(Started)[0].check == host.seen(Started)[0].check
    assert "1 other host" in warnings(joiner)[0]
    assert not stranger.seen(Started)


@pytest.mark.parametrize(("made_before", "requests"), [(0, 3), (2, 1), (3, 0)])
def test_false_hosts_get_three_guesses_at_a_code_across_runs(made_before, requests):
    world = World(1)
    for letter in "ABCDE":
        room_with_code(world, f"KQA{letter}")
    joiner = call(world, "KQZT", guesses=made_before)
    world.run(60)
    assert len(set(in_lobby(world, Request))) == requests
    assert "Ask the host for a new code" in joiner.trouble.message
    assert (joiner.guesses_made("KQZT") or made_before) == 3


def test_an_unsealed_refusal_is_only_a_hint():
    world = World(1)
    host = open_room(world)
    joiner = call(world, code_of(host))
    lie = Refusal(in_lobby(world, Hello)[0].nonce, TAKEN)
    joiner.deliver("relay", code.lobby_topics(code_of(host))[0], codec.pack(lie))
    world.run(5)
    assert joiner.seen(Started)


def test_a_code_that_nobody_hosts_is_given_up_within_15_seconds():
    world = World(1)
    joiner = call(world, "KQZT", relays=("one", "two"))
    assert world.run(13, lambda: joiner.trouble)
    assert joiner.trouble.kind is Kind.NO_ROOM
    assert "No host answered for KQZT, on 2 relays" in joiner.trouble.message


@pytest.mark.parametrize("name", ["Twin", ""])
def test_of_two_joiners_at_once_one_is_seated_and_the_other_told(name):
    world = World(1)
    host = open_room(world, name=name)
    first, second = call(world, code_of(host), name), call(world, code_of(host), name)
    world.run(5)
    assert first.seen(Stepped)
    assert second.trouble.kind is Kind.TAKEN
    assert not second.seen(Started)
    assert not second.disk.log + second.disk.private


@pytest.mark.parametrize(("later", "told"), [(10, Kind.TAKEN), (70, Kind.NO_ROOM)])
def test_a_full_room_says_so_for_a_minute(later, told):
    world, host, _ = seated()
    world.run(later)
    latecomer = call(world, code_of(host))
    world.run(15)
    assert latecomer.trouble.kind is told


def test_a_joiner_that_dies_before_it_is_ready_simply_tries_again():
    world = World(1)
    host = open_room(world)
    doomed = call(world, code_of(host))
    world.run(5, lambda: in_lobby(world, Reply))
    doomed.kill()
    second_try = call(world, code_of(host))
    world.run(5)
    assert numbers(second_try)[:1] == [0]


def test_a_joiner_that_dies_once_it_is_ready_finds_the_match_among_its_own_and_plays_on():
    world = World(1)
    host = open_room(world)
    joiner = call(world, code_of(host))
    assert world.run(5, lambda: host.seen(Started))
    joiner.kill()
    assert not joiner.seen(Stepped)
    with disk.using(joiner.disk):
        assert [each.summary.names for each in list_ongoing()] == [("Host", "Guest")]
    restart(joiner)
    world.run(5)
    assert numbers(joiner)[:1] == [0]


def test_a_newer_hello_with_more_in_it_gets_upgrade_and_not_silence():
    world = World(1)
    host = open_room(world)
    host.deliver("relay", code.lobby_topics(code_of(host))[1], codec.dumps([0, 7, bytes(16), "more"]))
    assert in_lobby(world, Upgrade) == [Upgrade(2, bytes(16))]
    assert warnings(host) == [
        "The joiner has version 7 of the protocol, and you have version 2. You must upgrade Deepdraft: get "
        "the newer folder or web page from your friend, and start that. Your matches and friends are kept."
    ]


def test_a_joiner_is_told_both_protocol_versions():
    world = World(1)
    joiner = call(world, "KQZT")
    world.publish(Send("deepdraft/KQ/h", codec.pack(Upgrade(3, in_lobby(world, Hello)[0].nonce))), ("relay",))
    world.run(5)
    assert joiner.trouble.kind is Kind.VERSION
    assert "version 3 of the protocol, and you have version 2. You must upgrade" in joiner.trouble.message


def test_both_are_told_of_different_rules_and_who_must_upgrade():
    class NewerDuel(engine.rules_of("duel")):
        rules_version = 2

    world = World(1)
    host = open_room(world, NewerDuel())
    joiner = call(world, code_of(host))
    world.run(5)
    assert "host has version 2 of the duel rules, and you have version 1. You must" in joiner.trouble.message
    assert (
        "joiner has version 1 of the duel rules, and you have version 2. The joiner must" in warnings(host)[0]
    )


def test_a_flood_of_hellos_gets_few_offers_and_bounded_memory():
    world = World(1)
    host = open_room(world)
    for _ in range(2000):
        hello = Hello(2, world.random.randbytes(16))
        host.deliver("relay", code.lobby_topics(code_of(host))[1], codec.pack(hello))
        world.run(0.005)
    lobby = next(part for part in host.session.parts if isinstance(part, HostHandshakes))
    assert limits.OPEN_HANDSHAKES < len(in_lobby(world, HandshakeOffer)) <= 70
    assert len(lobby._handshakes) == limits.OPEN_HANDSHAKES


def test_a_room_gives_up_at_its_time_out():
    world = World(1)
    host = Node(world)
    host.timeout = 30
    host.start(lambda session: HostPairing(session, Terms(engine.new("duel")), "Host"))
    assert not world.run(29, lambda: host.trouble)
    assert world.run(2, lambda: host.trouble)
    assert host.trouble.kind is Kind.TIMEOUT


@pytest.mark.parametrize(
    "change",
    [
        lambda terms: {"names": ("Host", "Mallory")},
        lambda terms: {"keys": (terms.keys[0], bytes(32))},
        lambda terms: {"tips": (terms.tips[0], bytes(32))},
        lambda terms: {"local": True},
        lambda terms: {"game": "labyrinth"},
        lambda terms: {"options": b"not zlib"},
    ],
)
def test_the_joiner_signs_no_header_that_is_not_its_own_match(change):
    entropy = Random(1).randbytes
    host, me = MatchKeys.fresh(entropy), MatchKeys.fresh(entropy)
    entrants = [
        header.Entrant(name, who.signer.key, who.chain.tip) for name, who in (("Host", host), ("Me", me))
    ]
    terms = header.create(header.Terms(engine.new("duel")), entrants, 0)
    assert read_terms(codec.sign(terms, host.signer, b"").raw, "Me", me).names == ("Host", "Me")
    with pytest.raises(Trouble, match="terms for the match were refused"):
        read_terms(codec.sign(terms._replace(**change(terms)), host.signer, b"").raw, "Me", me)


def test_names_reach_the_table_without_control_or_bidi_characters():
    world = World(1)
    host = open_room(world, name="A\x1b[2J\u202eB")
    joiner = call(world, code_of(host), "李雷")
    world.run(5)
    assert host.seen(Started)[0].names == joiner.seen(Started)[0].names == ("A[2JB", "李雷")


def test_a_welcome_too_large_for_the_relay_is_blamed_on_the_relay_and_costs_no_guess():
    world = World(1)
    world.blocks = lambda relay, send: len(send.payload) > 2048
    host = open_room(world)
    joiner = call(world, code_of(host), guesses=2)
    world.run(40)
    assert "The code is right and the host answered" in joiner.trouble.message
    assert joiner.guesses_made(code_of(host)) == 0
