"""Turns a terminal's text into a picture: tmux capture-pane -e -N -p | python -m tools.pictures OUT.png"""

import argparse
import sys
from pathlib import Path

from tools.pictures import from_ansi, picture


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.pictures", description=__doc__)
    parser.add_argument("out", type=Path, help="the picture to write")
    out = parser.parse_args().out
    picture(from_ansi(sys.stdin.read())).save(out)


if __name__ == "__main__":
    main()
