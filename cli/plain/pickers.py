"""Small questions that several menus ask. Each gives None when the player goes back."""

from pathlib import Path
from typing import TypeVar

from cli.app.launch import new_game
from cli.app.pasted import read_path
from cli.app.remedies import AS_COMMANDS
from cli.plain.console import Console
from cli.plain.context import Context
from cli.requests import GameSetup
from cli.words.table import CLOCK_PRESETS, time_control
from netplay.time_control import TimeControl
from netplay.trouble import Trouble

R = TypeVar("R", bound=GameSetup)

_BOTS = {"Easy": "easy", "Normal": "normal", "Hard": "hard"}
_OWN_CARDS, _USUAL_CARDS = "own cards", "usual cards"
_GAMES_FOR_TWO = {
    "The Race: draft a dungeon, then race through it": "race",
    "Labyrinth Duel: claim a maze, and fight the Dragon": "duel",
    "The Race, with cards of my own": _OWN_CARDS,
}


async def pick_bot(console: Console) -> str | None:
    return await console.pick("How well should the computer play?", _BOTS)


async def pick_rival(context: Context) -> str | None:
    """The choice is remembered."""
    setup = context.setup
    if level := await context.console.pick(
        f"How well should the computer play? It is set to {setup.rival}.", _BOTS
    ):
        setup.choose("rival", level)
    return level


async def pick_clock(console: Console) -> str | None:
    """As MINUTES+SECONDS, or empty for no clock."""
    presets = {time_control(TimeControl.read(clock)): clock for clock in CLOCK_PRESETS}
    return await console.pick("How much time to think?", {"No clock": "", **presets})


async def pick_game_for_two(context: Context, request: R) -> R | None:
    """The request, with the chosen game and the remembered setup filled in."""
    console, setup = context.console, context.setup
    question, games = "Which game?", _GAMES_FOR_TWO
    if setup.cards:
        question += f" The race is set to your cards, {setup.cards.name}."
        games = games | {"The Race, with the usual cards": _USUAL_CARDS}
    game = await console.pick(question, games)
    if game not in (_OWN_CARDS, _USUAL_CARDS):
        return setup.for_two(request, game) if game else None
    cards = None
    if game == _OWN_CARDS and not (cards := await _ask_cards(console)):
        return None
    setup.choose("cards", cards)
    return setup.for_two(request, "race")


async def _ask_cards(console: Console) -> Path | None:
    cards = await ask_path(console, "Type the path of your card set.")
    try:
        new_game(GameSetup("race", cards=cards))
    except Trouble as trouble:
        console.say(AS_COMMANDS.explain(trouble))
        return None
    return cards


async def ask_path(console: Console, question: str) -> Path | None:
    typed = await console.ask("", f"{question} Or press Enter to go back.")
    return read_path(typed) if typed else None
