"""Ends a match: from its result to the moment when a player may leave.

The host signs the result and then the joiner does. A claim takes the place of both signatures.

Invariants:
- The private file outlives every record that the rival may still need from me. Whoever leaves without being
  done keeps it, so `resume` can still deliver a concession, a signature or a claim.
- `Ended` is shown unsealed if the rival is not there to sign, and again once they have. `Settled` comes last.
"""

from enum import Enum, auto

from netplay.events import Ended, Settled
from netplay.protocol.core.effects import DeletePrivateFile
from netplay.protocol.core.session import Part, Session
from netplay.protocol.log.ledger import HOST
from netplay.protocol.match.channel import Channel
from netplay.protocol.match.rematch import Rematch
from netplay.protocol.match.sync import Due, Sync
from netplay.protocol.match.turn import Turn

_WAIT_FOR_A_SIGNATURE = 3.0


class _State(Enum):
    OPEN = auto()
    SEALED = auto()
    """My log is finished, and the rival's may lack my signature."""
    DONE = auto()
    """Nothing is owed, but I go on answering until the rival knows that too."""
    OWING = auto()
    """I may leave, and keep the private file to deliver my signature or my claim."""
    CLOSED = auto()


class _Input(Enum):
    I_SIGNED_LAST = auto()
    I_CLAIMED = auto()
    RIVAL_CLOSED = auto()
    """Their final signature, which comes last, or their claim."""
    RIVAL_IS_DONE = auto()
    LINGERED = auto()


_NEXT = {
    (_State.OPEN, _Input.I_SIGNED_LAST): _State.SEALED,
    (_State.OPEN, _Input.I_CLAIMED): _State.OWING,
    (_State.OPEN, _Input.RIVAL_CLOSED): _State.DONE,
    (_State.OPEN, _Input.RIVAL_IS_DONE): _State.CLOSED,
    (_State.SEALED, _Input.RIVAL_CLOSED): _State.DONE,
    (_State.SEALED, _Input.RIVAL_IS_DONE): _State.CLOSED,
    (_State.SEALED, _Input.LINGERED): _State.OWING,
    (_State.DONE, _Input.RIVAL_IS_DONE): _State.CLOSED,
    (_State.DONE, _Input.LINGERED): _State.CLOSED,
    (_State.OWING, _Input.RIVAL_CLOSED): _State.CLOSED,
    (_State.OWING, _Input.RIVAL_IS_DONE): _State.CLOSED,
}
_LINGER = {_State.SEALED: 10.0, _State.DONE: 3.0}
_OWES_NOTHING = {_State.DONE, _State.CLOSED}
_SETTLED = {_State.OWING, _State.CLOSED}


class Closing(Part):
    def __init__(self, session: Session, channel: Channel, turn: Turn, sync: Sync, rematch: Rematch) -> None:
        super().__init__(session)
        self._seat, self._ledger = channel.seat, channel.ledger
        self._turn, self._sync, self._rematch = turn, sync, rematch
        self._shown: Ended | None = None
        self._state, self.rival_said_done = _State.OPEN, False
        self._resumed_after_the_end = turn.result is not None
        self._stop_lingering = self.alarm(lambda: self._go(_Input.LINGERED))
        self._stop_waiting = self.alarm(self._show_the_end)

    @property
    def needs_the_rival(self) -> bool:
        return self._state not in _SETTLED or self._rematch.wished

    def advance(self) -> None:
        if self._ledger.finished or self._ledger.claim:
            self._show_the_end()
        elif self._turn.result and not self._shown:
            self._wait_for_the_seal()
        elif not self._turn.result:
            self._shown, self._resumed_after_the_end = None, False
        if self._ledger.finished:
            self._go(_Input.RIVAL_CLOSED if self._seat == HOST else _Input.I_SIGNED_LAST)
        if claim := self._ledger.claim:
            self._close_on_claim(claim.message.seat)

    def _wait_for_the_seal(self) -> None:
        if not (self.session.rival_present or self._resumed_after_the_end):
            self._show_the_end()
        elif self._turn.concession or self._resumed_after_the_end:
            self._stop_waiting.set_if_clear(_WAIT_FOR_A_SIGNATURE * self.session.slowness)

    def _show_the_end(self) -> None:
        self._stop_waiting.clear()
        if (result := self._turn.result) and (ended := self._ledger.ending(result)) != self._shown:
            self._shown = ended
            self.show(ended)

    def _close_on_claim(self, claimant: int) -> None:
        self._rematch.rule_out()
        if claimant != self._seat:
            self.rival_claimed()
        elif not self._resumed_after_the_end:
            self._go(_Input.I_CLAIMED)

    def rival_claimed(self) -> None:
        self._show_the_end()
        self._rematch.rule_out()
        self._go(_Input.RIVAL_CLOSED)

    def rival_is_done(self) -> None:
        self.rival_said_done = True
        self.advance()
        self._go(_Input.RIVAL_IS_DONE)

    def _go(self, given: _Input) -> None:
        if not (state := _NEXT.get((self._state, given))):
            return
        before, self._state = self._state, state
        if state in _LINGER:
            self._stop_lingering.set_if_clear(_LINGER[state] * self.session.slowness)
        if state in _OWES_NOTHING and before not in _OWES_NOTHING:
            self._sync.done = True
            self._sync.rival_holds(self._ledger.next_number)
            self._sync.soon(Due.STATUS)
            self.save(DeletePrivateFile())
            self._rematch.open()
        if state in _SETTLED and before not in _SETTLED:
            self._sync.presence.set_waiting(self.needs_the_rival)
            self.show(Settled())
