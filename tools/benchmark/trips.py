"""Real processes, with 100 ms added to each trip from one player to the other. So 100 ms is one trip."""

import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager

from tools.benchmark.meter import Meter
from tools.scripted import Scripted
from tools.servers import Mosquitto

_TRIP = 0.1
_TIME_TO_READ_THE_CODE_OUT = 0.5
_FEWEST_TRIPS = {
    "Pairing, until the host starts": 5,
    "The set-up, until the joiner sees it": 3,
    "The host's step with no dice": 1,
    "The joiner's step": 1,
    "The host's step with dice": 3,
    "A resume, until it has what it missed": 2,
}


def measure(rounds: int) -> None:
    with Mosquitto() as broker, Meter(broker.port, delay=_TRIP / 2) as meter:
        results = [list(_seconds_for_each(meter.url)) for _ in range(rounds)]
    for (name, fewest), times in zip(_FEWEST_TRIPS.items(), zip(*results, strict=True), strict=True):
        print(f"{name:<46} {statistics.median(times) / _TRIP:.1f} trips; the protocol needs {fewest}")


def _seconds_for_each(relay: str) -> Iterator[float]:
    with _duel(relay) as (host, joiner):
        seated = host.expect("start")["at"]
        yield seated - joiner.expect("link", relays=1)["at"]
        yield joiner.expect("step")["at"] - seated
        yield _step(host, joiner, "pass")
        yield _step(joiner, host, "go e3")
    with _duel(relay) as (host, joiner):
        yield _step(host, joiner, "go a3")
        yield _resume(host, joiner)


@contextmanager
def _duel(relay: str) -> Iterator[tuple[Scripted, Scripted]]:
    with Scripted("host", "duel", "--relay", relay) as host:
        code = host.code
        time.sleep(_TIME_TO_READ_THE_CODE_OUT)
        with Scripted("join", code, "--relay", relay) as joiner:
            yield host, joiner


def _step(mover: Scripted, rival: Scripted, action: str) -> float:
    number = mover.expect("turn")["n"]
    began = time.perf_counter()
    mover.send(action)
    return float(rival.expect("step", n=number)["at"] - began)


def _resume(host: Scripted, joiner: Scripted) -> float:
    joiner.kill()
    host.send("resign")
    host.expect("end")
    with Scripted("resume", joiner.log) as again:
        return float(again.expect("end")["at"] - again.expect("link", relays=1)["at"])
