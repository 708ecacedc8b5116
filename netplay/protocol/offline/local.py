"""A match with every key on one machine. It writes the same log as one between two."""

from collections.abc import Sequence

from netplay.events import Settled, Stepped, Venue
from netplay.protocol.core import announce
from netplay.protocol.core.effects import AppendToLog, CreateFiles, DeletePrivateFile, MarkHelped
from netplay.protocol.core.session import Part, Session
from netplay.protocol.format import codec, crypto
from netplay.protocol.format.messages import LinkReveal, Move, Ready, Resignation, TakeBackWord
from netplay.protocol.log import header, take_back
from netplay.protocol.log.ledger import HOST, JOINER, Ledger
from netplay.protocol.log.match_keys import MatchKeys, secrets_of
from netplay.trouble import Kind


def begin(
    session: Session, terms: header.Terms, names: Sequence[str], seed: int | None = None
) -> "LocalMatch":
    all_keys = [
        MatchKeys(session.entropy(32), _chain_secret(session, seed, seat)) for seat in range(terms.game.seats)
    ]
    entrants = [header.Entrant(n, i.signer.key, i.chain.tip) for n, i in zip(names, all_keys, strict=True)]
    unsigned = header.create(terms, entrants, int(session.date()), local=True)
    ledger = Ledger(codec.sign(unsigned, all_keys[HOST].signer, b""))
    for joiner in all_keys[JOINER:]:
        ledger.countersign(codec.sign(Ready(), joiner.signer, ledger.match_id))
    session.effects.saves.append(CreateFiles(unsigned, tuple(ledger.opening), secrets_of(HOST, *all_keys)))
    return LocalMatch(session, ledger, all_keys, seed)


def _chain_secret(session: Session, seed: int | None, seat: int) -> bytes:
    if seed is None:
        return session.entropy(32)
    return crypto.digest("seeded chain", bytes([seat]), str(seed).encode())


class LocalMatch(Part):
    def __init__(
        self,
        session: Session,
        ledger: Ledger,
        all_keys: Sequence[MatchKeys],
        seed: int | None,
        past: Sequence[Stepped] = (),
    ) -> None:
        super().__init__(session)
        self._ledger, self._all_keys, self._seed = ledger, all_keys, seed
        self._saved = ledger.next_number
        self.show(announce.started(ledger, Venue.LOCAL, HOST))
        session.effects.shows += announce.caught_up(past)
        if not ledger.records:
            self._step(None)
        self._advance()

    def act(self, number: int, action: str) -> None:
        if number == self._ledger.next_number and not self._ledger.result:
            self._step(action)
            self._advance()

    def resign(self, seat: int) -> None:
        ledger = self._ledger
        if not ledger.result:
            resignation = codec.sign(Resignation(seat), self._all_keys[seat].signer, ledger.match_id)
            ledger.write_concession(resignation, self._all_keys[HOST].signer)
            self._advance()

    def take_back(self, seats: tuple[int, ...]) -> None:
        ledger, number = self._ledger, self._ledger.next_number
        if ledger.result:
            self.warn(Kind.ILLEGAL, "The match is over, so no move can be taken back.")
            return
        if choice := ledger.choices.last(*seats):
            word = TakeBackWord(number, choice.position.actor or 0, True)
            others = [keys.signer for seat, keys in enumerate(self._all_keys) if seat != ledger.actor]
            consent = b"".join(codec.sign(word, each, ledger.context(number)).signature for each in others)
            self.save(MarkHelped(ledger.match_id))
            self._step(take_back.action_for(word.asker, consent))
        else:
            self.warn(Kind.ILLEGAL, take_back.NO_MOVE)
        self._advance()

    def note_hint(self) -> None:
        self.save(MarkHelped(self._ledger.match_id))

    def ask_rematch(self) -> None:
        """A solitaire keeps its chosen deal. Two players get new dice, or two bots would repeat one game."""
        if self._ledger.finished:
            self.close()
            terms = self._ledger.rematch_terms()
            keeps_seed = terms.game.seats == 1 or terms.daily
            begin(self.session, terms, self._ledger.names, self._seed if keeps_seed else None)

    def _step(self, action: str | None) -> None:
        ledger = self._ledger
        trial = ledger.trial(action)
        links = [held.chain.link(ledger.next_number) for held in self._all_keys if trial.wants_chance]
        signature = self._countersignature(action, links)
        self.show(ledger.write_step(trial, links, signature, self._all_keys[HOST].signer))

    def _countersignature(self, action: str | None, links: Sequence[bytes]) -> bytes | None:
        ledger, seat = self._ledger, self._ledger.actor
        assert seat is not None
        move = Move(ledger.next_number, seat, action, links[seat] if links else None)
        if seat == JOINER:
            return codec.sign(move, self._all_keys[JOINER].signer, ledger.context(move.number)).signature
        if len(links) > JOINER:
            reveal = LinkReveal(move.number, links[JOINER])
            return codec.sign(reveal, self._all_keys[JOINER].signer, ledger.reveal_context(move)).signature
        return None

    def _advance(self) -> None:
        ledger = self._ledger
        while (seat := ledger.next_to_sign) is not None:
            ledger.write_final_signature(self._all_keys[seat].signer)
        if unsaved := ledger.records[self._saved :]:
            self.save(AppendToLog(tuple(unsaved)))
            self._saved = ledger.next_number
        if ledger.ended:
            self.save(DeletePrivateFile())
            self.show(ledger.ended)
            self.show(Settled())
        else:
            self.show(announce.turn(ledger.next_number, ledger.game))
