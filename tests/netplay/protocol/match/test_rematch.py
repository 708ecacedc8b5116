import pytest

from netplay.events import Chatted, RematchAsked, Started
from netplay.protocol.format.messages import RematchWish
from netplay.protocol.match.host import HostRematch
from netplay.protocol.match.peer import Peer
from netplay.storage import matches, unfinished
from netplay.storage.disk import disk
from netplay.trouble import Kind
from tests.netplay.protocol.pair import (
    code_of,
    cut_off,
    mend,
    play_on,
    player,
    resign,
    restart,
    say,
    seated,
    slip,
    spoken,
    ticket_of,
    watch,
)
from tools.simulator.world import Weather


def ask_rematch(node):
    node.feed(lambda session: session.ask_rematch())


def test_a_rematch_needs_both_wishes_and_has_new_keys_chains_and_ticket():
    world, host, joiner = seated(game="duel", weather=Weather(loss=0.3))
    first, old_ticket = player(host).ledger.header, ticket_of(host)
    ask_rematch(joiner)
    play_on(world, host, joiner)
    world.run(60)
    assert (host.seen(RematchAsked), len(host.seen(Started))) == ([RematchAsked(1)], 1)
    host.plays = joiner.plays = False
    ask_rematch(host)
    assert world.run(300, lambda: len(joiner.seen(Started)) == 2)
    second = player(joiner).ledger.header
    assert (second.game, second.names) == (first.game, first.names)
    assert not {*second.keys, *second.tips} & {*first.keys, *first.tips}
    late = watch(world, old_ticket, timeout=60)
    assert world.run(60, lambda: late.seen(Started))
    assert [ticket_of(late)] * len(late.seen(Started)) == [ticket_of(host)]
    assert ticket_of(host) == ticket_of(joiner) != old_ticket
    play_on(world, host, joiner)
    assert host.disk.log == joiner.disk.log


def test_two_welcomes_cannot_put_the_joiners_new_chain_into_two_matches():
    world, host, joiner = seated(game="duel")
    play_on(world, host, joiner)
    ask_rematch(joiner)
    world.run(1)
    cut_off(world)
    welcomes = []
    for _ in range(2):
        rematch = HostRematch(host.session, player(host).channel, lambda place: None)
        rematch.rival_wish = spoken(world, joiner, RematchWish)[0].message
        welcomes.append(player(host).channel.sign(rematch.message()).raw)
    slip(host, joiner, *welcomes)
    assert sum(isinstance(part, Peer) for part in joiner.session.parts) == 1


@pytest.mark.parametrize("speaker", [0, 1])
@pytest.mark.parametrize("lost", ["nothing", "the line", "its confirmation"])
def test_a_line_said_as_a_rematch_begins_arrives_once(speaker, lost):
    world, *nodes = seated(game="duel", weather=Weather(delay=(0.1, 0.1)))
    resign(nodes[0])
    ask_rematch(nodes[1])
    world.run(5)
    ask_rematch(nodes[0])
    old_topics = nodes[0].audit.envelope.from_seat
    blocked = {"the line": old_topics[speaker], "its confirmation": old_topics[1 - speaker]}.get(lost)
    world.blocks = lambda relay, send: send.topic == blocked
    say(nodes[speaker], "good luck")
    world.run(0.15 if lost == "its confirmation" else 0)
    mend(world)
    world.run(30)
    assert [len(node.seen(Started)) for node in nodes] == [2, 2]
    assert [line.text for line in nodes[1 - speaker].seen(Chatted)] == ["good luck"]


def welcomed_to_a_rematch():
    world, host, joiner = seated(game="duel")
    resign(host)
    ask_rematch(joiner)
    world.run(5)
    ask_rematch(host)
    return world, host, joiner


@pytest.mark.parametrize("then", ["waits", "leaves", "crashes"])
def test_a_rematch_whose_host_died_as_it_was_welcomed_is_dropped(then):
    world, host, joiner = welcomed_to_a_rematch()
    host.kill()
    world.run(3)
    assert joiner.disk.private
    if then == "leaves":
        joiner.leave()
    else:
        if then == "crashes":
            restart(joiner)
        world.run(12)
        assert (joiner.trouble.kind, "never began" in joiner.trouble.message) == (Kind.NO_ROOM, True)
    assert not joiner.resume()
    with disk.using(joiner.disk):
        assert [summary.result.reason for summary in matches.list_matches()] == ["resign"]


def test_the_code_that_i_joined_with_leads_to_my_latest_match_at_that_table():
    world, host, joiner = welcomed_to_a_rematch()
    world.run(5)
    rematch = joiner.seen(Started)[1].log
    with disk.using(joiner.disk):
        assert unfinished.joined_with(code_of(host)) == rematch
    resign(host)
    world.run(5)
    with disk.using(joiner.disk):
        assert (unfinished.joined_with(code_of(host)), matches.latest_of_room(code_of(host))) == (
            None,
            rematch,
        )


def test_a_rematch_that_the_joiner_has_dropped_is_dropped_by_its_host_too():
    world, host, joiner = welcomed_to_a_rematch()
    world.blocks = lambda relay, send: len(host.seen(Started)) == 2
    world.run(50)
    assert ["never began" in node.trouble.message for node in (host, joiner)] == [True, True]
    assert (host.resume(), joiner.resume()) == (False, False)
