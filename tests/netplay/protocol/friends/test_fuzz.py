"""A friend holds the keys, so anything may come from them. It may end a meeting in words, and no more."""

import pytest

from netplay.events import RivalRecognised, Stepped
from netplay.protocol.format import codec, crypto
from netplay.protocol.format import friend_records as records
from netplay.protocol.friends.recognition import Recognition
from netplay.protocol.friends.rendezvous import topics_for
from netplay.protocol.log.match_keys import MatchKeys
from netplay.protocol.pairing.seating import introduce
from tests.netplay.protocol.friends.people import by_code, old_friends, person
from tests.netplay.protocol.pair import play_on, player, slip
from tools.simulator.world import World


def recognition_of(node):
    return next(each.__self__ for each in node.session.observers if isinstance(each.__self__, Recognition))


def odd_key(random):
    return random.choice([bytes(32), b"\xff" * 32, random.randbytes(32)])


def mangled(random, raw):
    at = random.randrange(len(raw))
    return random.choice([raw, raw, raw[:at] + random.randbytes(random.randrange(3)) + raw[at + 1 :]])


def odd_room_message(random, side):
    name = random.choice(["", "Bo", "\x1b[2J", "x" * 5000])
    introduction = codec.pack(introduce(name, MatchKeys.fresh(random.randbytes)))
    messages = [
        records.RoomOpen(side, name),
        records.RoomClosed(side),
        records.RoomQuery(side),
        records.SeatRequest(side, odd_key(random), mangled(random, introduction)),
        records.SeatReply(side, odd_key(random), odd_key(random), random.randbytes(random.randrange(60))),
        records.Friend(odd_key(random), side, name),
    ]
    return mangled(random, codec.pack(random.choice(messages)))


@pytest.mark.parametrize("seed", range(12))
def test_whatever_a_friend_posts_a_room_a_joiner_and_a_lookout_hold(seed):
    world = World(seed)
    ada, _ = old_friends(world, seed % 2)
    random, friend = world.random, ada.friend
    (ada.invite, ada.accept, ada.look)[seed % 3]()
    world.run(1)
    box, topic = crypto.Box(friend.secret, "friend box"), topics_for(friend, ada.session.date())[0]
    for _ in range(40):
        raw = odd_room_message(random, 1 - friend.side)
        ada.deliver("relay", topic, box.encrypt(raw, random.randbytes, topic.encode()))
        world.run(0.5)
    assert (ada.trouble, ada.seen(Stepped)) == (None, [])
    assert ada.session.dropped.total() > ada.session.dropped["it is not from this friend"] == 0


@pytest.mark.parametrize("seed", range(6))
def test_whatever_a_rival_signs_as_a_greeting_makes_no_friend_and_play_goes_on(seed, monkeypatch):
    world = World(seed)
    ada, bo = person(world), person(world, remembers_friends=False)
    by_code(*((ada, bo) if seed % 2 else (bo, ada)))
    random, rival = world.random, player(bo)
    for _ in range(30):
        status = rival.sync.status()
        greeting = codec.unpack_signed(rival.contact.greeting(0, [random.randbytes(70)])).message._replace(
            card=random.choice([None, b"", odd_key(random) + random.randbytes(random.randrange(60))]),
            features=(random.choice(["", "x" * 500]),),
        )
        monkeypatch.setattr(recognition_of(ada), "_is_judged", False)
        slip(bo, ada, status, mangled(random, rival.channel.sign(greeting).raw))
    play_on(world, ada, bo, steps=4)
    assert (ada.trouble, ada.seen(RivalRecognised)) == (None, [])
