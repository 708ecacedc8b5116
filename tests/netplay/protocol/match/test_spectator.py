from contextlib import suppress

import pytest

from netplay.events import (
    Chatted,
    Ended,
    RivalMoved,
    Settled,
    SpectatorsChanged,
    Started,
    Stepped,
    Voided,
)
from netplay.protocol.format import codec
from netplay.protocol.format.messages import Watch
from netplay.trouble import Kind
from tests.netplay.protocol.pair import (
    act,
    at_turn_of,
    call,
    code_of,
    feed,
    numbers,
    open_room,
    play_on,
    player,
    resign,
    restart,
    say,
    seated,
    ticket_of,
    warnings,
    watch,
    with_spectators,
)
from tools.simulator.cheats import CHEATS, corrupt
from tools.simulator.world import Weather, World


def hashes(node):
    return [step.hash for step in node.seen(Stepped)]


def test_a_late_spectator_on_a_bad_link_sees_every_step_and_the_end():
    world, host, joiner = seated(weather=Weather(loss=0.2, thinking=5))
    play_on(world, host, joiner, steps=20)
    spectator = watch(world, ticket_of(joiner))
    assert world.run(3600, lambda: spectator.seen(Settled) and host.seen(Settled))
    assert spectator.seen(Started)[0].seat is None
    assert hashes(spectator) == hashes(host)
    assert spectator.seen(Ended) == host.seen(Ended)


def test_the_joiner_serves_a_spectator_while_the_host_is_away():
    world, host, joiner = seated()
    host.kill()
    spectator = watch(world, ticket_of(joiner))
    world.run(5)
    assert numbers(spectator) == [0]


def test_a_spectator_is_told_when_both_players_have_left_and_when_one_is_back():
    world, host, joiner = seated()
    spectator = watch(world, ticket_of(host))
    world.run(2)
    present = []
    for node in (host, joiner):
        node.leave()
        world.run(1)
        present.append(spectator.session.rival_present)
    joiner.resume()
    world.run(1)
    assert [*present, spectator.session.rival_present] == [True, False, True]


def test_a_spectator_who_missed_the_end_does_not_wait_for_ever_for_players_who_are_done():
    world, host, joiner = seated()
    spectator = watch(world, ticket_of(host))
    world.run(2)
    world.clients.remove(spectator)
    play_on(world, host, joiner)
    world.clients.append(spectator)
    host.leave(), joiner.leave()
    world.run(15)
    assert spectator.trouble.kind is Kind.NO_ROOM
    assert "The match has ended" in spectator.trouble.message


def test_a_spectator_keeps_live_steps_while_it_fetches_the_earlier_ones_and_skips_a_forged_one():
    world, host, joiner = seated()
    spectator = watch(world, ticket_of(host))
    world.run(2)
    world.clients.remove(spectator)
    play_on(world, host, joiner, steps=8)
    records = player(host).ledger.records
    feed(host, spectator, *records[2:6], records[6][:-1] + bytes([records[6][-1] ^ 1]), records[7])
    feed(host, spectator, records[1])
    assert numbers(spectator) == [0, 1, 2, 3, 4, 5]
    feed(host, spectator, records[6])
    assert hashes(spectator) == hashes(host)[:8]


def test_a_player_who_leaves_a_finished_match_first_sends_the_rest_to_a_spectator_who_is_catching_up():
    world, host, joiner = seated()
    play_on(world, host, joiner)
    spectator = watch(world, ticket_of(host))
    assert world.run(5, lambda: spectator.seen(Stepped))
    assert len(numbers(spectator)) < len(numbers(host)) / 2
    host.leave(), joiner.leave()
    world.run(1)
    assert hashes(spectator) == hashes(host)
    assert spectator.seen(Settled)


def test_a_spectator_checks_steps_as_the_joiner_does():
    world, host, joiner = seated()
    spectator = watch(world, ticket_of(host))
    world.run(2)
    corrupt(host, CHEATS["host: false diff"], from_step=1)
    play_on(world, host, joiner, steps=1)
    world.run(5)
    assert spectator.trouble.kind is Kind.CHEAT
    assert "Host sent a false diff" in spectator.trouble.message


def test_a_ticket_takes_no_header_but_the_one_it_pins():
    world, host, _ = seated()
    spectator = watch(world, ticket_of(host)._replace(pin=bytes(12)))
    world.run(15)
    assert not spectator.seen(Started)
    assert spectator.trouble.kind is Kind.NO_ROOM


def test_a_flood_of_requests_is_served_within_a_limit():
    world, host, _ = seated()
    envelope = with_spectators(host)
    for _ in range(1000):
        request = envelope.encrypt(envelope.from_spectators, [codec.pack(Watch(0, None, 10**9, bytes(16)))])
        host.deliver("relay", envelope.from_spectators, request)
        world.run(0.01)
    assert 30 <= sum(send.topic == envelope.to_spectators for _, _, send in world.carried) <= 50


def test_nothing_that_a_ticket_opens_holds_a_line_of_chat():
    world, host, joiner = seated()
    spectator = watch(world, ticket_of(host))
    world.run(2)
    say(joiner, "a secret"), say(host, "a secret")
    play_on(world, host, joiner, steps=4)
    envelope, opened = with_spectators(host), []
    for _, _, send in world.carried:
        with suppress(codec.Malformed):
            opened += envelope.decrypt(send.topic, send.payload)
    assert player(host).ledger.records[2] in opened
    assert (b"a secret" in b"".join(opened), spectator.seen(Chatted)) == (False, [])
    assert len(host.seen(Chatted)) == 2


def test_both_players_see_how_many_watch_and_send_nothing_when_nobody_does():
    world, host, joiner = seated()
    first, second = (watch(world, ticket_of(host)) for _ in range(2))
    world.run(200)
    first.leave()
    world.run(1)
    second.kill()
    world.run(70)
    assert [[event.count for event in node.seen(SpectatorsChanged)] for node in (host, joiner)] == [
        [1, 2, 1, 0]
    ] * 2
    since = len(world.carried)
    play_on(world, host, joiner, steps=4)
    assert with_spectators(host).to_spectators not in {send.topic for _, _, send in world.carried[since:]}


def test_the_players_are_told_once_of_a_spectator_who_must_upgrade():
    world, host, _ = seated()
    envelope = with_spectators(host)
    for _ in range(2):
        request = envelope.encrypt(envelope.from_spectators, [codec.dumps((30, 0, None, 3000))])
        host.deliver("relay", envelope.from_spectators, request)
    world.run(1)
    assert ["A spectator must upgrade" in warning for warning in warnings(host)] == [True]
    assert not host.seen(SpectatorsChanged)


@pytest.mark.parametrize("shared_with", [0, 1])
@pytest.mark.parametrize("restarts", [False, True])
def test_a_spectator_who_shares_a_relay_with_one_player_keeps_up_and_sees_the_end(shared_with, restarts):
    world = World(1)
    relays = [("players", "side") if seat == shared_with else ("players",) for seat in (0, 1)]
    host = open_room(world, "duel", relays=relays[0], plays=False)
    joiner = call(world, code_of(host), relays=relays[1], plays=False)
    world.run(2)
    spectator = watch(world, ticket_of(host), relays=("side",))
    world.run(5)
    if restarts:
        restart((host, joiner)[shared_with])
        world.run(2)
    act(host, "pass")
    world.run(0.45)
    assert [(step.n, step.catching_up) for step in spectator.seen(Stepped)] == [(0, True), (1, False)]
    resign(host)
    assert world.run(1, lambda: host.seen(Settled) and joiner.seen(Settled))
    host.leave(), joiner.leave()
    world.run(0.2)
    assert spectator.seen(Ended) == host.seen(Ended)


def test_a_spectator_is_told_of_an_ending_that_only_the_host_signed():
    world, host, joiner = seated()
    spectator = watch(world, ticket_of(host))
    world.run(2)
    joiner.kill()
    resign(host)
    world.run(10)
    assert [(ended.result.reason, ended.sealed) for ended in spectator.seen(Ended)] == [("resign", False)]


def test_a_spectator_sees_a_move_ahead_of_its_step_and_is_told_if_it_does_not_count():
    world, host, joiner = at_turn_of(0)
    spectator = watch(world, ticket_of(host))
    world.run(2)
    act(host, "go c3"), resign(joiner)
    world.run(2)
    assert spectator.seen(Voided) == [Voided(0, "go c3")]
    assert spectator.seen(RivalMoved) == [RivalMoved(0, "go c3")]
