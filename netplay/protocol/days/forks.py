"""Which of two histories stands, when a player has made one step differently on two devices.

That takes relays which hid the first step from the second device. It cannot be told from a changed program,
and gains nothing, since the rival keeps the step that they got first. So nobody is accused. Every device
ranks the two alike, and the one that loses takes the other's log.
"""

from collections.abc import Sequence
from itertools import takewhile

from netplay.protocol.log.ledger import Ledger


def in_common(one: Sequence[bytes], other: Sequence[bytes]) -> int:
    return len(list(takewhile(bool, map(bytes.__eq__, one, other))))


def rank(history: Ledger, at: int, held_by_answerer: Sequence[Sequence[bytes]]) -> tuple[int, bool, bytes]:
    """The answerer is whoever did not write step `at`. What they have answered, or at least hold, stands."""
    answers = sum(history.writer_at(n) != history.writer_at(at) for n in range(at, history.steps))
    is_held = any(in_common(log, history.records) > at for log in held_by_answerer)
    return answers, is_held, history.records[at]
