"""python -m tools.simulator [--honest N] [--days N] [--first SEED] ... With no count, it plays every kind."""

import argparse
import sys
from collections import Counter
from multiprocessing import Pool

from tqdm import tqdm

from tools.simulator.cheats import CHEATS
from tools.simulator.trials import outcome_of

_KINDS = {
    "honest": (10_000, "live matches"),
    "timed": (10_000, "live matches with clocks and claims"),
    "cheating": (50 * len(CHEATS), "matches against a cheat"),
    "impostor": (200, "matches against a false friend"),
    "days": (5000, "matches over days"),
    "visits": (1000, "matches over days with nothing going wrong, to count what a visit costs"),
}


def main() -> int:
    parser = argparse.ArgumentParser(description="Simulate matches through loss, crashes and cheats.")
    for kind, (_, meaning) in _KINDS.items():
        parser.add_argument(f"--{kind}", type=int, metavar="N", help=meaning)
    parser.add_argument("--first", type=int, default=0, metavar="SEED")
    safeguards = ("save", "repeat", "check", "proof", "hold", "mail")
    parser.add_argument("--without", choices=safeguards, help="take a safeguard out")
    parser.add_argument("--processes", type=int)
    asked = parser.parse_args()
    counts = {kind: count for kind in _KINDS if (count := getattr(asked, kind))}
    all_failures = 0
    with Pool(asked.processes) as pool:
        for kind, count in (counts or {kind: count for kind, (count, _) in _KINDS.items()}).items():
            failures, tally = 0, Counter[str]()
            jobs = [(kind, asked.first + at, asked.without) for at in range(count)]
            for outcome in tqdm(pool.imap(outcome_of, jobs, 4), total=count, disable=None):
                if isinstance(outcome, str):
                    failures += 1
                    tqdm.write(outcome)
                else:
                    tally.update(outcome)
            print(
                f"{count} {kind}: {failures} objections", *(f"\n  {name}: {n}" for name, n in tally.items())
            )
            all_failures += failures
    return 1 if all_failures else 0


if __name__ == "__main__":
    sys.exit(main())
