"""The end of pairing, by a code or as friends: the joiner's introduction, and the host's answer to it."""

from collections.abc import Callable
from functools import cached_property

from netplay.events import Warned
from netplay.protocol.core.session import Session
from netplay.protocol.format import limits
from netplay.protocol.format.messages import Introduction, MatchWelcome, OtherRules
from netplay.protocol.log import header
from netplay.protocol.log.match_keys import MatchKeys
from netplay.protocol.match.host import begin
from netplay.protocol.match.invitation import Invitation
from netplay.protocol.match.seat_state import SeatState
from netplay.trouble import Kind

_TELL_LATECOMERS_FOR = 60.0


def introduce(name: str, keys: MatchKeys) -> Introduction:
    games, versions = zip(*header.known_rules(), strict=True)
    return Introduction(name, keys.signer.key, keys.chain.tip, games, versions)


class Seating:
    """Offers a header to each joiner who has proved themselves, and seats the first who is ready."""

    def __init__(
        self, session: Session, terms: header.Terms, name: str, on_seated: Callable[[], None]
    ) -> None:
        self._session, self._terms, self._name, self._on_seated = session, terms, name, on_seated
        self._invitations: list[Invitation] = []

    @cached_property
    def keys(self) -> MatchKeys:
        return MatchKeys.fresh(self._session.entropy)

    def welcome(self, joiner: Introduction) -> MatchWelcome | OtherRules:
        known = list(map(header.Rules, joiner.games, joiner.rules_versions))
        if missing := next(
            (each for each in (header.PROTOCOL, *self._terms.rules) if each not in known), None
        ):
            # Protocol 1 did not list itself.
            theirs = header.newest(missing.name, known) or int(missing == header.PROTOCOL)
            mismatch = header.other_rules(missing._replace(version=theirs), "The joiner", missing.version)
            self._session.show(Warned(Kind.VERSION, mismatch))
            return OtherRules(*missing)
        if len(self._invitations) >= limits.OPEN_INVITATIONS:
            self._invitations.pop(0).close()
        match_key = self._session.entropy(16)
        entrant = header.Entrant(joiner.name[: limits.NAME_CHARACTERS], joiner.key, joiner.tip)
        invitation = Invitation(
            self._session, self._terms, (self._name, self.keys), entrant, match_key, self._seat
        )
        self._invitations.append(invitation)
        return MatchWelcome(invitation.header.raw, match_key, limits.PROTOCOL_VERSION)

    def withdraw(self) -> None:
        """Whoever is ready after this is told that the seat is taken."""
        for invitation in self._invitations:
            invitation.withdrawn = True
            invitation.alarm(invitation.close).set(_TELL_LATECOMERS_FOR)

    def _seat(self, seat_state: SeatState) -> None:
        self._on_seated()
        self.withdraw()
        begin(self._session, seat_state)
