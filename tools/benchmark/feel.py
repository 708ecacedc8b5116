"""How the full screen feels, in a real pseudo-terminal.

A key's time runs from writing it to reading the last byte of the picture that it causes. Idle load is
the processor time of the game's process while a table waits for a move.
"""

import statistics
import time
from collections.abc import Iterator, Sequence
from itertools import cycle, islice

import psutil

from cli.app import settings
from tools.benchmark.bench import verdict
from tools.servers import Mosquitto
from tools.terminal import DEEPDRAFT, DOWN, ENTER, ESCAPE, LEFT, RIGHT, Terminal

KEY_TARGET_MS, ESCAPE_TARGET_MS, IDLE_TARGET_PERCENT = 30, 200, 1
_SIZE = (200, 55)
_QUIET = 0.08
_KEYS_PER_ROUND, _IDLE_SECONDS_PER_ROUND = 20, 4

Row = tuple[str, float, float, str]
"""What was measured, the figure that must meet the target, the target, and the figures in words."""


def milliseconds_for(terminal: Terminal, key: str) -> float:
    began = time.perf_counter()
    terminal.type(key)
    if not terminal.read(5):
        raise SystemExit(f"The key {key!r} changed nothing:\n{terminal.text}")
    ended = time.perf_counter()
    while terminal.read(_QUIET):
        ended = time.perf_counter()
    return (ended - began) * 1000


def time_keys(
    what: str, terminal: Terminal, keys: Sequence[str], count: int, target: float = KEY_TARGET_MS
) -> Row:
    terminal.settle(0.5)
    before = processor_seconds(terminal)
    times = [milliseconds_for(terminal, key) for key in islice(cycle(keys), count)]
    work = (processor_seconds(terminal) - before) / count * 1000
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    return (
        what,
        slow,
        target,
        f"median {median:.0f} ms, 95th percentile {slow:.0f} ms, processor {work:.0f} ms",
    )


def processor_seconds(terminal: Terminal) -> float:
    times = psutil.Process(terminal.process.pid).cpu_times()
    return times.user + times.system


def idle_load(what: str, terminal: Terminal, seconds: float) -> Row:
    terminal.settle(1)
    before = processor_seconds(terminal)
    time.sleep(seconds)
    percent = (processor_seconds(terminal) - before) / seconds * 100
    return what, percent, IDLE_TARGET_PERCENT, f"{percent:.2f}% of a core over {seconds:g} s"


def _rows(count: int, seconds: float) -> Iterator[Row]:
    def start(*arguments: str) -> Terminal:
        return Terminal([*DEEPDRAFT, *arguments], _SIZE)

    with start() as menu:
        menu.wait_for("Learn to Play")
        yield time_keys("Menu", menu, [DOWN], count)
    with start("play", "race", "--bot", "normal", "--seed", "1", "--no-animation", "--no-sound") as played:
        played.wait_for("Rematch")
    with start("replay", "--no-animation", "--no-sound") as replay:
        replay.wait_for("verified")
        replay.type("\x1b[F")
        yield time_keys("Replay of a race, stepping", replay, [LEFT] * 20 + [RIGHT] * 19, count)
    for game, keys in (("race", "345612"), ("labyrinth", [DOWN, RIGHT])):
        with start("play", game, "--seed", "1", "--no-sound") as table:
            table.wait_for("Your turn")
            yield time_keys(f"Choosing in the {game}", table, keys, count)
            yield idle_load(f"Idle {game}", table, seconds)
            if game == "race":
                yield time_keys("Opening and closing the help", table, "?", count)
                yield time_keys("Escape", table, [ESCAPE], count, ESCAPE_TARGET_MS)
    with Mosquitto() as broker, start("host", "--relay", broker.url, "--no-sound") as host:
        host.wait_for("deepdraft join ")
        code = host.text.partition("deepdraft join ")[2][:4]
        with start("join", code, "--relay", broker.url, "--no-sound") as joiner:
            for player in (joiner, host):
                player.wait_for("check words")
                player.type(ENTER)
            yield idle_load("Idle online race", host, seconds)


def measure(rounds: int) -> None:
    settings.change("name", "")
    settings.change("tips", False)
    for what, figure, target, words in _rows(_KEYS_PER_ROUND * rounds, _IDLE_SECONDS_PER_ROUND * rounds):
        print(f"{what:32} {words:56} {verdict(figure, target)}", flush=True)
