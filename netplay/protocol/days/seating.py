"""How a match over days begins, with the two never there together:

    host -> posting        joiner -> acceptance        host -> the deal

The posted header fixes the host's chain and the cards before the joiner's seed is known. The acceptance fixes
the joiner's chain before any seed of the host's is.
"""

from collections.abc import Sequence

from netplay.events import CodeShown, JoinAdvanced, Stage
from netplay.protocol.core.effects import DeleteFiles, DropChallenge
from netplay.protocol.core.mailbox import Box
from netplay.protocol.core.session import Part, Session
from netplay.protocol.days import challenges
from netplay.protocol.days.correspondence import Correspondence, seat_taken
from netplay.protocol.days.correspondent import NOT_KEPT, Correspondent, invitation_boxes
from netplay.protocol.format import codec
from netplay.protocol.format.codec import Malformed, Signed
from netplay.protocol.format.friend_records import Challenge, Friend
from netplay.protocol.format.mail_records import Challenged, Posting
from netplay.protocol.format.messages import Acceptance
from netplay.protocol.log import header
from netplay.protocol.log.invitation import LongInvitation
from netplay.protocol.log.ledger import HOST, JOINER, Ledger
from netplay.protocol.log.match_keys import MatchKeys
from netplay.protocol.match.seat_state import SeatState
from netplay.trouble import Kind, Remedy, Trouble


def invite(
    session: Session,
    terms: header.Terms,
    name: str,
    friend: Sequence[Friend] = (),
    after: bytes | None = None,
) -> "Inviter":
    """`friend` has each of one friend's devices. `after` is the id of the match whose rematch this is."""
    keys = MatchKeys.fresh(session.entropy)
    offer = header.create(terms, [header.Entrant(name, keys.signer.key, keys.chain.tip)], int(session.date()))
    ledger = Ledger(codec.sign(offer, keys.signer, b""))
    notes = [codec.sign(Challenged(*device, after), keys.signer, ledger.match_id) for device in friend]
    seat_state = SeatState(ledger, keys, session.entropy(16), pending=notes)
    session.effects.saves.append(seat_state.files(HOST))
    return Inviter(session, seat_state)


class InviteOnceOnline(Part):
    """So that a host who can reach no relay is left with no invitation."""

    def __init__(self, session: Session, terms: header.Terms, name: str, friend: Sequence[Friend]) -> None:
        super().__init__(session)
        self._details = terms, name, friend

    def on_relay_up(self, relay: str) -> None:
        self.close()
        invite(self.session, *self._details)


class Inviter(Correspondent):
    def __init__(self, session: Session, seat_state: SeatState) -> None:
        super().__init__(session)
        self._seat_state, ledger = seat_state, seat_state.ledger
        assert ledger.terms.days
        self._invitation = LongInvitation.of(seat_state.match_key, ledger.match_id, ledger.terms.days)
        self._posting_box, self._acceptance_box = invitation_boxes(seat_state.match_key)
        friend = [note.message for note in seat_state.all_pending(Challenged)]
        self._friends_name = friend[0].name if friend else None
        self._challenges = {
            challenges.box_from(each.side, each.secret, session.date()): {
                Challenge(int(ledger.header.date), self._invitation.text, ledger.game.name, each.after)
            }
            for each in friend
        }
        self._acceptances: dict[Box, Signed[Acceptance]] = {}
        self._is_shown = False
        self.mailbox.watch([self._posting_box, self._acceptance_box, *self._challenges])
        self.advance()

    def on_found(self, box: Box, content: bytes) -> None:
        ledger = self._seat_state.ledger
        if box in self._challenges:
            self._challenges[box].update(challenges.unpacked(content, self.session.date()))
            return
        signed = codec.unpack_signed(content)
        if box == self._posting_box:  # Another device of mine may have seated someone.
            is_mine = isinstance(signed.message, Posting) and ledger.is_by(HOST, signed, ledger.match_id)
            signed = codec.unpack_signed((is_mine and signed.message.acceptance) or b"")
        if ledger.is_an_acceptance(signed):
            self._acceptances.setdefault(box, signed)

    def advance(self) -> None:
        ledger, keys = self._seat_state.ledger, self._seat_state.keys
        if self.mailbox.is_read and self._acceptances:
            self._seat(self._acceptances.get(self._posting_box) or self._acceptances[self._acceptance_box])
            return
        posting = Posting(ledger.opening[HOST], None, self.session.alert_topic)
        parcels = {self._posting_box: codec.sign(posting, keys.signer, ledger.match_id).raw}
        self.mailbox.post(parcels | {box: challenges.packed(all) for box, all in self._challenges.items()})
        if not self._is_shown and self.is_refused and not self._seat_state.run:
            self.save(DeleteFiles())
            raise Trouble(Kind.NO_RELAY, NOT_KEPT, Remedy.CHECK_RELAYS)
        is_known = self.mailbox.lies_on or (self._seat_state.run and not self.session.awaits_a_relay)
        if not self._is_shown and is_known and (self.mailbox.is_read or not self.session.relays_up):
            self._is_shown = True
            self.show(CodeShown(self._invitation.text, days=self._invitation.days, friend=self._friends_name))
        self.send_mail(awaits_rival=True)

    def _seat(self, acceptance: Signed[Acceptance]) -> None:
        self._seat_state.ledger.countersign(acceptance)
        self.session.effects.append_to_log(acceptance.raw)
        self.close()
        Correspondence(
            self.session, HOST, self._seat_state, is_new=self._posting_box not in self._acceptances
        )


class Accepter(Correspondent):
    stays_to_deliver = False

    def __init__(
        self, session: Session, invitation: LongInvitation, name: str, due: header.Terms | None = None
    ) -> None:
        """`due` are the terms of a rematch."""
        super().__init__(session)
        self._invitation, self._name, self._due = invitation, name, due
        self._posting_box, self._acceptance_box = boxes = invitation_boxes(invitation.secret)
        self._postings: list[tuple[Ledger, Posting]] = []
        self._acceptances: list[Signed[Acceptance]] = []
        self.show(JoinAdvanced(Stage.CALLING))
        self.mailbox.watch(boxes)
        self.advance()

    def leave(self) -> None:
        self.close()

    def on_found(self, box: Box, content: bytes) -> None:
        signed = codec.unpack_signed(content)
        if box == self._acceptance_box:
            self._acceptances.append(signed)
            return
        if not isinstance(signed.message, Posting):
            raise Malformed("it is not a posting")
        offer = header.read(signed.message.header)
        if header.match_id(offer.message).startswith(self._invitation.pin):
            ledger = Ledger(offer)
            if ledger.terms.days == self._invitation.days and ledger.is_by(HOST, signed, ledger.match_id):
                self._postings.append((ledger, signed.message))

    def advance(self) -> None:
        if self.mailbox.is_read and self._postings:
            self._accept(*self._postings[0])
        elif self.mailbox.is_settled and not self.session.awaits_a_relay:
            raise Trouble(
                Kind.NO_ROOM,
                "That invitation is on none of your relays. Ask your friend to open their game once, which "
                "puts it back, and then try again. If they have, check that you use the same relays.",
            )
        else:
            self.mailbox.advance()
            self._give_up.set_if_clear(self.session.timeout)

    def _accept(self, ledger: Ledger, posting: Posting) -> None:
        text = self._invitation.text
        if any(each.acceptance for _, each in self._postings) or any(
            map(ledger.is_an_acceptance, self._acceptances)
        ):
            self.save(DropChallenge(text))
            raise seat_taken()
        if self._due and (self._due.rules, self._due.options) != (ledger.terms.rules, ledger.terms.options):
            raise Trouble(
                Kind.CHEAT, "Your rival offered other terms as the rematch, so it was not accepted."
            )
        keys = MatchKeys.fresh(self.session.entropy)
        acceptance = Acceptance(self._name, keys.signer.key, keys.chain.tip, keys.chain.link(0))
        ledger.countersign(codec.sign(acceptance, keys.signer, ledger.match_id))
        seat_state = SeatState(ledger, keys, self._invitation.secret, code=text)
        self.save(seat_state.files(JOINER))
        self.save(DropChallenge(text))
        self.close()
        Correspondence(self.session, JOINER, seat_state, alert=posting.alert, is_new=True)
