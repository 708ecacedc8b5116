"""Any keys, clicks and sizes, in any order."""

import asyncio
import random

import pytest

from cli.screen.pages.files import FileChooser
from tests.cli.screen.desk import desk
from tests.cli.screen.logs import played

KEYS = ["enter"] * 12 + ["down"] * 4 + [*"123456bcefhiopqrstv?+-李"]
KEYS += ["up", "left", "right", "tab", "s-tab", "space", "escape", "home", "end", "pageup", "backspace", "f5"]
SIZES = [(80, 23)] * 5 + [(81, 24), (109, 30), (110, 23), (120, 40), (250, 25), (80, 70), (3, 1)]
STARTS = [
    ("menu", None),
    ("play", "race"),
    ("play", "duel"),
    ("play", "labyrinth"),
    ("learn", "race"),
    ("learn", "labyrinth"),
    ("replay", None),
]


async def meddle(screen, dice, times):
    for _ in range(times):
        if screen.is_closed:
            break
        if isinstance(screen.page, FileChooser):  # It would wander out of the test's folder.
            screen.page.close()
        screen.size = dice.choice(SIZES) if dice.random() < 0.15 else screen.size
        if dice.random() < 0.25:
            screen.click((dice.randrange(screen.size[0]), dice.randrange(screen.size[1])))
        else:
            screen.press(dice.choice(KEYS), after=dice.choice([0.05, 0.5]))
        canvas = screen.draw()
        for paper, ink in {cell[1:] for y in range(canvas.height) for cell in canvas.row(y)}:
            screen.theme.paint(f"{paper} {ink}")
        await asyncio.sleep(0)


@pytest.mark.parametrize(("command", "game"), STARTS)
async def test_nothing_that_a_player_does_breaks_the_screen(command, game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    await played("race", tmp_path)
    async with desk(command, game=game, seed=1, lan="127.0.0.1") as screen:
        await meddle(screen, random.Random(command), 120)
    assert screen.app.exit_status() == 0
