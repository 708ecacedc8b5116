"""How long a move takes when the relay in use has just died, and a second is up."""

import signal
import time
from contextlib import ExitStack

from tools.benchmark.bench import verdict
from tools.scripted import Scripted
from tools.servers import Mosquitto

_GOAL_SECONDS = 3


def measure(rounds: int) -> None:
    for how, death in (("is killed", signal.SIGKILL), ("freezes", signal.SIGSTOP)):
        # Which relay is in use cannot be seen from outside, so each dies in turn.
        worst = max(_seconds_for_a_move(dying, death) for _ in range(rounds) for dying in (0, 1))
        print(f"One of two relays {how}: the slowest move, {worst:.1f} s; {verdict(worst, _GOAL_SECONDS)}")


def _seconds_for_a_move(dying: int, death: signal.Signals) -> float:
    with ExitStack() as stack:
        brokers = [stack.enter_context(Mosquitto()) for _ in range(2)]
        relays = [word for broker in brokers for word in ("--relay", broker.url)]
        host = stack.enter_context(Scripted("host", "duel", *relays))
        joiner = stack.enter_context(Scripted("join", host.code, *relays))
        host.expect("link", relays=2)
        joiner.expect("link", relays=2)
        number = host.expect("turn")["n"]
        brokers[dying].send_signal(death)
        began = time.perf_counter()
        host.send("go a3")
        return float(joiner.expect("step", n=number)["at"] - began)
