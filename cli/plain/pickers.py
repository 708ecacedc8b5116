"""Small questions that several menus ask. Each gives None when the player goes back."""

from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from cli.app.pasted import read_path
from cli.plain.console import Console
from cli.requests import GameSetup
from cli.words.table import CLOCK_PRESETS, time_control
from netplay.time_control import TimeControl

R = TypeVar("R", bound=GameSetup)

_BOTS = {"Easy": "easy", "Normal": "normal", "Hard": "hard"}
_OWN_CARDS = "own cards"
_GAMES_FOR_TWO = {
    "The Race: draft a dungeon, then race through it": "race",
    "Labyrinth Duel: claim a maze, and fight the Dragon": "duel",
    "The Race, with cards of my own": _OWN_CARDS,
}


async def pick_bot(console: Console) -> str | None:
    return await console.pick("How well should the computer play?", _BOTS)


async def pick_clock(console: Console) -> str | None:
    """As MINUTES+SECONDS, or empty for no clock."""
    presets = {time_control(TimeControl.read(clock)): clock for clock in CLOCK_PRESETS}
    return await console.pick("How much time to think?", {"No clock": "", **presets})


async def pick_game_for_two(console: Console, request: R) -> R | None:
    """The request, with the chosen game filled in."""
    game = await console.pick("Which game?", _GAMES_FOR_TWO)
    if game != _OWN_CARDS:
        return replace(request, game=game) if game else None
    cards = await ask_path(console, "Type the path of your card set.")
    return replace(request, game="race", cards=cards) if cards else None


async def ask_path(console: Console, question: str) -> Path | None:
    typed = await console.ask("", f"{question} Or press Enter to go back.")
    return read_path(typed) if typed else None
