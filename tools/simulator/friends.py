"""Friends in the simulator: making two machines friends, checking what they remember, and the impostors."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from netplay.events import RivalRecognised, Settled
from netplay.protocol.core.effects import Send
from netplay.protocol.format import codec, crypto
from netplay.protocol.format.friend_records import Identity
from netplay.protocol.format.messages import Greeting
from netplay.protocol.friends.book import FriendBook
from netplay.protocol.friends.recognition import friend_from, proof
from netplay.protocol.match.peer import Peer
from netplay.storage import frames, friends
from tools.simulator.node import Node
from tools.simulator.world import Objection

_KEY_BYTES = 32


def befriend(
    first: Node, second: Node, names: Sequence[str] = ("Host", "Guest"), first_side: int = 0
) -> None:
    """Leaves both disks as an earlier meeting would have."""
    drawn = (first.world.random.randbytes(_KEY_BYTES) for _ in range(2))
    seeds = sorted(drawn, key=lambda seed: crypto.Exchange(seed).public, reverse=bool(first_side))
    for me, node in enumerate((first, second)):
        friend = friend_from(crypto.Exchange(seeds[me]), crypto.Exchange(seeds[1 - me]).public, names[1 - me])
        content = friends.MAGIC + frames.framed(map(codec.pack, (Identity(seeds[me]), friend)))
        node.disk.files[friends.path()] = node.disk.safe[friends.path()] = content


def check_friendship(nodes: Sequence[Node]) -> None:
    """After a match between honest players. Either may have missed the other, but neither may be wrong."""
    for seat, node in enumerate(nodes):
        book, ledger = node.book, node.disk.verified().ledger
        assert ledger
        _check_the_friend(book, nodes[1 - seat].book)
        noted = book.matches.get(ledger.match_id)
        if book.matches.keys() - {ledger.match_id}:
            raise Objection("a match that never began was noted against a friend")
        if any(event.namesake for event in node.seen(RivalRecognised)):
            raise Objection("a friend was taken for a stranger")
        if (
            noted
            and noted.reason
            and ledger.result
            and (noted.seat, noted.winner) != (seat, ledger.result.winner)
        ):
            raise Objection("the record against a friend is wrong")
        is_owed = all((node.seen(RivalRecognised), node.seen(Settled))) and not node.disk.has_failed
        if is_owed and not (noted and noted.reason):
            raise Objection("a result against a friend was lost")


def _check_the_friend(mine: FriendBook, theirs: FriendBook) -> None:
    if len(mine.friends) > 1:
        raise Objection("one rival was remembered twice")
    for friend in mine.friends.values():
        for other in theirs.friends.values():
            if (friend.secret, friend.side) != (other.secret, 1 - other.side):
                raise Objection("two friends hold different secrets")


class Theft(NamedTuple):
    """What an impostor has to work with."""

    card: bytes
    """Its own: a lasting key and the proof."""
    friends_key: bytes
    """The lasting key of the victim's real friend, which all who have played that friend know."""
    victims_exchange: bytes
    friends_identity: bytes


def _proof_for_another_match(theft: Theft) -> bytes:
    """The best that could be got by passing the victim's greeting on to the real friend."""
    shared = crypto.Exchange(theft.friends_identity).secret_with(theft.victims_exchange) or b""
    return theft.friends_key + proof(shared, bytes(_KEY_BYTES), 1)


FALSE_CARDS: dict[str, Callable[[Theft], bytes]] = {
    "shows a friend's key": lambda theft: theft.friends_key + theft.card[_KEY_BYTES:],
    "passes on a friend's proof": _proof_for_another_match,
    "shows a key of small order": lambda theft: bytes(_KEY_BYTES) + theft.card[_KEY_BYTES:],
    "shows no proof": lambda theft: theft.friends_key,
}


def make_impostor(node: Node, real_friend: Node, forge: Callable[[Theft], bytes]) -> None:
    """The node rewrites its card, under its own real key for the match."""
    identity = real_friend.book.identity
    assert identity

    def rewrite(send: Send) -> Send:
        peer = node.peer
        if not peer or send.topic not in (envelope := peer.channel.envelope).from_seat:
            return send
        items = [forged(peer, raw) for raw in envelope.decrypt(send.topic, send.payload)]
        return send._replace(payload=envelope.encrypt(send.topic, items))

    def forged(peer: Peer, raw: bytes) -> bytes:
        greeting = codec.unpack_signed(raw).message
        if not (isinstance(greeting, Greeting) and greeting.card):
            return raw
        theirs = crypto.exchange_key(peer.ledger.header.keys[peer.channel.rival])
        theft = Theft(greeting.card, crypto.Exchange(identity).public, theirs, identity)
        return peer.channel.sign(greeting._replace(card=forge(theft))).raw

    node.rewrite = rewrite
