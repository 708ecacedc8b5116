"""How soon the program answers."""

import re
import subprocess
import sys
import time
from functools import partial

from tools.benchmark.bench import DEEPDRAFT, compare, seconds
from tools.benchmark.peers import WormholeMailbox
from tools.scripted import Scripted
from tools.servers import Amqtt, Mosquitto
from tools.terminal import Terminal

_RUNS_PER_ROUND = 3
_LIBRARIES = """
import os
import aiohttp, msgpack, prompt_toolkit, cryptography.hazmat.primitives.asymmetric.ed25519
os._exit(0)
"""
_INVITATION = re.compile(rb"deepdraft join [A-Z]{4}")


def measure(rounds: int) -> None:
    runs = range(rounds * _RUNS_PER_ROUND)
    for flag in ("--version", "--help"):
        pairs = [(_milliseconds(DEEPDRAFT, flag), _milliseconds(sys.executable, "-c", "pass")) for _ in runs]
        compare(f"{flag} / a bare Python", "ms", pairs, 5)
    with WormholeMailbox() as mailbox:
        pairs = [
            (_milliseconds(sys.executable, "-c", _LIBRARIES), 1000 * mailbox.seconds_to_a_code())
            for _ in runs
        ]
        compare("The floor: our libraries' imports / wormhole", "ms", pairs, None)
    # Mosquitto 2.0 sleeps through part of each WebSocket handshake; amqtt, like the peer's server, does not.
    for server in (Mosquitto, Amqtt):
        with server() as broker, WormholeMailbox() as mailbox:
            for front_end, to_code in (("screen", _code_on_screen), ("JSON", _code_in_json)):
                pairs = [(1000 * to_code(broker.url), 1000 * mailbox.seconds_to_a_code()) for _ in runs]
                compare(f"Launch to a code, {front_end}, {server.__name__} / wormhole", "ms", pairs, 1.2)


def _milliseconds(*command: str) -> float:
    return 1000 * seconds(partial(subprocess.run, command, check=True, stdout=subprocess.DEVNULL))


def _code_on_screen(relay: str) -> float:
    with Terminal([DEEPDRAFT, "host", "--name", "Ann", "--relay", relay]) as terminal:
        began = time.perf_counter()
        terminal.wait_until(lambda: _INVITATION.search(terminal.written))
        return time.perf_counter() - began


def _code_in_json(relay: str) -> float:
    with Scripted("host", "--relay", relay, program=[DEEPDRAFT]) as host:
        return float(host.expect("code")["at"] - host.launched_at)
