"""Two settings of the whole process, for a quick start and flat memory."""

import gc
import sys

_OBJECTS_AT_START, _OBJECTS_BETWEEN_COLLECTIONS = 150_000, 20_000
_M_MMAP_THRESHOLD, _LARGE_BLOCK = -3, 128 * 1024


def collect_less_often() -> None:
    """Importing makes many objects and no garbage, so the first collection waits until that is over."""
    gc.set_threshold(_OBJECTS_AT_START)
    gc.callbacks.append(_after_the_start)


def _after_the_start(phase: str, counts: dict[str, int]) -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    gc.callbacks.remove(_after_the_start)


def keep_socket_reads_off_the_heap() -> None:
    """asyncio asks for 256 KiB at each read and gives most of it back.

    Left to itself, glibc serves that from the heap, which then frays by some 350 bytes for each message.
    """
    if sys.platform == "linux":
        import ctypes

        if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
            mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK)
