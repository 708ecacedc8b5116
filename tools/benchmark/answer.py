"""How soon a move shows, in a race between two real terminals with 400 ms added to each trip.

A time runs from writing Enter to reading the bytes after which the screen shows the move. The output is
emulated only afterwards, so that the emulator's own time does not count.
"""

import re
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial

from cli.app import settings
from tools.benchmark.bench import verdict
from tools.benchmark.meter import Meter
from tools.servers import Mosquitto
from tools.terminal import DEEPDRAFT, ENTER, Terminal

_TRIP_MS, _AT_ONCE_MS = 400, 50
_SIZE = (120, 30)
_QUIET = 1.0
_DRAFTED, _ROLLED = re.compile(r"\d+/15 drafted"), re.compile(r"(?:Ada|Bo) rolls \d")
_MINE, _THEIRS, _DICE = "My move, on my screen", "My move, on the rival's", "A die, between the two screens"

Film = list[tuple[float, str]]
"""Milliseconds since the key, and what the screen showed from then on."""


def measure(rounds: int) -> None:
    for key, value in {"name": "", "sound": False, "autoplay": False, "tips": False}.items():
        settings.change(key, value)
    times: dict[str, list[float]] = defaultdict(list)
    with Mosquitto() as broker, Meter(broker.port, delay=_TRIP_MS / 2000) as meter:
        start = partial(_start, meter.url)
        with start("Ada", "host") as host:
            host.wait_until(lambda: re.search("join [A-Z]{4}", host.text))
            with start("Bo", "join", re.findall("join ([A-Z]{4})", host.text)[0]) as joiner:
                for player in (host, joiner):
                    player.wait_for("check words")
                    player.type(ENTER)
                _film(host, joiner)
                while len(times[_DICE]) < rounds and "Rematch" not in host.text:
                    mover, rival = (host, joiner) if "Your turn" in host.text else (joiner, host)
                    _time_a_move(mover, rival, times)
    for what, goal in ((_MINE, _AT_ONCE_MS), (_THEIRS, _TRIP_MS + _AT_ONCE_MS), (_DICE, None)):
        if taken := times[what]:
            median = statistics.median(taken)
            figures = f"median {median:.0f} ms, longest {max(taken):.0f} ms, of {len(taken)}"
            print(f"{what:<34} {figures:<44} {verdict(median, goal) if goal else ''}")


def _start(relay: str, name: str, *command: str) -> Terminal:
    return Terminal([*DEEPDRAFT, *command, "--name", name, "--relay", relay], _SIZE)


def _time_a_move(mover: Terminal, rival: Terminal, times: dict[str, list[float]]) -> None:
    films = _film(mover, rival, then=partial(mover.type, ENTER))
    mine, theirs = (_first_change(film, _DRAFTED) for film in films)
    if mine is not None and theirs is not None:
        times[_MINE].append(mine)
        times[_THEIRS].append(theirs)
    mine, theirs = (_first_change(film, _ROLLED) for film in films)
    if mine is not None and theirs is not None:
        times[_DICE].append(abs(mine - theirs))


def _film(*terminals: Terminal, then: Callable[[], None] = lambda: None) -> list[Film]:
    """From now until every screen has been still for a while."""
    films: list[Film] = [[(0, terminal.text)] for terminal in terminals]
    pieces: list[tuple[float, int, bytes]] = []
    began = last = time.perf_counter()
    then()
    while time.perf_counter() < last + _QUIET:
        for n, terminal in enumerate(terminals):
            known = len(terminal.written)
            if terminal.read(0.001):
                last = time.perf_counter()
                pieces.append(((last - began) * 1000, n, bytes(terminal.written[known:])))
                del terminal.written[known:]
    for at, n, piece in pieces:
        terminals[n].written += piece
        films[n].append((at, terminals[n].text))
    return films


def _first_change(film: Film, pattern: re.Pattern[str]) -> float | None:
    """When the pattern first has a match that the screen did not begin with."""
    before = Counter(pattern.findall(film[0][1]))
    return next((at for at, text in film if Counter(pattern.findall(text)) - before), None)
