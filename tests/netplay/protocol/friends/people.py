"""Simulated players who remember their friends from one match to the next."""

import engine
from netplay.events import Settled, Stepped
from netplay.protocol.friends.lookout import Lookout
from netplay.protocol.friends.room import FriendHost, FriendJoiner
from netplay.protocol.log.header import Terms
from netplay.protocol.pairing.host_side import HostPairing
from netplay.protocol.pairing.joiner_side import JoinerPairing
from netplay.storage.disk import disk
from tests.netplay.protocol.pair import code_of
from tools.simulator.friends import befriend
from tools.simulator.node import Node


class Person(Node):
    def at_the_keyboard(self):
        return disk.using(self.disk)

    def begin(self, opening, rival=None):
        self.kill()
        self.events.clear()
        self.start(opening, rival=rival)

    @property
    def friend(self):
        return self.book.latest_first()[0]

    def invite(self, game="duel", name="Ada"):
        self.begin(lambda s: FriendHost(s, self.friend, Terms(engine.new(game)), name), self.friend)

    def accept(self, name="Bo"):
        may_resume = self.book.has_unfinished_match_with(self.friend)
        self.begin(lambda s: FriendJoiner(s, self.friend, name, may_resume=may_resume), self.friend)

    def look(self):
        self.begin(lambda s: Lookout(s, self.book.latest_first()))


def person(world, **how):
    return Person(world, **{"plays": False, "remembers_friends": True} | how)


def old_friends(world, first_side=0, **how):
    pair = person(world, **how), person(world, **how)
    befriend(*pair, ("Ada", "Bo"), first_side)
    return pair


def by_code(host, joiner, names=("Ada", "Bo")):
    host.begin(lambda session: HostPairing(session, Terms(engine.new("duel")), names[0]))
    joiner.begin(lambda session: JoinerPairing(session, code_of(host), names[1]))
    assert have_begun(host, joiner)
    host.world.run(1)


def have_begun(*nodes, within=60):
    return nodes[0].world.run(within, lambda: all(node.seen(Stepped) for node in nodes))


def resign(node):
    node.feed(lambda session: session.resign(node.audit.secrets.seat))
    assert node.world.run(30, lambda: node.seen(Settled))
    node.world.run(5)
