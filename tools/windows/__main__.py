"""Sets up Windows' Python under Wine, tries the launcher, plays against Linux, and runs the tests.

python -m tools.windows [--only trials|tests] [ARGUMENTS FOR PYTEST]
"""

import argparse
import subprocess
import sys
from pathlib import Path

from platformdirs import user_cache_path

from tools.environment import ROOT
from tools.scripted import Stalled
from tools.windows.trials import Failed, double_click, play_against_linux
from tools.windows.wine import Missing, Wine


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.windows", description=__doc__, allow_abbrev=False)
    parser.add_argument("--only", choices=["trials", "tests"])
    parser.add_argument("--folder", type=Path, default=user_cache_path("deepdraft-wine"), help="for Wine")
    given, for_pytest = parser.parse_known_args()
    wine = Wine(given.folder.absolute())
    try:
        wine.set_up()
    except (Missing, subprocess.CalledProcessError) as error:
        sys.exit(f"The set-up failed. {error}")
    try:
        if given.only != "tests":
            print(double_click(wine), flush=True)
            print(play_against_linux(wine), flush=True)
        return 0 if given.only == "trials" else _run_tests(wine, for_pytest)
    except (Failed, Stalled) as error:
        sys.exit(str(error))
    finally:
        wine.stop()


def _run_tests(wine: Wine, arguments: list[str]) -> int:
    plugins = ["-p", "tools.windows.gaps", "-p", "no:cacheprovider"]
    command = [*wine.python, "-m", "pytest", *plugins, "-n", "auto", "--all", *arguments]
    # Pipes, because Windows' Python does not start on a handle that Wine cannot give it.
    with subprocess.Popen(
        command,
        cwd=ROOT,
        env=wine.variables(),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as tests:
        for line in tests.stdout or ():
            print(line.decode(errors="replace").rstrip(), flush=True)
    return tests.returncode


sys.exit(main())
