"""Friends put straight into the home folder's file."""

import os
from hashlib import sha256

from netplay.protocol.core.effects import RememberFriend
from netplay.protocol.format.friend_records import Friend, FriendMatch
from netplay.storage import friends


def friend(name):
    return Friend(sha256(name.encode()).digest(), 0, name)


def match_with(name, game="race", winner=0, reason="score", scores=(40, 31), log=b""):
    return FriendMatch(
        friend(name).secret, os.urandom(32), game, 1_800_000_000, 0, winner, scores, reason, log
    )


def with_friends(*names, matches=()):
    """I have beaten each once, and played the other matches since."""
    friends.load_for_play(remember=True)
    friends.remember([RememberFriend(match_with(name), friend(name), True) for name in names])
    friends.remember([RememberFriend(match, friend(""), False) for match in matches])
