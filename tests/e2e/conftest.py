from contextlib import ExitStack
from random import Random

import pytest

from netplay.replay import verify
from tools.scripted import Scripted, story_of


@pytest.fixture
def start():
    """Starts `deepdraft ... --json`, and ends it with the test."""
    with ExitStack() as running:
        yield lambda *arguments, **how: running.enter_context(Scripted(*arguments, **how))


@pytest.fixture
def pair(start):
    def host_and_join(relay, *both, game="race", host=(), joiner=()):
        relays = [word for url in ([relay] if isinstance(relay, str) else relay) for word in ("--relay", url)]
        hosting = start("host", game, *relays, *both, *host)
        joining = start("join", hosting.code, *relays, *both, *joiner)
        hosting.expect("step", n=0), joining.expect("step", n=0)
        return hosting, joining

    return host_and_join


def at_random(before_step=10**9):
    random = Random(1)
    return lambda turn: random.choice(turn["legal"]) if turn["n"] < before_step else None


def play_to(step, *players):
    for player in players:
        player.play_on(at_random(before_step=step + 1))
    for player in players:
        player.expect("step", n=step)


def finish(*players):
    for player in players:
        player.play_on(at_random())
    assert_finished_alike(*players)


def assert_finished_alike(host, joiner):
    assert (host.wait(), joiner.wait()) == (0, 0)
    assert story_of(host) == story_of(joiner)
    assert host.log != joiner.log
    assert host.log.read_bytes() == joiner.log.read_bytes()
    assert verify(host.log).finished
