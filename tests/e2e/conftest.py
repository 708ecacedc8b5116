from contextlib import ExitStack, suppress
from random import Random

import pytest

from netplay.replay import verify
from tools.scripted import Scripted, Stalled, story_of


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


class Person:
    """Someone with a home folder, whose every command is a process of its own."""

    def __init__(self, home, name, relay):
        self.home, self.name, self._relay = home, name, relay
        self.environment = {"DEEPDRAFT_HOME": str(home)}
        home.mkdir()
        (home / "relay_config.toml").write_text(f'[[relay]]\nurl = "{relay}"\n')

    def run(self, *arguments, says=()):
        """Gives the process, once it has ended well."""
        with Scripted(*arguments, environment=self.environment) as process:
            for line in says:
                process.send(line)
            process.end_input()
            assert process.wait() == 0, process.lines
        return process

    def visit(self, *command, choose=None):
        """Makes every move that there is, and closes the game when it is safe to."""
        choose = choose or at_random()
        with Scripted(*(command or ["resume"]), environment=self.environment, choose=choose) as process:
            with suppress(Stalled):
                process.expect("waiting")
            process.end_input()
            assert process.wait() == 0, process.lines
        return process

    def invite(self, *arguments):
        return self.run("host", *arguments, "--name", self.name).expect("code")["invitation"]

    def accept(self, invitation):
        return self.visit("join", invitation, "--name", self.name)

    @property
    def logs(self):
        return sorted((self.home / "matches").glob("*.ddlog"))


@pytest.fixture
def people(tmp_path):
    return lambda relay, *names: [Person(tmp_path / name, name, relay.url) for name in names]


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
