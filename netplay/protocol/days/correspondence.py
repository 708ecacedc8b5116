"""A player's side of a match over days: my visits, my letter, and the match's end.

`Reader` brings the match up to date from the relays, and this goes on from there.

Invariants:
- A choice is saved before it is signed, and the same choice always gives the same bytes. So a crash, or
  a second device that chooses alike, makes no second history.
- I sign a choice only if a letter on a relay shows that my visit is the latest. An empty box proves nothing.
"""

from engine import Result
from netplay.events import Ended, MoveSent, Settled, Undelivered, Venue, Voided
from netplay.protocol.core import announce
from netplay.protocol.core.effects import DeleteFiles, DeletePrivateFile, SavePending
from netplay.protocol.core.mailbox import Box
from netplay.protocol.core.session import Session
from netplay.protocol.days.correspondent import NOT_KEPT, invitation_boxes
from netplay.protocol.days.reader import Reader
from netplay.protocol.format import codec
from netplay.protocol.format.mail_records import Letter, MovedAt, Posting
from netplay.protocol.format.messages import HeldMove, Resignation
from netplay.protocol.log.ledger import HOST, JOINER, conceded
from netplay.protocol.match.claims import ALREADY_OVER, MOVE_FIRST
from netplay.protocol.match.seat_state import SeatState
from netplay.time_control import countdown
from netplay.trouble import Kind, Trouble

_WAIT_FOR_THE_MAIL = 5.0
"""After so long with no relay, the match is shown as this device knows it."""
MOVED_ELSEWHERE = (
    "The relays may have lost what your other device last did. If you have made this move there, leave, "
    "and open the game there first."
)


def seat_taken() -> Trouble:
    return Trouble(
        Kind.TAKEN,
        "Someone has accepted that invitation already. If it was you, on another device, restore a backup "
        "from there. Otherwise ask for a new one.",
    )


class Correspondence(Reader):
    def __init__(
        self,
        session: Session,
        seat: int,
        seat_state: SeatState,
        *,
        alert: str | None = None,
        is_new: bool = False,
    ) -> None:
        """`is_new`: the seat has just been taken, so no other copy can have played. `alert` is the host's."""
        super().__init__(session, seat, seat_state)
        self._posting_box, self._acceptance_box = invitation_boxes(seat_state.match_key)
        self._is_told = self._is_sure = self._owes_an_alert = is_new
        """`_is_told`: most relays have said what my own last letter was."""
        self._hosts_alert = alert
        held = seat_state.last_pending(HeldMove)
        self._held = held.message if held and self.ledger.is_next_by(self.seat, held) else None
        self._chosen: MovedAt | None = None
        self._is_offline = self._has_keys_gone = self._is_settled = self._has_met_doubt = False
        self._warnings: set[str] = set()
        self._turn_offered, self._undelivered = -1, Undelivered()
        self._ended: Ended | None = None
        self._claim_due = self.alarm(self.advance)
        self.alarm(self._go_on_offline).set(_WAIT_FOR_THE_MAIL)
        self.show(announce.started(self.ledger, Venue.ONLINE, seat))
        self.story.tell()
        if self._held and not self._result:
            self.show(MoveSent(self._held.action))
        self.advance()

    def _go_on_offline(self) -> None:
        self._is_offline = True
        self.advance()

    # Where I stand.

    @property
    def _result(self) -> Result | None:
        """The log's, or the one that a resignation will give it."""
        return self.ledger.result or (conceded(self.resignation.message, 2) if self.resignation else None)

    @property
    def is_logged(self) -> bool:
        return self.logged == self.ledger.next_number

    @property
    def _is_closed(self) -> bool:
        return self.is_logged and bool(self.ledger.finished or self.ledger.claim or self.knows_rivals_claim)

    @property
    def _is_done(self) -> bool:
        """The rival needs nothing more from me."""
        theirs = self.letters.theirs
        is_sealed_there = bool(theirs and self.ledger.finished and theirs.held >= self.ledger.next_number)
        return self._is_closed and (
            self.knows_rivals_claim or is_sealed_there or bool(theirs and theirs.done)
        )

    def _is_behind(self, *seats: int) -> bool:
        """A letter goes further than my log, and a page of it is on no relay."""
        return any(each.seat in seats and each.held > self.ledger.next_number for each in self.letters.unread)

    @property
    def _may_sign(self) -> bool:
        """Without a second device of mine, the rival cannot be past a step that I have yet to sign."""
        is_behind = self._is_behind(HOST, JOINER) if self.has_own_twin else self._is_behind(self.seat)
        return self._is_sure and self.mailbox.is_read and not is_behind

    @property
    def _is_my_turn(self) -> bool:
        ledger = self.ledger
        is_a_choice = ledger.actor == self.seat and ledger.steps and len(ledger.game.legal()) > 1
        return bool(is_a_choice and self.is_logged and not (self._held or self._result))

    @property
    def _may_have_moved_elsewhere(self) -> bool:
        """Only the player can know, since the relays may have lost whatever my other device last wrote."""
        return self.has_own_twin and self._is_my_turn and not (self._is_told or self._chosen)

    # What comes from the table.

    def act(self, number: int, action: str) -> None:
        if number == self.ledger.next_number and self._is_my_turn:
            self._choose(action)
            self.advance()

    def _choose(self, action: str) -> None:
        number = self.ledger.next_number
        self._held, self._chosen = HeldMove(number, action), MovedAt(number, int(self.session.date()))
        self.save(SavePending(codec.sign(self._held, self.keys.signer, self.ledger.context(number)).raw))
        self.show(MoveSent(action))

    def take_back(self, seats: tuple[int, ...]) -> None:
        if self._result or self._held or not self.is_logged:
            self.wishes.refuse("A move can be taken back only while the match waits for a choice.")
        else:
            self.wishes.ask()
            self._owes_an_alert |= self.wishes.awaits_rival
            self.advance()

    def answer(self, agrees: bool) -> None:
        self.wishes.answer(agrees=agrees)
        self._owes_an_alert |= self.ledger.writer == self.rival
        self.advance()

    def resign(self, seat: int) -> None:
        if not self._result:
            self.resignation, self._owes_an_alert = (
                codec.unpack_signed(self.keep(Resignation(self.seat))),
                True,
            )
            self.show(MoveSent("resign"))
            self.advance()

    def say(self, text: str) -> None:
        if (theirs := self.letters.theirs) and theirs.done:
            self.warn(Kind.ILLEGAL, f"That line was not sent: {self.rivals_name} has closed this match.")
        else:
            self.lines.say(text, self.logged)
            self.advance()

    def claim(self) -> None:
        self.advance()
        if refusal := self._reason_not_to_claim():
            self.warn(Kind.ILLEGAL, refusal)
            return
        self.session.effects.append_to_log(
            self.ledger.write_claim(self.seat, self.keys.signer, wins=True).raw
        )
        self._owes_an_alert = True
        self.advance()

    def _reason_not_to_claim(self) -> str | None:
        if self._result:
            return ALREADY_OVER
        if not self.mailbox.is_read:
            return f"A relay must be up for a claim, since {self.rivals_name} may have moved."
        if (left := self.waiting.left) is None:
            return MOVE_FIRST
        if left:
            return f"It is too early to claim. You can in {countdown(left)}, unless {self.rivals_name} moves."
        if self.has_twin and not self._is_sure:
            return "The relays have lost this match, and it may have gone on from another device."
        return None

    # What falls due after any input.

    def on_found(self, box: Box, content: bytes) -> None:
        if box == self._posting_box:
            self._check_my_seat(codec.unpack_signed(content))
        elif box != self._acceptance_box:
            self.letters.take(box, content)

    def _check_my_seat(self, signed: codec.Signed[Posting]) -> None:
        ledger, posting = self.ledger, signed.message
        is_hosts = isinstance(posting, Posting) and ledger.is_by(HOST, signed, ledger.match_id)
        if is_hosts and self._is_unanswered and posting.acceptance not in (None, ledger.opening[JOINER]):
            self.save(DeleteFiles())
            raise seat_taken()

    @property
    def _is_unanswered(self) -> bool:
        """I have accepted, and the host has not been heard from."""
        return self.seat == JOINER and not (self.ledger.records or self.letters.theirs)

    def advance(self) -> None:
        if self.mailbox.is_read:
            self.read_letters()
            self._is_sure |= self._is_shown_to_be_latest()
            self._is_told |= self.mailbox.mostly_holds(self.letters.mine, self.letters.is_sure)
            self._drop_what_is_void()
        elif self.has_own_twin and self.ledger.records and not self.session.relays_up:
            self._is_sure = self._is_told = False  # My other device may move meanwhile.
            self.letters.found.clear()
        posting = [self._posting_box] if self._is_unanswered else []
        self.mailbox.watch([*self.letters.boxes, *posting, *self.letters.missing_pages])
        if self._is_my_turn and not self._may_have_moved_elsewhere and (agreed := self.wishes.agreed):
            self._choose(agreed)
        self._write_steps()
        self._post()
        self._show_progress()
        self._close_up()

    def _is_shown_to_be_latest(self) -> bool:
        ledger, visit_began = self.ledger, min(self.logged, self.ledger.steps)
        while visit_began and ledger.writer_at(visit_began - 1) == ledger.writer_at(visit_began):
            visit_began -= 1
        letters = self.letters.found.values()
        return any(each.held >= visit_began and (each.is_sure or each.seat == self.rival) for each in letters)

    def _drop_what_is_void(self) -> None:
        ledger, held = self.ledger, self._held
        if held and (held.number < self.logged or (ledger.claim and self.is_logged)):
            self._held, made = None, ledger.move_at(held.number) if held.number < self.logged else None
            if not made or made.action != held.action:
                self.show(Voided(self.seat, held.action, was_overtaken=made is not None))
        if self.resignation and ledger.result and self.is_logged:
            resignation, self.resignation = self.resignation.message, None
            if resignation.seat == self.seat and ledger.result != conceded(resignation, 2):
                self.show(Voided(self.seat, "resign"))

    def _write_steps(self) -> None:
        ledger, signer, before = self.ledger, self.keys.signer, self.ledger.next_number
        while self._may_sign and not ledger.result and ledger.writer == self.seat:
            legal = ledger.game.legal() if ledger.records else [None]
            if self._held and self._held.number == ledger.next_number:
                self.unlogged.append(ledger.write_visit_step(self._held.action, self.keys.chain, signer))
                self._note_my_choice()
            elif len(legal) == 1:
                self.unlogged.append(ledger.write_visit_step(legal[0], self.keys.chain, signer))
            elif self.resignation:
                ledger.write_concession(self.resignation, signer)
            else:
                break
        if ledger.next_number > before:
            self._owes_an_alert = not (ledger.result and self.resignation) or self._owes_an_alert
        if ledger.next_to_sign == self.seat and self.mailbox.is_read:
            ledger.write_final_signature(signer)

    def _note_my_choice(self) -> None:
        if self._chosen:
            self.waiting.note_my_move(self._chosen)

    def _post(self) -> None:
        ledger, theirs = self.ledger, self.letters.theirs
        pages, tail = self.letters.my_log()
        if self._is_done and theirs and theirs.done and not self.has_twin:
            boxes = [self._posting_box, self._acceptance_box, *map(self.letters.page_box, pages)]
            self.mailbox.post(dict.fromkeys([*boxes, *self.letters.boxes], b""), is_urgent=False)
            return
        if self._is_behind(self.seat):  # My letter would take the place of a later one.
            self.mailbox.post({})
            return
        known = theirs.pages if theirs and not self.has_twin else ()
        parcels = {self.letters.page_box(name): page for name, page in pages.items() if name not in known}
        if self.seat == HOST and (self.has_twin or not (theirs and theirs.held)):
            parcels[self._posting_box] = self._signed(
                Posting(ledger.opening[HOST], ledger.opening[JOINER], None)
            )
        elif self._is_unanswered:
            parcels[self._acceptance_box] = ledger.opening[JOINER]
        letter = Letter(
            self.seat,
            ledger.next_number,
            tuple(pages),
            tuple(tail),
            (
                *self.lines.to_leave,
                *self.wishes.mine,
                *(each.raw for each in (self.resignation, ledger.claim) if each),
            ),
            self.lines.heard,
            self._is_sure and not (self._is_behind(self.rival) or self._may_have_moved_elsewhere),
            self._is_done,
            self.has_twin,
            self.cards.mine,
            self.session.alert_topic,
        )
        parcels[self.letters.mine] = self._signed(letter)
        is_urgent = (
            self.wishes.mine or self._held or self.resignation or self.lines.waiting or self._owes_an_alert
        )
        self.mailbox.post(parcels, is_urgent=bool(is_urgent))

    def _signed(self, message: codec.Record) -> bytes:
        return codec.sign(message, self.keys.signer, self.ledger.match_id).raw

    def _show_progress(self) -> None:
        ledger, theirs, is_read = self.ledger, self.letters.theirs, self.mailbox.is_read
        self.story.tell()
        is_stuck = is_read and not self._may_sign and ledger.writer == self.seat and not ledger.result
        is_unsure = theirs is not None and not theirs.is_sure
        if is_read and is_unsure and ledger.steps and not self._has_met_doubt:
            self._has_met_doubt = self._owes_an_alert = True  # Their move may be waiting for this letter.
        is_lost = not any(each.held >= self.logged for each in self.letters.found.values())
        self.waiting.advance(
            awaits_a_move=bool(is_read and self.is_logged and ledger.steps and not self._result)
            and ledger.writer == self.rival,
            was_mail_lost=is_lost or is_unsure or self._is_behind(HOST, JOINER),
        )
        self._claim_due.set(self.waiting.left or None)
        if self._held and is_stuck:
            self._warn_once(
                Kind.COPY,
                f"The relays have lost this match's mail. Your move is saved. It is played when you open the "
                f"game again, after {self.rivals_name} has opened theirs.",
            )
        elif self.is_refused and not self._is_behind(self.seat):
            self._warn_once(Kind.NO_RELAY, f"{NOT_KEPT} Yours is saved here, and is tried again.")
        undelivered = Undelivered(bool(self._held), len(self.lines.waiting), bool(self._held) and is_stuck)
        if undelivered != self._undelivered:
            self._undelivered = undelivered
            self.show(undelivered)
        if (is_read or self._is_offline) and self.is_logged:
            self._show_turn_or_end()
            self.wishes.tell()
        is_asked = self._is_my_turn or self.wishes.is_unanswered(self.rival)
        is_idle = self.is_logged and not (is_asked or self._held or self._is_closed)
        self.send_mail(awaits_rival=is_idle, is_my_turn=self._is_my_turn or self._is_settled)

    def _show_turn_or_end(self) -> None:
        ledger = self.ledger
        if self._is_my_turn and self._turn_offered != ledger.next_number:
            self._turn_offered = ledger.next_number
            if self._may_have_moved_elsewhere:
                self._warn_once(Kind.COPY, MOVED_ELSEWHERE)
            self.show(announce.turn(ledger.next_number, ledger.game))
        if self._result and (ended := ledger.ending(self._result)) != self._ended:
            self._ended = ended
            self.show(ended)

    def _warn_once(self, kind: Kind, message: str) -> None:
        if message not in self._warnings:
            self._warnings.add(message)
            self.warn(kind, message)

    def _close_up(self) -> None:
        theirs, has_left_mail = self.letters.theirs, self.mailbox.lies_on > 0 and self.is_logged
        is_up_to_rival = self._result or self.ledger.writer == self.rival or self.wishes.awaits_rival
        if self._owes_an_alert and has_left_mail and is_up_to_rival:
            self._owes_an_alert = False
            self.alert(theirs.alert if theirs else self._hosts_alert)
        if self._is_done and (has_left_mail or (theirs and theirs.done)) and not self._has_keys_gone:
            self._has_keys_gone = True
            self.save(DeletePrivateFile())
        if self._is_closed and self._ended and self.mailbox.is_settled and not self._is_settled:
            self._is_settled = True
            self._give_up.clear()
            self.show(Settled())
