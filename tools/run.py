"""Runs Deepdraft from a checkout, in an environment that it sets up by itself.

    python tools/run.py [ARGUMENTS]         the game
    python tools/run.py test [ARGUMENTS]    the tests

Every Python, even 2.7, can read this file, so that an old one gets an explanation.
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    found = ".".join(map(str, sys.version_info[:2]))
    advice = "Install a newer one from https://www.python.org/downloads/ and run this with it."
    sys.exit("Deepdraft needs Python 3.11 or later, and this is Python " + found + ". " + advice)

if __name__ == "__main__":
    from pathlib import Path

    sys.path[0] = str(Path(__file__).resolve().parents[1])
    from tools.environment import main

    sys.exit(main(sys.argv[1:]))
