"""Hands cues to the player process.

The player runs apart for two reasons. Sound libraries write their complaints straight to standard error,
over the board, and a thinking bot would starve an audio callback of the interpreter's lock.
"""

import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from subprocess import DEVNULL, PIPE, Popen
from threading import Thread

from cli.sound import Cue

PLAYER = (sys.executable, "-m", "cli.sound.player")
_PACKAGES = Path(__file__).parents[2]


class Speaker:
    """Never blocks and never raises. Where no sound can be made it is silent."""

    def __init__(self, enabled: bool, player: Sequence[str] = PLAYER) -> None:
        self._enabled = enabled
        self._player = player
        self._cues: SimpleQueue[Cue | None] = SimpleQueue()
        self._thread: Thread | None = None

    def play(self, cue: Cue) -> None:
        if not self._enabled:
            return
        self._cues.put(cue)
        if self._thread is None:
            self._thread = Thread(target=self._carry_cues, name="sound", daemon=True)
            self._thread.start()

    def close(self) -> None:
        """Take no more cues. The one that is sounding rings out."""
        self._enabled = False
        self._cues.put(None)

    def _carry_cues(self) -> None:
        with (
            suppress(OSError),
            Popen(
                self._player, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, cwd=_PACKAGES, bufsize=0
            ) as player,
        ):
            while player.stdin and (cue := self._cues.get()):
                player.stdin.write(f"{cue}\n".encode())
        self._enabled = False
