"""Whether this copy of the match is known to be the latest. Until it is, I sign no move.

A home folder may have been restored, or have lost its tail in a crash. A second move for one step would look
like cheating, so a resumed player first asks what the rival holds. The greeting that answers also says all
else that is needed only once.
"""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any

from netplay.events import Warned
from netplay.protocol.core.session import Session
from netplay.protocol.format import codec
from netplay.protocol.format.codec import Signed
from netplay.protocol.format.messages import Greeting, Move, Status
from netplay.protocol.log.ledger import HOST
from netplay.protocol.match.channel import Channel
from netplay.protocol.match.seated import Cards
from netplay.protocol.match.witness import Witness
from netplay.trouble import Kind

FEATURES: tuple[str, ...] = ()
"""The optional parts of the protocol that this version has. One is used only if the rival lists it too."""


class Touch(Enum):
    ASKING = auto()
    """I neither send nor judge a move or a record."""
    CATCHING_UP = auto()
    """I take the records that I lack."""
    IN_STEP = auto()
    FORKED = auto()
    """The two logs differ, so the host has played on from two copies. The right one may yet come."""
    REPLACED = auto()
    """Another copy of mine has been opened since, and this one stays out of its way."""


class _Input(Enum):
    GREETED = auto()
    CAUGHT_UP = auto()
    WAS_AWAY = auto()
    LOGS_DIFFER = auto()
    OTHER_COPY = auto()


_NEXT = {
    (Touch.ASKING, _Input.GREETED): Touch.CATCHING_UP,
    (Touch.ASKING, _Input.LOGS_DIFFER): Touch.FORKED,
    (Touch.FORKED, _Input.GREETED): Touch.CATCHING_UP,
    (Touch.CATCHING_UP, _Input.CAUGHT_UP): Touch.IN_STEP,
    (Touch.CATCHING_UP, _Input.WAS_AWAY): Touch.ASKING,
    (Touch.CATCHING_UP, _Input.LOGS_DIFFER): Touch.FORKED,
    (Touch.CATCHING_UP, _Input.OTHER_COPY): Touch.REPLACED,
    (Touch.IN_STEP, _Input.WAS_AWAY): Touch.ASKING,
    (Touch.IN_STEP, _Input.LOGS_DIFFER): Touch.FORKED,
    (Touch.IN_STEP, _Input.OTHER_COPY): Touch.REPLACED,
}
_WARNINGS = {
    Touch.FORKED: "The two logs differ, because {host} has played from two copies of this match. Nobody has "
    "cheated. {host} must resume the copy that was last in touch, or resume from the other player's log.",
    Touch.REPLACED: "This match has been opened from another copy of your files. Play it there, or close "
    "that one and resume it here.",
}


class Contact:
    def __init__(self, session: Session, channel: Channel, witness: Witness) -> None:
        self._session, self._channel, self._ledger, self._witness = session, channel, channel.ledger, witness
        self.touch = Touch.ASKING if channel.is_resumed else Touch.IN_STEP
        self.cards = Cards()
        self.is_vouched_by_mail = False
        self.waited_ms: Callable[[], int] = int
        self.features: frozenset[str] | None = None
        """Those that we both have. None until the rival's greeting has come."""
        self._asked_from = channel.last_count + 1

    @property
    def is_in_touch(self) -> bool:
        return self.touch in (Touch.CATCHING_UP, Touch.IN_STEP)

    @property
    def is_stuck(self) -> bool:
        return self.touch in _WARNINGS

    @property
    def wants_greeting(self) -> bool:
        return self.touch in (Touch.ASKING, Touch.FORKED) or self.features is None

    def greeting(self, rival_holds: int, theirs: list[bytes]) -> bytes:
        """To follow the status that was just made."""
        channel, shared = self._channel, min(rival_holds, self._ledger.next_number)
        greeting = Greeting(
            channel.seat,
            channel.last_count,
            shared,
            self._ledger.head(shared),
            tuple(theirs),
            FEATURES,
            self.cards.mine,
            self._witness.own_relay_only,
            self.waited_ms(),
        )
        return channel.sign(greeting).raw

    def take_status(self, status: Status) -> None:
        """An echo of a counter that I never sent shows that another copy has counted further."""
        if status.echo > self._channel.last_count:
            self._go(_Input.OTHER_COPY)
            if self.touch is Touch.ASKING:
                self._channel.count_from_above(status.echo)
                self._asked_from = self._channel.last_count + 1

    def take_greeting(self, greeting: Greeting, status: Status) -> list[Signed[Any]]:
        """What the rival holds of mine, if this answers my question. Raises Malformed."""
        self.features = frozenset(FEATURES).intersection(greeting.features)
        self._witness.take_greeting(greeting)
        self.cards.on_rivals(greeting.card)
        theirs = codec.known_records(greeting.yours)
        if greeting.shared > self._ledger.next_number:
            return []
        if greeting.head != self._ledger.head(greeting.shared) or self._has_played_past(theirs):
            self._go(_Input.LOGS_DIFFER)
        elif self._asked_from <= status.echo <= self._channel.last_count and self._go(_Input.GREETED):
            return theirs
        return []

    def _has_played_past(self, held_by_rival: list[Signed[Any]]) -> bool:
        """An old letter may have vouched for a step of mine, where another copy had signed another move."""
        ledger = self._ledger
        return any(
            isinstance(move := signed.message, Move)
            and ledger.move_at(move.number) not in (None, move)
            and ledger.is_by(self._channel.seat, signed, ledger.context(move.number))
            for signed in held_by_rival
        )

    def caught_up(self) -> bool:
        """Whether that is news."""
        return self._go(_Input.CAUGHT_UP)

    def was_away(self) -> None:
        self._asked_from = self._channel.last_count + 1
        self._go(_Input.WAS_AWAY)

    def _go(self, given: _Input) -> bool:
        if touch := _NEXT.get((self.touch, given)):
            self.touch = touch
            if warning := _WARNINGS.get(touch):
                self._session.show(Warned(Kind.COPY, warning.format(host=self._ledger.name_of(HOST))))
        return touch is not None
