"""Two settings of the whole process, for a quick start and flat memory."""

import gc
import sys

_OBJECTS_BETWEEN_COLLECTIONS = 20_000
_M_MMAP_THRESHOLD, _LARGE_BLOCK = -3, 128 * 1024


def collect_less_often() -> None:
    """Importing makes many objects and no garbage, and the usual threshold searches them over and over."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def keep_socket_reads_off_the_heap() -> None:
    """asyncio asks for 256 KiB at each read and gives most of it back.

    Left to itself, glibc serves that from the heap, which then frays by some 350 bytes for each message.
    """
    if sys.platform == "linux":
        import ctypes

        if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
            mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK)
