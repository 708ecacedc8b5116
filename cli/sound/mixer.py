"""Adds up the cues that are sounding, as the device asks for more."""

from array import array
from collections.abc import Generator, Sequence
from itertools import islice, zip_longest
from math import tanh
from threading import Lock

_CEILING = 0.9 * 32_767


class Mixer:
    def __init__(self) -> None:
        self._ahead: list[float] = []
        self._lock = Lock()

    @property
    def silent(self) -> bool:
        return not self._ahead

    def add(self, samples: Sequence[float]) -> None:
        with self._lock:
            self._ahead = [old + new for old, new in zip_longest(self._ahead, samples, fillvalue=0.0)]

    def take(self, frames: int) -> "array[int]":
        """The next 16-bit frames. A pile of cues is squeezed under the ceiling rather than clipped."""
        with self._lock:
            block = array("h", (round(_CEILING * tanh(sample)) for sample in islice(self._ahead, frames)))
            del self._ahead[:frames]
        block.extend([0] * (frames - len(block)))
        return block

    def stream(self) -> Generator["array[int]", int, None]:
        """What miniaudio pulls from: it sends the number of frames that it wants."""
        frames = yield array("h")
        while True:
            frames = yield self.take(frames)
