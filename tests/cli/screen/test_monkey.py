"""Any input, in any order. MONKEY_SEEDS and MONKEY_INPUTS widen the search.

The seed fixes the inputs, but not how they interleave with bots and sockets.
"""

import json
import os
import random
from contextlib import AsyncExitStack
from functools import partial

import pytest

from cli.app.pasted import read_invitation
from cli.requests import HostRequest, JoinRequest, MenuRequest
from cli.screen.draw.theme import Depth
from cli.screen.match.screen import MatchScreen
from netplay.storage.matches import list_matches
from tests.cli.screen.desk import desk
from tests.cli.screen.logs import played
from tests.cli.screen.monkey import Monkey
from tests.engine.race.wild_cards import wild_set
from tests.marks import slow

SEEDS = range(int(os.environ.get("MONKEY_SEEDS", 1)))
INPUTS = int(os.environ.get("MONKEY_INPUTS", 60))
LOOPBACK = "127.0.0.1:0"
STARTS = {
    "menu": {"command": "menu"},
    **{f"{game}-rival": {"game": game, "rival": "easy"} for game in ("race", "duel")},
    **{f"{game}-shared": {"game": game, "rival": "human"} for game in ("race", "duel")},
    **{f"{game}-bots": {"game": game, "bot": "random", "rival": "random"} for game in ("race", "duel")},
    "labyrinth": {"game": "labyrinth", "difficulty": "easy"},
    "labyrinth-bot": {"game": "labyrinth", "bot": "easy"},
    "wild-cards": {"game": "race", "rival": "random", "cards": True},
    **{f"{game}-lesson": {"command": "learn", "game": game} for game in ("race", "labyrinth")},
    **{f"{game}-replay": {"command": "replay", "game": game} for game in ("race", "duel", "labyrinth")},
}

pytestmark = pytest.mark.parametrize("seed", SEEDS)


class Troop(AsyncExitStack):
    """Monkeys, each at a desk of their own. One that quits sits down again."""

    def __init__(self, seed, files=()):
        super().__init__()
        self.dice, self._files = random.Random(seed), files
        self._monkeys = {}

    async def seat(self, role, command="play", **options):
        looks = {"depth": self.dice.choice(list(Depth)), "ascii": self.dice.random() < 0.2}
        looks |= {"no_animation": self.dice.random() < 0.2, "is_new": self.dice.random() < 0.3}
        screen = await self.enter_async_context(desk(command, **looks, **options))
        self._monkeys[role] = Monkey(screen, self.dice, self._files)
        return screen

    async def meddle(self, sit_again):
        role, monkey = self.dice.choice(list(self._monkeys.items()))
        await monkey.meddle()
        if monkey.screen.is_closed or self.dice.random() < 0.003:
            await monkey.screen.app.shut_down()
            self._monkeys.pop(role).assert_unharmed()
            await sit_again(role)

    def assert_unharmed(self):
        for monkey in self._monkeys.values():
            monkey.assert_unharmed()


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own_and_on_loopback(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A monkey that wanders to the menu and hosts must stay on this machine.
    monkeypatch.setattr("cli.screen.app.MenuRequest", partial(MenuRequest, host=HostRequest(lan=LOOPBACK)))


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {as_toml(v)}" for key, v in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(as_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)


def wild_cards(folder, seed):
    path = folder / "wild.toml"
    path.write_text("".join(f"{key} = {as_toml(v)}\n" for key, v in wild_set(seed).items()), encoding="utf-8")
    return path


@pytest.mark.parametrize("start", STARTS)
async def test_nothing_that_a_player_does_breaks_the_screen(start, seed, tmp_path):
    options, cards = dict(STARTS[start]), wild_cards(tmp_path, seed)
    command, files = options.get("command", "play"), [cards]
    if options.get("cards"):
        options["cards"] = cards
    if command in ("menu", "replay"):
        files.append(await played(options.pop("game", "race"), tmp_path, seed))
    options |= {"menu": {"lan": LOOPBACK}, "play": {"seed": seed}, "replay": {"file": files[-1]}}.get(
        command, {}
    )
    async with Troop(f"{start} {seed}", files) as troop:
        await troop.seat("player", **options)
        for _ in range(INPUTS):
            await troop.meddle(lambda role: troop.seat(role, **options))
    troop.assert_unharmed()


async def test_nothing_that_a_player_does_breaks_a_review(seed, tmp_path):
    log = await played("labyrinth", tmp_path, seed, bot="random")

    async def sit(role):
        await (await troop.seat(role, "review", file=log)).until("read it all")

    async with Troop(seed) as troop:
        await sit("player")
        for _ in range(INPUTS // 2):
            await troop.meddle(sit)
    troop.assert_unharmed()


@pytest.mark.parametrize(("game", "bot"), [("race", None), ("duel", None), slow("race", "random")])
async def test_nothing_that_two_friends_and_a_spectator_do_breaks_their_screens(game, bot, seed, tmp_path):
    async with Troop(f"{game} {seed}") as troop:
        cards = wild_cards(tmp_path, seed) if game == "race" and seed % 2 else None
        host = await troop.seat("host", "host", game=game, cards=cards, bot=bot, lan=LOOPBACK, name="李雷")
        await host.until("Tell your friend")
        host.press("c")
        invited = read_invitation(host.copied[0], JoinRequest())
        code, relays = invited.code, invited.invited_to
        guest = await troop.seat("guest", "join", code=code, relays=relays, bot=bot, name="Bo")
        for screen in (host, guest):
            await screen.until(lambda screen=screen: isinstance(screen.app.screens[0], MatchScreen))
        tables = {"host": host.app.screens[0].runner.table, "guest": guest.app.screens[0].runner.table}

        async def sit_again(role):
            seat = partial(troop.seat, role)
            if role == "spectator":
                await seat("watch", ticket=tables["host"].started.ticket, relays=relays)
            else:
                log = tables[role].started.log
                is_resumable = any(match.resumable for match in list_matches() if match.log == log)
                await seat("resume" if is_resumable else "replay", file=log)

        await sit_again("spectator")
        for _ in range(2 * INPUTS):
            await troop.meddle(sit_again)
    troop.assert_unharmed()
