"""Records in a file, each with a length and a checksum, so that a torn tail can be told from damage."""

import struct
from collections.abc import Iterable
from typing import NamedTuple
from zlib import crc32

# The length has a checksum of its own: otherwise a damaged one would pass for a file cut short.
_HEAD = struct.Struct(">III")
_LENGTH_BYTES = 4
_LONGEST_WRITE = 64 * 1024


class Scan(NamedTuple):
    records: list[bytes]
    end: int
    """Where the last whole record ends."""
    damaged: bool
    """What follows is not merely the start of a record."""


def framed(records: Iterable[bytes]) -> bytes:
    return b"".join(_HEAD.pack(len(r), crc32(len(r).to_bytes(_LENGTH_BYTES)), crc32(r)) + r for r in records)


def scan(data: bytes, start: int) -> Scan:
    records: list[bytes] = []
    while start + _HEAD.size <= len(data):
        length, length_check, record_check = _HEAD.unpack_from(data, start)
        if crc32(data[start : start + _LENGTH_BYTES]) != length_check:
            return Scan(records, start, damaged=True)
        record = data[start + _HEAD.size : start + _HEAD.size + length]
        if len(record) < length:
            break
        if crc32(record) != record_check:
            return Scan(records, start, damaged=True)
        records.append(record)
        start += _HEAD.size + length
    return Scan(records, start, damaged=False)


def only_the_tail_is_lost(data: bytes, found: Scan) -> bool:
    """Whether a crash in the last write explains all that is wrong. It may leave zeros or old bytes."""
    if not found.damaged:
        return True
    if len(data) - found.end > _LONGEST_WRITE:
        return False
    return not any(scan(data, later).records for later in range(found.end + 1, len(data)))
