"""Two ways into a match over days with no invitation to pass on: a friend's challenge, and a rematch."""

from collections.abc import Callable, Sequence

from netplay.events import Ended, MailChanged, RematchAsked, Started, TableEvent
from netplay.protocol.core.effects import DeleteFiles, DropChallenge
from netplay.protocol.core.session import Part, Session
from netplay.protocol.days.challenges import ChallengeWatch
from netplay.protocol.days.correspondence import Correspondence
from netplay.protocol.days.seating import Accepter, Inviter, invite
from netplay.protocol.format.friend_records import Challenge, Friend
from netplay.protocol.log.header import Terms
from netplay.protocol.log.invitation import LongInvitation
from netplay.protocol.log.ledger import ABANDONED, HOST
from netplay.protocol.match.rematch import NONE_AFTER_A_CLAIM
from netplay.trouble import Kind


def _accept(session: Session, challenge: Challenge, name: str, due: Terms | None = None) -> None:
    invitation = LongInvitation.read(challenge.invitation)
    assert invitation
    Accepter(session, invitation, name, due)


class ChallengeTaker:
    """Accepts a friend's latest challenge, unless `live` gets a seat in a room of theirs first."""

    def __init__(
        self,
        session: Session,
        friend: Sequence[Friend],
        name: str,
        is_answered: Callable[[str], bool],
        live: Part,
    ) -> None:
        self._session, self._name, self._is_answered, self._live = session, name, is_answered, live
        self._watch = ChallengeWatch(session, friend, self._advance)

    def _advance(self) -> None:
        waiting = [each for each in self._watch.found if not self._is_answered(each.invitation)]
        if not self._live.is_open:
            self._watch.close()
        elif waiting and self._watch.mailbox.is_read:
            self._watch.close()
            self._live.close()
            _accept(self._session, max(waiting, key=lambda each: each.date), self._name)


class DaysRematch(Part):
    """The first to ask challenges the other, and the table goes on to that match. It lasts across them all.

    If both ask at once, the friend on side 1 gives way.
    """

    def __init__(self, session: Session, rivals_devices: Callable[[], Sequence[Friend]]) -> None:
        super().__init__(session)
        self._rivals_devices = rivals_devices
        self._match: Correspondence | None = None
        self._watch: ChallengeWatch | None = None
        self._inviter: Inviter | None = None
        self._ended: Ended | None = None
        self._is_wished = self._was_challenged = False
        self._soon = self.alarm(self._advance)
        session.observers.append(self._on_shown)

    def ask_rematch(self) -> None:
        if not self._match or self._is_wished:
            return
        if self._ended and self._ended.result.reason == ABANDONED:
            self.warn(Kind.ILLEGAL, NONE_AFTER_A_CLAIM)
            return
        self._is_wished = True
        self.show(RematchAsked(self._match.seat))
        self._advance()

    def _on_shown(self, event: TableEvent) -> None:
        """It acts by an alarm, since the part that shows an event has yet to finish its input."""
        if isinstance(event, Started):
            self._stop_watching()
            self._match = next(
                (each for each in self.session.parts if isinstance(each, Correspondence)), None
            )
            self._inviter, self._ended, self._is_wished, self._was_challenged = None, None, False, False
        elif self._match and isinstance(event, Ended | MailChanged):
            self._ended = event if isinstance(event, Ended) else self._ended
            self._soon.set(0 if self._ended else None)

    def _advance(self) -> None:
        match, friend = self._match, self._rivals_devices()
        if not (match and self._ended):
            return
        if friend and not self._watch:
            self._watch = ChallengeWatch(self.session, friend, self._advance)
        found = self._watch.found if self._watch else {}
        theirs = next((each for each in found if each.after == match.ledger.match_id), None)
        if theirs and not self._was_challenged:
            self._was_challenged = True
            self.show(RematchAsked(match.rival))
        is_free = not match.is_open or (match.is_logged and match.mailbox.is_settled and not match.is_refused)
        if not (self._is_wished and is_free and (not self._watch or self._watch.mailbox.is_read)):
            return
        name = match.ledger.header.names[match.seat]
        if theirs and (match.is_open or found[theirs].side == 1):
            self._stop_watching()
            if self._inviter:
                self._inviter.close()
                self.save(DeleteFiles())
            match.close()
            self._match = None
            _accept(
                self.session,
                theirs,
                name,
                match.ledger.rematch_terms(self._ended.result, swap=match.seat == HOST),
            )
        elif match.is_open:
            match.close()
            terms = match.ledger.rematch_terms(self._ended.result, swap=match.seat != HOST)
            self._inviter = invite(self.session, terms, name, friend, match.ledger.match_id)
        elif theirs:
            self.save(DropChallenge(theirs.invitation))

    def _stop_watching(self) -> None:
        if self._watch:
            self._watch.close()
        self._watch = None
