"""Decisions per CPU second in random games. Dice and deals cost time, and are not counted."""

import time
from collections.abc import Callable
from random import Random

import engine
from tools.benchmark.bench import compare
from tools.benchmark.peers import chess_playout

_CPU_SECONDS = 0.3
_RUNS_PER_ROUND = 3


def measure(rounds: int) -> None:
    random = Random(1)
    _race_playout(random), chess_playout(random)
    pairs = [
        (_rate(_race_playout, random), _rate(chess_playout, random)) for _ in range(rounds * _RUNS_PER_ROUND)
    ]
    compare("Random decisions / python-chess", "a CPU s", pairs, 5, at_least=True)


def _race_playout(random: Random) -> int:
    game, decisions = engine.new("race"), 0
    while (actor := game.actor) is not None:
        decisions += actor != engine.CHANCE
        game.apply(random.choice(game.legal()))
    return decisions


def _rate(playout: Callable[[Random], int], random: Random) -> float:
    began, decisions = time.process_time(), 0
    while (spent := time.process_time() - began) < _CPU_SECONDS:
        decisions += playout(random)
    return decisions / spent
