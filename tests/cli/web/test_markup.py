"""The pages as elements, with no browser."""

import asyncio
import json
import random

import pytest

from cli.web.markup import Markup
from netplay.events import Chatted, ClaimChanged, LinkChanged, Warned
from netplay.trouble import Kind
from tests.cli.screen.desk import desk
from tests.cli.screen.logs import played
from tests.cli.screen.scripted import seated
from tests.marks import slow


class Finger:
    """Uses the app through its markup alone."""

    def __init__(self, screen, size=(44, 18)):
        screen.app.is_bare, screen.size = True, size
        self.screen, self.markup = screen, Markup(screen.app)
        self.nodes, self.heard = [], []

    def look(self):
        """The elements that can be used, as their attributes and their text."""
        self.screen.now += 0.5
        self.screen.draw()
        if update := json.loads(json.dumps(self.markup.update())):
            self.nodes = update["nodes"]
            self.heard += update["news"]
        return [found for node in self.nodes if "inert" not in node[1] for found in elements(node)]

    def choices(self):
        return {each["data-action"]: each for each, _ in self.look() if "data-action" in each}

    def control(self, label):
        return [
            e["data-control"] for e, text in self.look() if "data-control" in e and text.startswith(label)
        ][-1]

    def tap(self, *labels):
        for label in labels:
            self.markup.use(self.control(label))

    def choose(self, action):
        self.markup.use(self.choices()[action]["data-control"])


def text_of(node):
    return node if isinstance(node, str) else "".join(map(text_of, node[2]))


def elements(node):
    if not isinstance(node, str):
        yield node[1], text_of(node)
        keys = [child[1]["key"] for child in node[2] if not isinstance(child, str) and "key" in child[1]]
        assert len(keys) == len(set(keys))
        for child in node[2]:
            yield from elements(child)


async def at_my_turn(screen, table):
    finger = Finger(screen)
    await table.start()
    await table.play_to_my_turn()
    return finger


@pytest.mark.parametrize("game", ["race", "duel"])
async def test_every_legal_action_is_a_button_and_even_the_suggested_one_takes_two_taps(game):
    async with seated(game=game, no_animation=True) as (screen, table):
        finger = await at_my_turn(screen, table)
        assert set(finger.choices()) == set(table.game.legal())
        (suggested,) = (action for action, each in finger.choices().items() if each["aria-pressed"] == "true")
        finger.choose(suggested)
        assert table.asked == []
        finger.choose(suggested)
        assert table.asked == [suggested]


async def test_a_first_tap_on_the_board_only_selects_or_reads():
    async with seated(no_animation=True) as (screen, table):
        finger = await at_my_turn(screen, table)
        finger.look()
        x, y = screen.find("Market")
        screen.click((x, y))
        screen.click((x, y + 1))
        assert table.asked == []
        screen.click((x, y + 1))
        assert table.asked == ["draft 1"]


async def test_a_press_that_comes_after_its_button_has_changed_or_been_covered_does_nothing():
    async with seated(no_animation=True) as (screen, table):
        finger = await at_my_turn(screen, table)
        labels = [text for each, text in finger.look() if each.get("data-name") == "enter"]
        stale = finger.control(labels[0])
        finger.tap("Menu")
        finger.markup.use(stale)
        finger.tap("Close")
        finger.choose("draft 2")
        finger.markup.use(stale)
        assert table.asked == []


async def test_chat_a_warning_and_the_question_are_each_said_once_whatever_is_opened_meanwhile():
    async with seated(no_animation=True) as (screen, table):
        finger = await at_my_turn(screen, table)
        finger.tap("Menu", "Rules and cards")
        await table.send(Chatted(1, "hello " * 20), Warned(Kind.FILE, "The disk is full."))
        finger.tap("Back", "Menu", "Close")
        finger.look()
        for words in ("Bo: hello", "The disk is full.", "Draft a tile", "The market is laid out"):
            assert sum(words in line for line in finger.heard) == 1


async def test_a_match_is_claimed_by_touch():
    async with seated(no_animation=True) as (screen, table):
        finger = await at_my_turn(screen, table)
        await table.send(LinkChanged((), False), ClaimChanged(0))
        finger.tap("Claim", "Claim")
        assert table.asked == ["claim"]


@pytest.mark.parametrize(
    "start",
    [
        {"command": "menu"},
        slow({"command": "replay"}),
        slow({"command": "learn", "game": "labyrinth"}),
        {"command": "play", "game": "race", "rival": "human"},
        slow({"command": "play", "game": "duel", "rival": "human"}),
    ],
    ids=lambda start: "-".join(start.values()),
)
async def test_no_taps_in_any_order_break_a_page_or_leave_nothing_to_tap(
    start, tmp_path, monkeypatch, closed_port
):
    monkeypatch.chdir(tmp_path)
    dice, log = random.Random(str(start)), await played("labyrinth", tmp_path, bot="random")
    more = {"menu": {"lan": "127.0.0.1:0"}, "replay": {"file": log}}.get(start["command"], {})
    async with desk(
        **start, **more, relays=(f"mqtt+ws://127.0.0.1:{closed_port}/mqtt",), is_new=True
    ) as screen:
        screen.can_quit = screen.can_write_the_page = False
        finger = Finger(screen)
        for _ in range(200):
            screen.size = dice.choice([(44, 18), (47, 25), (79, 40), (130, 30)])
            controls = [each for each, _ in finger.look() if "data-control" in each]
            control = dice.choice(
                controls + [each for each in controls if "main" in each.get("class", "")] * 9
            )
            with screen.app.reporting_trouble():
                finger.markup.use(control["data-control"], "7" if "value" in control else None)
            screen.app.click(*map(dice.randrange, screen.size))
            await asyncio.sleep(0.001)
        assert screen.app.exit_status() == 0
