"""Asking to take a move back, and answering, in a live match or over days.

Both sign the same word, for the next place in the log. Whoever is to move then plays the take-back. Nobody is
held up meanwhile: any other step makes the wish lapse.
"""

from netplay.events import TakeBackAsked, TakeBackDeclined, Warned
from netplay.protocol.core.effects import SavePending
from netplay.protocol.core.session import Session
from netplay.protocol.format import codec
from netplay.protocol.format.codec import Signed
from netplay.protocol.format.messages import TakeBackWord
from netplay.protocol.log import take_back
from netplay.protocol.match.seat_state import SeatState
from netplay.trouble import Kind


class Wishes:
    def __init__(self, session: Session, seat: int, seat_state: SeatState) -> None:
        self._session, self._ledger, self._signer = session, seat_state.ledger, seat_state.keys.signer
        self._seat, self._rival = seat, 1 - seat
        self._words: dict[tuple[int, int, int], Signed[TakeBackWord]] = {}
        """By their number, their asker and their signer."""
        self._shown: dict[int, tuple[int, bool]] = {}
        """For each asker, the number of the wish, and whether its end has been shown too."""
        for word in seat_state.all_pending(TakeBackWord):
            self._take(word)

    def _word(self, asker: int, signer: int) -> Signed[TakeBackWord] | None:
        return None if self._ledger.result else self._words.get((self._ledger.next_number, asker, signer))

    def is_unanswered(self, asker: int) -> bool:
        return bool(self._word(asker, asker)) and not self._word(asker, 1 - asker)

    @property
    def mine(self) -> list[bytes]:
        """My wish goes no further once it has been declined."""
        asking = not self._is_declined(self._seat) and self._word(self._seat, self._seat)
        return [word.raw for word in (asking, self._word(self._rival, self._seat)) if word]

    @property
    def agreed(self) -> str | None:
        """The action that is then mine to play, if I am to move."""
        for asker in (0, 1):
            consent = self._word(asker, self._rival)
            if consent and self._word(asker, self._seat) and not self._is_declined(asker):
                return take_back.action_for(asker, consent.signature)
        return None

    @property
    def awaits_rival(self) -> bool:
        return self.is_unanswered(self._seat) or bool(self.agreed and self._ledger.actor == self._rival)

    def ask(self) -> None:
        if self._word(self._seat, self._seat):
            self.refuse("You have asked already. You can ask again after the next move.")
        elif self._ledger.choices.last(self._seat):
            self._say(self._seat, agrees=True)
        else:
            self.refuse(take_back.NO_MOVE)

    def answer(self, *, agrees: bool) -> None:
        if self.is_unanswered(self._rival):
            self._say(self._rival, agrees=agrees)
        else:
            self.refuse("No wish to take a move back is waiting for your answer.")

    def refuse(self, reason: str) -> None:
        self._session.show(Warned(Kind.ILLEGAL, reason))

    def hear(self, word: Signed[TakeBackWord]) -> None:
        if self._take(word):
            self._session.effects.saves.append(SavePending(word.raw))

    def tell(self) -> None:
        """Call it once the steps so far have been shown."""
        number, choices = self._ledger.next_number, self._ledger.choices
        for asker in (0, 1):
            at, is_over = self._shown.get(asker, (-1, True))
            if not is_over and (at < number or self._is_declined(asker)):
                self._shown[asker], move = (at, True), self._ledger.move_at(at)
                if not (self._ledger.result or (move and take_back.is_one(move.action))):
                    self._session.show(TakeBackDeclined(asker))
            if at < number and self._is_worth_telling(asker) and (choice := choices.last(asker)):
                self._shown[asker] = number, False
                self._session.show(TakeBackAsked(asker, choices.last_chance >= choice.number))
                self.tell()

    def _is_worth_telling(self, asker: int) -> bool:
        """My own wish is told again with its refusal, which may have come while I was away."""
        return self.is_unanswered(asker) or (asker == self._seat and self._is_declined(asker))

    def _is_declined(self, asker: int) -> bool:
        answer = self._word(asker, 1 - asker)
        return answer is not None and not answer.message.agrees

    def _say(self, asker: int, *, agrees: bool) -> None:
        number = self._ledger.next_number
        self.hear(codec.sign(TakeBackWord(number, asker, agrees), self._signer, self._ledger.context(number)))

    def _take(self, word: Signed[TakeBackWord]) -> bool:
        """Whether it is new, and for the next place."""
        ledger, (number, asker, agrees) = self._ledger, word.message
        if number != ledger.next_number or not ledger.choices.last(asker):
            return False
        for signer in (asker, 1 - asker)[not agrees :]:
            if (number, asker, signer) not in self._words and ledger.is_by(
                signer, word, ledger.context(number)
            ):
                self._words[number, asker, signer] = word
                return True
        return False
