"""`deepdraft rules`"""

import shutil
import textwrap
from collections.abc import Iterator
from dataclasses import replace

import engine
from cli.app.launch import new_game
from cli.options import Options
from cli.output import print_lines
from cli.requests import GameSetup, RulesRequest
from cli.words import TITLES, teller_for

_WIDEST = 100


def print_rules(request: RulesRequest, options: Options) -> int:
    implied = "race" if request.cards else "labyrinth" if request.difficulty else None
    chosen = request.game or implied
    names = [chosen] if chosen else ["race", "labyrinth"] if request.as_written else engine.GAMES
    setup = GameSetup(difficulty=request.difficulty, cards=request.cards, as_written=request.as_written)
    games = [new_game(replace(setup, game=name)) for name in names]
    print_lines([line for game in games for line in _page(game)], as_json=options.json)
    return 0


def _page(game: engine.Game) -> Iterator[str]:
    width = min(shutil.get_terminal_size((_WIDEST, 0)).columns - 1, _WIDEST)
    yield from (TITLES[game.name].upper(), "")
    for passage in teller_for(game, [""] * game.seats).rules(game):
        yield passage.heading
        for paragraph in passage.paragraphs:
            yield from textwrap.wrap(paragraph, max(width, 20), initial_indent="  ", subsequent_indent="    ")
        yield ""
