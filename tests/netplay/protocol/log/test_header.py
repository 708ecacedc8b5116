"""Old rules stay loadable, and a header grows by extensions."""

import asyncio
import json
import zlib
from copy import copy

import pytest

import engine
from engine import Game, Result
from netplay import openings, replay
from netplay.protocol.format.codec import Malformed
from netplay.protocol.log import header
from netplay.time_control import TimeControl
from netplay.trouble import Kind, Trouble
from tests.netplay.matches import events_of, played
from tests.netplay.protocol.pair import call, code_of, numbers, open_room, play_on, result
from tools.simulator.world import World

ENTRANTS = [header.Entrant(name, bytes(32), bytes(32)) for name in ("Ann", "Bo")]


class FirstSticks(Game):
    """Each player takes one of five sticks in turn, and the last one wins."""

    name, seats, rules_version, options = "sticks", 2, 1, {}

    def __init__(self):
        self.sticks, self.actor, self.result = 5, 0, None

    def legal(self):
        return ["take"]

    def apply(self, action):
        self.sticks, self.actor = self.sticks - 1, 1 - self.actor
        if not self.sticks:
            self.result, self.actor = Result(self.winner(), (0, 0), "last stick"), None
        return []

    def winner(self):
        return 1 - self.actor

    def state(self):
        return {"sticks": self.sticks}

    def copy(self):
        return copy(self)


class Sticks(FirstSticks):
    """Now the last stick loses."""

    rules_version, earlier_rules = 2, FirstSticks

    def winner(self):
        return self.actor


@pytest.fixture
def install(monkeypatch):
    return lambda rules: monkeypatch.setitem(engine.GAMES, "sticks", f"{__name__}:{rules.__name__}")


def test_each_log_is_checked_by_the_rules_that_it_was_played_under(install):
    install(FirstSticks)
    old = played("sticks")
    install(Sticks)
    replays = [replay.load(log) for log in (old, played("sticks"))]
    assert [(each.finished, each.ended.result.winner) for each in replays] == [(True, 0), (True, 1)]


def test_an_unfinished_match_goes_on_under_its_own_rules(install):
    install(FirstSticks)
    log = played("sticks", steps=3)
    install(Sticks)
    asyncio.run(events_of(openings.resume(log)))
    assert replay.load(log).ended.result.winner == 0


def test_a_log_under_newer_rules_asks_for_an_upgrade(install):
    install(Sticks)
    log = played("sticks")
    install(FirstSticks)
    with pytest.raises(Trouble, match="version 2 of the sticks rules, and you have version 1"):
        replay.verify(log)


def test_a_newer_joiner_plays_by_the_older_hosts_rules(install):
    install(Sticks)
    world = World(1)
    host = open_room(world, FirstSticks())
    joiner = call(world, code_of(host))
    assert world.run(10, lambda: numbers(joiner))
    play_on(world, host, joiner)
    assert result(joiner).winner == 0
    assert dict(header.known_rules())["sticks"] == 1


@pytest.mark.parametrize(
    ("options", "clock", "log_format", "game"),
    [
        ({}, None, 1, "race"),
        ({"as_written": True}, None, 2, "race+as-written"),
        ({}, TimeControl(60_000, 500), 2, "race+clock"),
        ({"as_written": True}, TimeControl(1, 0), 2, "race+as-written+clock"),
    ],
)
def test_only_a_match_with_an_extension_leaves_the_first_format(options, clock, log_format, game):
    terms = header.Terms(engine.set_up(engine.rules_of("race", 1), options), clock)
    made = header.create(terms, ENTRANTS, 0)
    assert (made.log_format, made.game, header.game_name(made)) == (log_format, game, "race")
    assert header.terms_of(made).options == terms.options


def test_an_unknown_extension_asks_for_an_upgrade():
    made = header.create(header.Terms(engine.new("duel")), ENTRANTS, 0)
    with pytest.raises(Trouble, match="of the teams rules, and you have version 0") as raised:
        header.terms_of(made._replace(log_format=2, game="duel+teams"))
    assert raised.value.kind is Kind.VERSION


@pytest.mark.parametrize(
    ("log_format", "game", "options"),
    [
        (1, "duel", {"clock": [1000, 0]}),
        (2, "duel+clock", {}),
        (1, "duel+clock", {"clock": [1000, 0]}),
        *((2, "duel+clock", {"clock": bad}) for bad in ([0, 0], [1, -1], [True, 0], [1.5, 0], "ab", None)),
    ],
)
def test_a_header_must_declare_just_the_extensions_that_it_uses(log_format, game, options):
    made = header.create(header.Terms(engine.new("duel")), ENTRANTS, 0)
    packed = zlib.compress(json.dumps(options).encode())
    with pytest.raises(Malformed):
        header.terms_of(made._replace(log_format=log_format, game=game, options=packed))


def test_a_solitaire_has_no_clock():
    made = header.create(header.Terms(engine.new("labyrinth"), TimeControl(1000, 0)), ENTRANTS[:1], 0)
    with pytest.raises(Malformed, match="only one player"):
        header.terms_of(made)
