"""python -m tools.benchmark [PART ...] [--rounds N]

Needs Linux, Mosquitto, Node 20, and `pip install -e ".[dev,bench]"`.
"""

import argparse
import compileall
import os
from importlib import import_module
from tempfile import TemporaryDirectory

from tools.benchmark.bench import SCRATCH

_PARTS = (
    "moves",
    "pace",
    "trips",
    "failover",
    "launch",
    "playouts",
    "feel",
    "answer",
    "growth",
    "stored",
    "crowd",
    "page",
)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(_PARTS)}; by default all")
    parser.add_argument("--rounds", type=int, default=5)
    asked = parser.parse_args()
    if unknown := set(asked.parts) - set(_PARTS):
        parser.error(f"there is no part called {unknown.pop()}")
    SCRATCH.mkdir(exist_ok=True)
    for package in (
        "cli",
        "engine",
        "netplay",
        "untrusted",
    ):  # As an install does, and has done for the peers.
        compileall.compile_dir(SCRATCH.parent / package, quiet=1)
    print(f"Load average {os.getloadavg()[0]:.2f}. Ours / the peer's, then the median ratio and its range.")
    for part in asked.parts or _PARTS:
        with TemporaryDirectory(dir=SCRATCH) as os.environ["DEEPDRAFT_HOME"]:
            import_module(f"tools.benchmark.{part}").measure(asked.rounds)


if __name__ == "__main__":
    main()
