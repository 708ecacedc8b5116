"""Ends a match: from its result to the moment when a player may leave.

The host signs the result and then the joiner does. A claim takes the place of both signatures.

Invariants:
- The private file outlives every record that the rival may still need from me. Whoever leaves without being
  done keeps it, so `resume` can still deliver a concession, a signature or a claim.
- `Ended` is shown unsealed if the rival is not there to sign, and again once they have. `Settled` comes last.
"""

from netplay.events import Ended, Settled
from netplay.protocol.core.effects import DeletePrivateFile
from netplay.protocol.core.session import Part, Session
from netplay.protocol.log.ledger import HOST, JOINER
from netplay.protocol.match.channel import Channel
from netplay.protocol.match.rematch import Rematch
from netplay.protocol.match.sync import Sync
from netplay.protocol.match.turn import Turn

# How long to go on answering with a finished log, if the rival does not say that theirs is finished too.
_LINGER = {HOST: 3.0, JOINER: 10.0}
_WAIT_FOR_A_SIGNATURE = 3.0


class Closing(Part):
    def __init__(self, session: Session, channel: Channel, turn: Turn, sync: Sync, rematch: Rematch) -> None:
        super().__init__(session)
        self._seat, self._ledger = channel.seat, channel.ledger
        self._turn, self._sync, self._rematch = turn, sync, rematch
        self._shown: Ended | None = None
        self._is_settled = self.rival_said_done = False
        self._resumed_after_the_end = turn.result is not None
        self._stop_lingering, self._stop_waiting = self.alarm(self._settle), self.alarm(self._show_the_end)

    @property
    def needs_the_rival(self) -> bool:
        return not self._is_settled or self._rematch.wished

    def advance(self) -> None:
        if self._ledger.finished or self._ledger.claim:
            self._show_the_end()
        elif self._turn.result and not self._shown:
            self._wait_for_the_seal()
        elif not self._turn.result:
            self._shown, self._resumed_after_the_end = None, False
        if self._ledger.finished and not self._is_settled:
            self._stop_lingering.set_if_clear(_LINGER[self._seat] * self.session.slowness)
            # The joiner's seal is the last record, so a host that holds it knows that both logs are whole.
            if self._seat == HOST:
                self._be_done()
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
            self._settle()

    def rival_claimed(self) -> None:
        self._show_the_end()
        self._rematch.rule_out()
        self._be_done()
        if not self._is_settled:
            self._stop_lingering.set_if_clear(_LINGER[HOST] * self.session.slowness)

    def rival_is_done(self) -> None:
        self.rival_said_done = True
        self.advance()
        self._be_done()
        self._settle()

    def _be_done(self) -> None:
        if not self._sync.done:
            self._sync.done = True
            self._sync.rival_holds(self._ledger.next_number)
            self._sync.send_status_soon()
            self.save(DeletePrivateFile())
            self._rematch.open()

    def _settle(self) -> None:
        if not self._is_settled:
            self._is_settled = True
            self._sync.presence.set_waiting(self.needs_the_rival)
            self.show(Settled())
