"""Real processes, with 100 ms added to each trip from one player to the other. So 100 ms is one trip."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from tools.benchmark.meter import Meter
from tools.scripted import Line, Scripted
from tools.servers import Mosquitto

_TRIP = 0.1


def measure(rounds: int) -> None:
    with Mosquitto() as broker, Meter(broker.port, delay=_TRIP / 2) as meter:
        with _duel(meter.url) as (host, joiner):
            seated = host.expect("start")
            _report("Pairing, until the host starts", joiner.expect("link", relays=1)["at"], seated, 5)
            _report("The set-up, until the joiner sees it", seated["at"], joiner.expect("step"), 3)
            _step("The host's step with no dice", host, joiner, "pass", 1)
            _step("The joiner's step", joiner, host, "go e3", 1)
        with _duel(meter.url) as (host, joiner):
            _step("The host's step with dice", host, joiner, "go a3", 3)
            _resume(host, joiner)


@contextmanager
def _duel(relay: str) -> Iterator[tuple[Scripted, Scripted]]:
    with (
        Scripted("host", "duel", "--relay", relay) as host,
        Scripted("join", host.code, "--relay", relay) as joiner,
    ):
        yield host, joiner


def _step(name: str, mover: Scripted, rival: Scripted, action: str, fewest: int) -> None:
    number = mover.expect("turn")["n"]
    began = time.perf_counter()
    mover.send(action)
    _report(name, began, rival.expect("step", n=number), fewest)


def _resume(host: Scripted, joiner: Scripted) -> None:
    joiner.kill()
    host.send("resign")
    host.expect("end")
    with Scripted("resume", joiner.log) as again:
        _report(
            "A resume, until it has what it missed",
            again.expect("link", relays=1)["at"],
            again.expect("end"),
            2,
        )


def _report(name: str, began: float, line: Line, fewest: int) -> None:
    print(f"{name:<46} {(line['at'] - began) / _TRIP:.1f} trips; the protocol needs {fewest}", flush=True)
