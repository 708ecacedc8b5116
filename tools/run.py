"""Runs Deepdraft from a checkout, in an environment that it sets up by itself.

    python tools/run.py [ARGUMENTS]         the game
    python tools/run.py test [ARGUMENTS]    the quick tests, or with --all every test

Every Python, even 2.7, can read this file, so that an old one gets an explanation.
"""

# ruff: noqa: PTH120

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    found = ".".join(map(str, sys.version_info[:2]))
    advice = "Install a newer one from https://www.python.org/downloads/ and run this with it."
    sys.exit("Deepdraft needs Python 3.11 or later, and this is Python " + found + ". " + advice)

if __name__ == "__main__":
    import os

    # Python's own library goes first, so that nothing on PYTHONPATH can stand in for a part of it.
    library = os.path.dirname(os.__file__)
    if library in sys.path:
        first = sys.path.index(library)
        sys.path[:] = sys.path[first:] + sys.path[:first]
    sys.path.insert(0, os.path.dirname(os.path.dirname(os.path.realpath(__file__))))

    from tools.launcher import main

    sys.exit(main(sys.argv[1:]))
