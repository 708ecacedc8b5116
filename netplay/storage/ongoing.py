"""The matches that I can go on with. They are found by their private files, and not by reading logs."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from engine import IllegalAction
from netplay.protocol.format import codec, limits
from netplay.protocol.format.messages import HeldMove, Move, StepRecord, TakeBackWord
from netplay.protocol.log import header, take_back
from netplay.protocol.log.verify import verify_records
from netplay.storage import log, matches, private
from netplay.storage.disk import disk
from netplay.storage.matches import Note, Summary
from netplay.storage.private import PrivateFile
from netplay.trouble import Trouble


class Held(NamedTuple):
    """A private file, and where it lies."""

    keys: Path
    file: PrivateFile
    note: Note | None
    """The last about its log."""

    @property
    def log(self) -> Path:
        return self.file.log

    @property
    def has_log(self) -> bool:
        return disk().exists(self.log)

    def resumable(self) -> Summary | None:
        summary = matches.summary_of(self.log, self.file.secrets.seat)
        return summary if summary and summary.resumable else None


@dataclass(frozen=True)
class Ongoing:
    summary: Summary
    is_my_move: bool
    """As far as my own files tell. A match on one machine always waits for me."""
    played: datetime
    """When it was last opened or left."""


def all_held() -> list[Held]:
    """The one played last comes first."""
    held = []
    for keys in private.all_paths():
        with suppress(Trouble):
            file = private.read(keys)
            held.append(Held(keys, file, matches.last_note(file.log)))
    return sorted(held, key=lambda each: -each.note.place if each.note else 1)


def list_ongoing() -> list[Ongoing]:
    """The one played last comes first, and is the one that `resume` takes."""
    return [
        Ongoing(
            match,
            match.local or _is_my_move(match, held.file),
            (held.note and held.note.date) or match.date,
        )
        for held in all_held()
        if (match := held.resumable())
    ]


def with_mail() -> list[Held]:
    """The online matches that have mail to collect or deliver: those in play, and endings that are fresh."""
    lately = datetime.now() - timedelta(seconds=limits.MAIL_LASTS)
    return [
        held
        for held in all_held()
        if held.file.secrets.match_key
        and (match := matches.summary_of(held.log, held.file.secrets.seat))
        and (match.resumable or (match.result and ((held.note and held.note.date) or match.date) > lately))
    ]


def _is_my_move(summary: Summary, file: PrivateFile) -> bool:
    """Plays the log through, unchecked unless it has a take-back. `resume` says what is damaged."""
    try:
        terms, *rest = (codec.unpack_signed(raw) for raw in log.scan(log.read(summary.log)).records)
        game = header.terms_of(terms.message).game
        steps = [signed.message for signed in rest if isinstance(signed.message, StepRecord)]
        if any(take_back.is_one(step.action) for step in steps):
            game = verify_records([terms.raw, *(signed.raw for signed in rest)]).steps[-1].after
        else:
            for word in filter(None, chain.from_iterable((step.action, *step.outcomes) for step in steps)):
                game.apply(word)
    except (Trouble, codec.Malformed, IllegalAction, IndexError):
        return True
    words = [each.message for each in file.pending if isinstance(each.message, TakeBackWord)]
    if len(open_words := [word for word in words if word.number == len(steps)]) == 1:
        return open_words[0].asker != summary.seat or game.actor == summary.seat
    chosen = (signed.message for signed in file.pending if isinstance(signed.message, Move | HeldMove))
    # Over days, a move with no step has yet to leave, and needs me to open the match.
    return game.actor == summary.seat and bool(
        summary.days or all(move.number < len(steps) for move in chosen)
    )
