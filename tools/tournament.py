"""Plays the bots against each other, and prints each rate of wins with its 95% confidence interval.

    python -m tools.tournament                          the whole table
    python -m tools.tournament race hard normal         one pairing
    python -m tools.tournament labyrinth hard --difficulty easy

The seats are swapped from one game to the next.
"""

import argparse
from collections.abc import Iterable, Sequence
from math import sqrt
from random import Random
from typing import NamedTuple

from tqdm import tqdm

import engine
from engine import CHANCE, Event, Game
from engine.bots import BUDGET, LEVELS, choose
from engine.labyrinth import DIFFICULTIES

GAMES = 2000
GAMES_WITH_HARD = 400
Z = 1.96


class Pairing(NamedTuple):
    game: str
    levels: tuple[str, ...]
    """The wins of the first are counted."""
    goal: float | None = None


TABLE = (
    Pairing("race", ("easy", "random"), 0.70),
    Pairing("race", ("normal", "random"), 0.88),
    Pairing("race", ("normal", "easy"), 0.65),
    Pairing("race", ("hard", "normal"), 0.60),
    Pairing("duel", ("easy", "random")),
    Pairing("duel", ("normal", "random"), 0.98),
    Pairing("duel", ("normal", "easy")),
    Pairing("duel", ("hard", "normal"), 0.60),
    Pairing("labyrinth", ("easy",)),
    Pairing("labyrinth", ("normal",), 0.30),
    Pairing("labyrinth", ("hard",), 0.38),
)


class Rate(NamedTuple):
    hits: int
    tries: int

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, which holds near 0% and 100% too."""
        middle = (self.hits + Z**2 / 2) / (self.tries + Z**2)
        reach = Z * sqrt(self.hits * (self.tries - self.hits) / self.tries + Z**2 / 4) / (self.tries + Z**2)
        return max(0, middle - reach), min(1, middle + reach)

    def __str__(self) -> str:
        if not self.tries:
            return "-"
        low, high = self.interval
        return f"{self.hits / self.tries:.1%} ({100 * low:.1f}-{100 * high:.1f})"


def play(game: Game, levels: Sequence[str], seed: str, budget: int) -> list[Event]:
    """Play the game to its end. The bots never touch the generator that throws the dice."""
    dice, bots = Random(f"{seed} dice"), Random(f"{seed} bots")
    events: list[Event] = []
    while (actor := game.actor) is not None:
        action = dice.choice(game.legal()) if actor == CHANCE else choose(game, levels[actor], bots, budget)
        events += game.apply(action)
    return events


def wins(fresh: Game, levels: Sequence[str], games: int, seed: int, budget: int) -> Rate:
    won = 0
    for number in progress(games, f"{fresh.name}: {' v '.join(levels)}"):
        game, seat = fresh.copy(), number % fresh.seats
        play(game, levels[::-1] if seat else levels, f"tournament {seed} {number}", budget)
        won += game.result is not None and game.result.winner == seat
    return Rate(won, games)


def progress(games: int, title: str) -> Iterable[int]:
    return tqdm(range(games), desc=title, unit="game", leave=False, disable=None)


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def _row(pairing: Pairing, arguments: argparse.Namespace) -> str:
    is_solitaire = "difficulty" in engine.rules_of(pairing.game).option_names
    options = {"difficulty": arguments.difficulty} if is_solitaire else {}
    if arguments.as_written and is_solitaire:
        options["as_written"] = True
    games = arguments.games or (GAMES_WITH_HARD if "hard" in pairing.levels else GAMES)
    rate = wins(engine.new(pairing.game, **options), pairing.levels, games, arguments.seed, arguments.budget)
    title = f"{pairing.game} on {arguments.difficulty}" if is_solitaire else pairing.game
    title += ", as written" if "as_written" in options else ""
    goal = f"{pairing.goal:.0%}" if pairing.goal and options in ({}, {"difficulty": "normal"}) else ""
    return f"| {title} | {' against '.join(pairing.levels)} | {games:,} | {rate} | {goal} |"


def _pairings(parser: argparse.ArgumentParser, game: str | None, levels: list[str]) -> list[Pairing]:
    if not levels:
        return [pairing for pairing in TABLE if game in (None, pairing.game)]
    seats = engine.rules_of(game or "").seats
    if len(levels) != seats or not set(levels) <= set(LEVELS):
        parser.error(f"the {game} takes {seats} of {', '.join(LEVELS)}")
    goals = {(pairing.game, pairing.levels): pairing.goal for pairing in TABLE}
    return [Pairing(game or "", tuple(levels), goals.get((game or "", tuple(levels))))]


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game", nargs="?", choices=engine.GAMES)
    parser.add_argument("levels", nargs="*", metavar="LEVEL", help=", ".join(LEVELS))
    parser.add_argument(
        "--games", type=count, help=f"a row (default: {GAMES}, or {GAMES_WITH_HARD} with hard)"
    )
    parser.add_argument("--budget", type=count, default=BUDGET, help=f"of the hard bot (default: {BUDGET})")
    parser.add_argument("--difficulty", choices=DIFFICULTIES, default="normal", help="of the solitaire")
    parser.add_argument("--as-written", action="store_true", help="the solitaire without our ruling")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args(argv)
    pairings = _pairings(parser, arguments.game, arguments.levels)
    print("| Game | Pairing | Games | Wins (95% interval) | Goal |\n|---|---|---|---|---|")
    for pairing in pairings:
        print(_row(pairing, arguments), flush=True)


if __name__ == "__main__":
    main()
