"""Writes what the protocol asks to have saved: one table's log, private file and evidence."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from netplay.protocol.core.effects import (
    AppendToLog,
    CountGuesses,
    CreateFiles,
    DeleteFiles,
    DeletePrivateFile,
    DropChallenge,
    KeepChallenge,
    MarkHelped,
    RememberFriend,
    ReplaceLog,
    Save,
    SaveEvidence,
    SavePending,
)
from netplay.protocol.format import codec
from netplay.protocol.log import header
from netplay.storage import challenges, friends, guesses, log, marks, matches, private
from netplay.storage.disk import append_or_create, disk
from netplay.storage.frames import framed
from netplay.storage.home import absolute, portable
from netplay.storage.journal import Journal
from netplay.storage.lock import Lock
from netplay.storage.private import Pending, ResumeOptions
from netplay.trouble import Kind, Trouble


class Store:
    """Holds the match's lock from its first save until it is closed. A save counts once it is flushed."""

    def __init__(self, options: ResumeOptions, chosen_log: Path | None = None) -> None:
        self.options = self._saved_options = options
        self._chosen_log = chosen_log and absolute(chosen_log)
        self._log: Journal | None = None
        self._private: Journal | None = None
        self._lock: Lock | None = None
        self._seat = 0
        self._unsaved_friends: list[RememberFriend] = []
        self._has_complained = False
        self.complaints: list[str] = []
        """What is wrong with the file of friends, for the driver to pass on."""
        self.log_path: Path | None = None
        self.has_keys = self.needs_flush = False
        self.in_view = True

    def set_in_view(self, in_view: bool) -> None:
        """A match counts as played when it comes into view or leaves it, and not for being open."""
        if self._log and in_view != self.in_view:
            with suppress(OSError):
                matches.remember(self._log.path, self._seat)
        self.in_view = in_view

    def adopt(self, log_journal: Journal, private_journal: Journal, lock: Lock, seat: int) -> None:
        self._log, self._private, self._lock, self._seat = log_journal, private_journal, lock, seat
        self.log_path, self.has_keys, self.needs_flush = log_journal.path, True, True

    def save(self, save: Save) -> None:
        """After an OSError, the same save can be tried again."""
        self.needs_flush = True
        self._restore()
        match save:
            case AppendToLog(records) if self._log:
                self._save_options()
                self._log.append(records)
            case SavePending(raw) if self._private:
                self._private.append([codec.pack(Pending(raw))])
            case CreateFiles():
                self._create_files(save)
            case ReplaceLog(records) if self._log:
                self._log.replace(log.magic(header.OVER_DAYS), records)
            case SaveEvidence(records) if self.log_path:
                append_or_create(Path(f"{self.log_path}.evidence"), framed(records))
            case DeletePrivateFile():
                self._delete_private_file()
            case DeleteFiles() if self._log:
                disk().delete(self._log.path)
                self._log = self.log_path = None
                self._delete_private_file()
            case _:
                _save_outside_the_match(save)
        self._save_friends(save if isinstance(save, RememberFriend) else None)

    def flush(self, done: Callable[[Exception | None], None]) -> None:
        def on_flushed(error: Exception | None) -> None:
            self.needs_flush = error is not None
            done(error)

        disk().flush(on_flushed)

    def close(self) -> None:
        self._save_friends()
        if self._log:
            with suppress(OSError):
                self._restore()
                if self.in_view:
                    matches.remember(self._log.path, self._seat)
        if self._lock:
            self._lock.release()
        self._log = self._private = self._lock = None

    def _save_friends(self, new: RememberFriend | None = None) -> None:
        """A failure is tried again with each later save. It is told once, unless the file was only busy."""
        if new and self.log_path:
            log_name = os.fsencode(portable(self.log_path))
            self._unsaved_friends.append(new._replace(match=new.match._replace(log=log_name)))
        if not self._unsaved_friends:
            return
        try:
            friends.remember(self._unsaved_friends)
            self._unsaved_friends.clear()
            self._has_complained = False
        except Trouble as trouble:
            if trouble.kind is not Kind.BUSY and not self._has_complained:
                self._has_complained = True
                self.complaints.append(trouble.message)

    def _restore(self) -> None:
        for journal in filter(None, (self._log, self._private)):
            journal.restore()

    def _create_files(self, files: CreateFiles) -> None:
        self.close()
        private_path = private.path_for(header.match_id(files.header), files.secrets.seat)
        private.make_folder()
        self._lock = lock = Lock(private_path)
        log_journal = self._create_log(files)
        run = private.this_run(0, portable(log_journal.path))
        entries = (files.secrets, self.options, run, *map(Pending, files.pending))
        try:
            matches.remember(log_journal.path, files.secrets.seat, files.secrets.code)
            private_journal = Journal.create(
                private_path, private.MAGIC, map(codec.pack, entries), private=True
            )
        except OSError:
            disk().delete(log_journal.path)
            raise
        self.adopt(log_journal, private_journal, lock, files.secrets.seat)
        self._saved_options = self.options

    def _save_options(self) -> None:
        """Other relays become the match's own once play has gone on over them, so a typo never does."""
        if self._private and self.options != self._saved_options:
            self._private.append([codec.pack(self.options)])
            self._saved_options = self.options

    def _create_log(self, files: CreateFiles) -> Journal:
        wanted = self._chosen_log or log.usual_path(files.header)
        disk().make_folder(wanted.parent)
        paths = log.numbered(wanted)
        while True:
            with suppress(FileExistsError):
                return Journal.create(next(paths), log.magic(files.header.log_format), files.opening)

    def _delete_private_file(self) -> None:
        if self._private:
            disk().delete(self._private.path)
        self._private, self.has_keys = None, False


def _save_outside_the_match(save: Save) -> None:
    match save:
        case CountGuesses(code, count):
            guesses.count_guesses(code, count)
        case KeepChallenge(friend, challenge):
            challenges.keep(friend, challenge)
        case DropChallenge(invitation):
            challenges.drop(invitation)
        case MarkHelped(match_id):
            marks.mark_helped(match_id)
