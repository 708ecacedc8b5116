"""Any press, in any order, on the page's app. MONKEY_SEEDS and MONKEY_INPUTS widen the search."""

import asyncio
import os
from random import Random

import pytest

from cli.requests import DailyRequest, HostRequest, JoinRequest, LearnRequest, PlayRequest
from netplay.relays.transport import transport
from tests.marks import slow
from tests.stand_ins import RELAY, MemoryTransport
from tools.visitor import visiting

SEEDS = range(int(os.environ.get("MONKEY_SEEDS", 1)))
INPUTS = int(os.environ.get("MONKEY_INPUTS", 60))
KEYS = ("enter", "enter", "escape", "left", "right", "end", "space", "h", "r", "t", "2", "x")
STARTS = {
    "menu": None,
    "race": PlayRequest("race", rival="easy", best_of=3),
    "duel": PlayRequest("duel", rival="human"),
    "labyrinth": PlayRequest("labyrinth", difficulty="easy"),
    "daily": DailyRequest("race"),
    "lesson": LearnRequest("labyrinth"),
}
pytestmark = pytest.mark.parametrize("seed", SEEDS)


@pytest.fixture
def relay():
    with transport.using(MemoryTransport()):
        yield


async def meddle(visitor, dice):
    """Mostly the main button, so that play goes on."""
    top, roll = visitor.top, dice.random()
    main = [each for each in top.having("data-main") if "data-do" in each]
    name = dice.choice(("do", "do", "action", "look"))
    buttons = [each[f"data-{name}"] for each in top.having(f"data-{name}") if each["tag"] == "button"]
    if roll < 0.6 and main:
        visitor.use(main[0]["data-do"])
    elif roll < 0.85 and buttons:
        visitor.use(*[name] * (name != "do"), dice.choice(buttons))
    elif roll < 0.97:
        visitor.key(dice.choice(KEYS))
    else:
        with visitor.app.reporting_trouble():
            dice.choice((visitor.app.back, visitor.app.forward, visitor.app.forward))()
    for _ in range(dice.choice((1, 1, 8))):
        visitor.now += 0.4
        await asyncio.sleep(0)
        assert visitor.app.picture()["html"]


@pytest.mark.parametrize("start", [*list(STARTS)[:2], *map(slow, list(STARTS)[2:])])
async def test_nothing_that_a_player_does_breaks_the_page(start, seed, relay):
    dice = Random(f"{start} {seed}")
    async with visiting(name="Ada", relays=(RELAY,)) as visitor:
        for _ in range(INPUTS):
            if len(visitor.app.layers) == 1:
                with visitor.app.reporting_trouble():
                    visitor.app.show(STARTS[start])
            await meddle(visitor, dice)
        assert visitor.top.text


@pytest.mark.parametrize(
    "terms", [{"best_of": 3}, slow({"days": 1}), slow({"game": "duel", "clock": "10+5"})]
)
async def test_nothing_that_two_players_do_breaks_either_page(terms, seed, mosquitto):
    dice, relays = Random(seed), (mosquitto.url,)
    async with visiting(name="Ada", relays=relays) as host, visiting(name="Bo", relays=relays) as guest:
        host.app.show(HostRequest(**terms))
        await host.until(lambda: host.app.layers[-1].state.code)
        guest.app.show(JoinRequest(host.app.layers[-1].state.code.code, has_agreed=True))
        for each in (guest, host):
            await each.until("check words")
        for _ in range(INPUTS):
            await meddle(visitor := dice.choice((host, guest)), dice)
            if len(visitor.app.layers) == 1 and "My games" in visitor.top.text:
                visitor.press("My games")
        assert host.top.text and guest.top.text
