"""python -m tools.simulator [--honest N] [--timed N] [--cheating N] [--impostor N] [--first SEED] ..."""

import argparse
import sys
from multiprocessing import Pool

from tqdm import tqdm

from tools.simulator.cheats import CHEATS
from tools.simulator.trials import TRIALS, failure_of


def main() -> int:
    parser = argparse.ArgumentParser(description="Simulate matches through loss, crashes and cheats.")
    parser.add_argument("--honest", type=int, default=10_000)
    parser.add_argument("--timed", type=int, default=10_000, help="honest matches with clocks and claims")
    parser.add_argument("--cheating", type=int, default=50 * len(CHEATS))
    parser.add_argument("--impostor", type=int, default=200, help="matches against a false friend")
    parser.add_argument("--first", type=int, default=0, metavar="SEED")
    parser.add_argument(
        "--without", choices=("save", "repeat", "check", "proof", "hold"), help="take a safeguard out"
    )
    parser.add_argument("--processes", type=int)
    asked = parser.parse_args()
    jobs = [(kind, asked.first + at, asked.without) for kind in TRIALS for at in range(getattr(asked, kind))]
    failures = 0
    with Pool(asked.processes) as pool:
        for failure in filter(None, tqdm(pool.imap(failure_of, jobs, 4), total=len(jobs), disable=None)):
            failures += 1
            tqdm.write(failure)
    played = ", ".join(f"{getattr(asked, kind)} {kind}" for kind in TRIALS)
    print(f"{played} matches: {failures} objections")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
