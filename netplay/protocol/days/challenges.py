"""Invitations that wait for a friend, in a box that only we two can find. Its name changes with time."""

from collections.abc import Callable, Iterable, Sequence

from netplay.events import ChallengeFound
from netplay.protocol.core.effects import KeepChallenge
from netplay.protocol.core.mailbox import Box, Mailbox
from netplay.protocol.core.session import Part, Session
from netplay.protocol.format import codec, crypto, limits
from netplay.protocol.format.friend_records import Challenge, Challenges, Friend
from netplay.protocol.log.invitation import LongInvitation


def box_from(side: int, secret: bytes, date: float) -> Box:
    return Box(crypto.derive(secret, f"challenges of side {side} in {int(date // limits.MAIL_LASTS)}"))


def unpacked(content: bytes, date: float) -> list[Challenge]:
    """Those that are whole and not too old. Raises Malformed."""
    found = (codec.unpack_as(Challenge, raw) for raw in codec.unpack_as(Challenges, content).records)
    return [
        each
        for each in found
        if (invitation := LongInvitation.read(each.invitation))
        and invitation.text == each.invitation
        and each.date > date - limits.MAIL_LASTS
    ][-limits.CHALLENGES :]


def packed(challenges: Iterable[Challenge]) -> bytes:
    latest = sorted(set(challenges), key=lambda each: each[:2])[-limits.CHALLENGES :]
    return codec.pack(Challenges(tuple(map(codec.pack, latest))))


class ChallengeWatch(Part):
    """Collects the challenges of some friends, and saves each."""

    def __init__(
        self, session: Session, friends: Sequence[Friend], on_change: Callable[[], None] | None = None
    ) -> None:
        """With no `on_change`, it has the table to itself, and says when the mail has been read."""
        super().__init__(session)
        self._on_change = on_change
        self.found: dict[Challenge, Friend] = {}
        self._senders = {
            box_from(1 - friend.side, friend.secret, session.date() - age): friend
            for friend in friends
            for age in (0, limits.MAIL_LASTS)
        }
        self.mailbox = Mailbox(session, self._on_found, self._advance)
        self.mailbox.watch(self._senders)
        self.mailbox.advance()

    def close(self) -> None:
        self.mailbox.close()
        super().close()

    def leave(self) -> None:
        self.close()

    def _on_found(self, box: Box, content: bytes) -> None:
        for challenge in unpacked(content, self.session.date()):
            if challenge not in self.found and len(self.found) < limits.FRIENDS:
                self.found[challenge] = self._senders[box]
                self.save(KeepChallenge(self._senders[box], challenge))
                self.show(ChallengeFound())

    def _advance(self) -> None:
        self.mailbox.advance()
        (self._on_change or self.mailbox.report)()
