"""Two ends of the protocol joined in memory, on a simulated clock."""

import engine
from netplay.events import CodeShown, Ended, Settled, Started, Stepped, TurnCame, Warned
from netplay.protocol.format import codec
from netplay.protocol.format.envelope import Envelope
from netplay.protocol.log.header import Terms
from netplay.protocol.log.ticket import Ticket
from netplay.protocol.match.spectator import Spectator
from netplay.protocol.pairing.host_side import HostPairing
from netplay.protocol.pairing.joiner_side import JoinerPairing
from tools.simulator.node import Node
from tools.simulator.world import CALM, World

WEEK = 7 * 86_400


def open_room(world, game="race", name="Host", clock=None, **how):
    host = Node(world, **how)
    host.start(
        lambda session: HostPairing(
            session, Terms(engine.new(game) if isinstance(game, str) else game, clock), name
        )
    )
    return host


def code_of(host):
    return host.seen(CodeShown)[-1].code


def wrong(code):
    return code[:-1] + ("A" if code[-1] != "A" else "B")


def call(world, code, name="Guest", guesses=0, **how):
    joiner = Node(world, **how)
    joiner.start(lambda session: JoinerPairing(session, code, name, guesses))
    return joiner


def seated(seed=1, game="race", weather=CALM, clock=None, **how):
    """Both have seen the set-up, and nobody has moved unless `plays` is set."""
    world = World(seed, weather)
    how = {"plays": False} | how
    host = open_room(world, game, clock=clock, **how)
    joiner = call(world, code_of(host), **how)
    assert world.run(60, lambda: host.seen(Stepped) and joiner.seen(Stepped))
    return world, host, joiner


def at_turn_of(seat, **how):
    """In the duel the host moves first, and may pass to give the joiner a turn."""
    world, host, joiner = seated(game="duel", **how)
    if seat == 1:
        act(host, "pass")
    world.run(2)
    return world, host, joiner


def act(node, action=None):
    turn = node.seen(TurnCame)[-1]
    node.act(turn, action or turn.legal[0])


def play_on(world, *nodes, steps=None):
    """At random, to the end or until each has seen so many steps."""
    for node in nodes:
        node.plays = True
        if node.seen(TurnCame):
            act(node)
    if steps:
        assert world.run(3600, lambda: all(len(numbers(node)) >= steps for node in nodes))
    else:
        assert world.run(3600, lambda: all(len(n.seen(Settled)) >= len(n.seen(Started)) for n in nodes))


def player(node):
    return node.peer


def numbers(node):
    return [step.n for step in node.seen(Stepped)]


def result(node):
    return node.seen(Ended)[-1].result


def warnings(node):
    return [warning.message for warning in node.seen(Warned)]


def spoken(world, node, kind, since=0.0):
    """The messages of that kind which a player has sent on the match's topic."""
    envelope = node.audit.envelope
    topic = envelope.from_seat[node.audit.secrets.seat]
    sends = [send for when, _, send in world.carried if send.topic == topic and when >= since]
    signed = [codec.unpack_signed(raw) for send in sends for raw in envelope.decrypt(topic, send.payload)]
    return [each for each in signed if isinstance(each.message, kind)]


def slip(sender, receiver, *raws):
    """Hands records to the receiver, sealed as if the sender had sent them."""
    envelope = sender.audit.envelope
    topic = envelope.from_seat[sender.audit.secrets.seat]
    receiver.deliver("relay", topic, envelope.encrypt(topic, raws))


def with_spectators(node):
    return Envelope(node.audit.secrets.match_key, node.world.random.randbytes)


def feed(player, spectator, *raws):
    envelope = with_spectators(player)
    spectator.deliver("relay", envelope.to_spectators, envelope.encrypt(envelope.to_spectators, raws))


def restart(node):
    node.kill()
    node.events.clear()
    assert node.resume()


def come_back_after(node, seconds):
    node.leave()
    node.world.run(seconds)
    restart(node)


def say(node, text):
    node.feed(lambda session: session.say(text))


def resign(node):
    node.feed(lambda session: session.resign(node.audit.secrets.seat))


def cut_off(world, node=None):
    """Drops what one player sends in the match, or else everything."""
    topic = node and node.audit.envelope.from_seat[node.audit.secrets.seat]
    world.blocks = lambda relay, send: topic is None or send.topic == topic


def mend(world):
    world.blocks = lambda relay, send: False


def ticket_of(node):
    return Ticket.read(node.seen(Started)[-1].ticket)


def watch(world, ticket, **how):
    spectator = Node(world, **how)
    spectator.start(lambda session: Spectator(session, ticket))
    return spectator
